"""The default model: align the corpus, build a dictionary from the links, and choose in context."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import compress, pairwise
from operator import attrgetter
from typing import Any

import numpy
from numpy import ndarray
from spacy.tokens import Doc
from spacy.util import registry

from ..errors import InputError
from ..state import State
from ..table import Table, mixed
from ..workers import Workers
from .aligner import Aligner
from .analysis import encode_pairs
from .dictionary import build_dictionary
from .entries import entry_key
from .explanation import describe, origins
from .hints import Hints
from .lexicon import Lexicon
from .links import Link, sentence_links
from .model import Choices, Corpus
from .privacy import masked
from .selector import LINKED, Evidence, Selector, content_links
from .term_index import TermIndex
from .tokens import Kind, Side

_NEGLIGIBLE = 0.005


class ContextModel:
    def __init__(self, *, threshold: float, context: bool, backoff: bool, glosses: bool) -> None:
        self.threshold = threshold
        self.glosses = glosses
        self.selector = Selector(context, backoff)
        self._state: State = {}

    @property
    def trained(self) -> bool:
        return bool(self._state)

    @property
    def lexicon(self) -> Lexicon:
        return self._lexicon

    def learn(self, corpus: Corpus, examples: int) -> None:
        analysers = [corpus.source.without_syntax(), corpus.target.without_syntax()]
        sides = encode_pairs(analysers, corpus.pairs, corpus.workers)
        if not all(any(kind.content for kind in side.kinds) for side in sides):
            raise InputError("the corpus has no content words on one of its sides")
        if corpus.segments:
            sides = [masked(side, corpus.segments) for side in sides]
        hints = Hints.learn([analyser.lang for analyser in analysers], sides[1].kinds, self.glosses)
        self.learn_from(corpus, sides, hints, Aligner.train(sides, hints, corpus.workers), examples)

    def learn_from(self, corpus: Corpus, sides: list[Side], hints: Hints, aligner: Aligner, examples: int) -> None:
        links = aligner.align(sides, hints, corpus.workers, floor=LINKED)
        best = content_links(sides, links)
        dictionary = build_dictionary(corpus, sides, links, best, examples)
        del links
        # A new one, so that a run that is stopped leaves the old whole.
        selector = Selector(self.selector.context, self.selector.backoff)
        selector.learn(sides, best, hints, corpus.segments)
        learned = {"hints": vars(hints), "aligner": aligner.state(), "selector": selector.state()}
        self.restore({"languages": [corpus.source.lang, corpus.target.lang], **learned, **dictionary})

    def _text(self, kind: Kind, number: int) -> str:
        if number >= len(self._keys):
            return self.selector.unseen_word(kind, number)
        spelling = self._state["spellings"].get(f"{entry_key(kind)} {self._keys[number]}")
        return spelling or self._state["words"][self._keys[number]]

    def _ranked(self, side: Side) -> Iterator[tuple[Evidence, ndarray, list[list[tuple[str, float]]]]]:
        """Evidence, the places in it of each token's candidates, best first, and those worth showing."""
        names = numpy.fromiter(map(hash, side.kinds), "int64", len(side.kinds))
        for evidence in self.selector.evidence(side):
            order = numpy.argsort(-evidence.probabilities, axis=1, kind="stable")
            odds = numpy.take_along_axis(evidence.probabilities, order, axis=1)
            rows, ranks = numpy.nonzero(odds > _NEGLIGIBLE)
            kinds, numbers = side.ids[evidence.tokens[rows]], evidence.candidates[rows, order[rows, ranks]]
            texts = self._texts(mixed(names[kinds], numbers), partial(self._new_texts, side, kinds, numbers))
            pairs = list(zip(texts.tolist(), odds[rows, ranks].tolist(), strict=True))
            ends = rows.searchsorted(numpy.arange(len(order) + 1)).tolist()
            yield evidence, order, [pairs[start:end] for start, end in pairwise(ends)]

    def _new_texts(self, side: Side, kinds: ndarray, numbers: ndarray, new: ndarray) -> Iterator[str]:
        return map(self._text, map(side.kinds.__getitem__, kinds[new].tolist()), numbers[new].tolist())

    def choose(self, docs: Sequence[Doc], side: Side) -> Choices:
        choices = Choices({}, {})
        for evidence, order, candidates in self._ranked(side):
            choices.candidates.update(compress(zip(evidence.tokens.tolist(), candidates, strict=True), candidates))
            best = evidence.probabilities.max(axis=1)
            sure = (best >= self.threshold) & (best > _NEGLIGIBLE)
            found = origins(evidence.features, order[:, 0])
            choices.origins.update(zip(evidence.tokens[sure].tolist(), found[sure].tolist(), strict=True))
        return choices

    def explain(self, side: Side) -> dict[int, dict[str, dict[str, Any]]]:
        """For each token's offset, each candidate's evidence."""
        return {
            int(side.spans[token, 0]): {
                text: describe(features[n]) for (text, _), n in zip(found, places, strict=False)
            }
            for evidence, order, candidates in self._ranked(side)
            for token, features, places, found in zip(
                evidence.tokens, evidence.features, order, candidates, strict=True
            )
        }

    def find_terms(self, side: Side) -> dict[tuple[int, int], str]:
        keys = side.column(attrgetter("key"), "object").tolist()
        return {
            (first + start, first + end): text
            for first, last in pairwise(side.starts.tolist())
            for start, end, text in self._terms.matches(keys[first:last])
        }

    def align(self, sides: Sequence[Side]) -> Iterator[list[Link]]:
        links = Aligner(**self._state["aligner"]).align(sides, self.selector.hints, Workers())
        return sentence_links(sides, links, self._state["languages"])

    def state(self) -> State:
        return self._state

    def restore(self, state: State) -> None:
        self._state = state
        if state:
            hints = Hints(**state["hints"])
            if not self.glosses:
                hints.use_glosses, hints.reverse = False, {}
            self.selector.restore(state["selector"], hints)
            self._keys, self._texts = state["selector"]["vocabulary"], Table("object")
            self._terms, self._lexicon = TermIndex(state["terms"]), Lexicon(state["lexicon"])


@registry.misc("alsel.Context.v1")
def make_context_model(
    threshold: float = 0.15, context: bool = True, backoff: bool = True, glosses: bool = True
) -> ContextModel:
    return ContextModel(threshold=threshold, context=context, backoff=backoff, glosses=glosses)
