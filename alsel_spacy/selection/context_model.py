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

from ..alignment.aligner import Aligner
from ..alignment.hints import Hints
from ..alignment.links import Link, sentence_links
from ..bitext.analysis import encode_pairs
from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import EncodedText, TokenType
from ..bitext.privacy import masked
from ..lexicon.dictionary import build_dictionary
from ..lexicon.entries import entry_key
from ..lexicon.lexicon import Lexicon
from ..lexicon.term_index import TermIndex
from ..ml.caching import ArrayCache, mixed
from ..util.errors import InputError
from ..util.state import State
from ..util.workers import Workers
from .explanation import describe, origins
from .model import Choices
from .selector import LINKED, Evidence, Selector, content_links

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

    def learn(self, corpus: ParallelCorpus, examples: int) -> None:
        analysers = [corpus.source.without_syntax(), corpus.target.without_syntax()]
        sides = encode_pairs(analysers, corpus.pairs, corpus.workers)
        if not all(any(kind.content for kind in side.types) for side in sides):
            raise InputError("the corpus has no content words on one of its sides")
        if corpus.segments:
            sides = [masked(side, corpus.segments) for side in sides]
        hints = Hints.learn([analyser.lang for analyser in analysers], sides[1].types, self.glosses)
        self.learn_from(corpus, sides, hints, Aligner.train(sides, hints, corpus.workers), examples)

    def learn_from(
        self, corpus: ParallelCorpus, sides: list[EncodedText], hints: Hints, aligner: Aligner, examples: int
    ) -> None:
        links = aligner.align(sides, hints, corpus.workers, floor=LINKED)
        best = content_links(sides, links)
        dictionary = build_dictionary(corpus, sides, links, best, examples)
        del links
        # A new one, so that a run that is stopped leaves the old whole.
        selector = Selector(self.selector.context, self.selector.backoff)
        selector.learn(sides, best, hints, corpus.segments)
        learned = {"hints": vars(hints), "aligner": aligner.state(), "selector": selector.state()}
        self.restore({"languages": [corpus.source.lang, corpus.target.lang], **learned, **dictionary})

    def _text(self, kind: TokenType, number: int) -> str:
        if number >= len(self._keys):
            return self.selector.unseen_word(kind, number)
        spelling = self._state["spellings"].get(f"{entry_key(kind)} {self._keys[number]}")
        return spelling or self._state["words"][self._keys[number]]

    def _ranked(self, side: EncodedText) -> Iterator[tuple[Evidence, ndarray, list[list[tuple[str, float]]]]]:
        """Evidence, the places in it of each token's candidates, best first, and those worth showing."""
        names = numpy.fromiter(map(hash, side.types), "int64", len(side.types))
        for evidence in self.selector.evidence(side):
            order = numpy.argsort(-evidence.probabilities, axis=1, kind="stable")
            odds = numpy.take_along_axis(evidence.probabilities, order, axis=1)
            rows, ranks = numpy.nonzero(odds > _NEGLIGIBLE)
            kinds, numbers = side.ids[evidence.tokens[rows]], evidence.candidates[rows, order[rows, ranks]]
            texts = self._texts(mixed(names[kinds], numbers), partial(self._new_texts, side, kinds, numbers))
            pairs = list(zip(texts.tolist(), odds[rows, ranks].tolist(), strict=True))
            ends = rows.searchsorted(numpy.arange(len(order) + 1)).tolist()
            yield evidence, order, [pairs[start:end] for start, end in pairwise(ends)]

    def _new_texts(self, side: EncodedText, kinds: ndarray, numbers: ndarray, new: ndarray) -> Iterator[str]:
        return map(self._text, map(side.types.__getitem__, kinds[new].tolist()), numbers[new].tolist())

    def choose(self, docs: Sequence[Doc], side: EncodedText) -> Choices:
        choices = Choices({}, {})
        for evidence, order, candidates in self._ranked(side):
            choices.candidates.update(compress(zip(evidence.tokens.tolist(), candidates, strict=True), candidates))
            best = evidence.probabilities.max(axis=1)
            sure = (best >= self.threshold) & (best > _NEGLIGIBLE)
            found = origins(evidence.features, order[:, 0])
            choices.origins.update(zip(evidence.tokens[sure].tolist(), found[sure].tolist(), strict=True))
        return choices

    def explain(self, side: EncodedText) -> dict[int, dict[str, dict[str, Any]]]:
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

    def find_terms(self, side: EncodedText) -> dict[tuple[int, int], str]:
        keys = side.column(attrgetter("key"), "object").tolist()
        return {
            (first + start, first + end): text
            for first, last in pairwise(side.starts.tolist())
            for start, end, text in self._terms.matches(keys[first:last])
        }

    def align(self, sides: Sequence[EncodedText]) -> Iterator[list[Link]]:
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
            self._keys, self._texts = state["selector"]["vocabulary"], ArrayCache("object")
            self._terms, self._lexicon = TermIndex(state["terms"]), Lexicon(state["lexicon"])


@registry.misc("alsel.Context.v1")
def make_context_model(
    threshold: float = 0.15, context: bool = True, backoff: bool = True, glosses: bool = True
) -> ContextModel:
    return ContextModel(threshold=threshold, context=context, backoff=backoff, glosses=glosses)
