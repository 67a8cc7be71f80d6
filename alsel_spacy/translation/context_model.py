"""The default model: align the corpus, build a dictionary from the links, and choose in context."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy
import srsly
from spacy.tokens import Doc
from spacy.util import registry

from ..errors import InputError
from ..progress import logger
from ..state import State
from ..workers import Workers
from .aligner import Aligner
from .analysis import Analyser, encode_pairs
from .entries import Examples, citation_forms, commonest_by_kind, entry_key, word_entries
from .explanation import describe, origin
from .hints import Hints
from .lexicon import Entry, pack, unpack
from .links import Link, sentence_links
from .model import Choice, Corpus
from .selector import LINKED, Evidence, Selector, content_links
from .terms import longest_matches, term_entries, term_index
from .tokens import Side

_NEGLIGIBLE = 0.005


def _everyday_counts(analyser: Analyser) -> Mapping[str, int]:
    """Our English lemmatizer knows how common its lemmas are. The Arabic one has read too little general text."""
    models = (getattr(stage, "model", None) for stage in analyser.stages if analyser.lang == "en")
    return next((model.counts for model in models if model and hasattr(model, "counts")), {})


class ContextModel:
    def __init__(self, *, threshold: float, context: bool, backoff: bool, glosses: bool) -> None:
        self.threshold = threshold
        self.glosses = glosses
        self.selector = Selector(context, backoff)
        self._state: State = {}

    @property
    def trained(self) -> bool:
        return bool(self._state)

    @cached_property
    def lexicon(self) -> list[Entry]:
        return unpack(srsly.msgpack_loads(self._state["lexicon"]))

    def learn(self, corpus: Corpus, examples: int) -> None:
        analysers = [corpus.source.without_syntax(), corpus.target.without_syntax()]
        sides = encode_pairs(analysers, corpus.pairs, corpus.workers)
        if not all(any(kind.content for kind in side.kinds) for side in sides):
            raise InputError("the corpus has no content words on one of its sides")
        hints = Hints.learn([analyser.lang for analyser in analysers], sides[1].kinds, self.glosses)
        self.learn_from(corpus, sides, hints, Aligner.train(sides, hints, corpus.workers), examples)

    def learn_from(self, corpus: Corpus, sides: list[Side], hints: Hints, aligner: Aligner, examples: int) -> None:
        languages = [corpus.source.lang, corpus.target.lang]
        links = aligner.align(sides, hints, corpus.workers, floor=LINKED)
        best = content_links(sides, links)
        logger.info("Building the lexicon")
        usages = Examples(sides, corpus.pairs, examples)
        everyday = [*map(_everyday_counts, (corpus.source, corpus.target))]
        cite = [*map(citation_forms, sides, languages, everyday)]
        words, spellings = word_entries(sides, best, cite, usages)
        if not words:
            raise InputError("nothing could be learned: no two content words of the corpus align")
        terms = term_entries(sides, links, languages, usages, everyday)
        self.selector.learn(sides, best, hints)
        usual = commonest_by_kind(sides[1], lambda kind: kind.key, cite[1])
        unusual = {
            f"{entry} {key}": text
            for entry, row in spellings.items()
            for key, text in row.items()
            if text != usual[key]
        }
        state = {
            "languages": languages,
            "hints": vars(hints),
            "aligner": aligner.state(),
            "selector": self.selector.state(),
            "words": [usual[key] for key in self.selector.numbers],
            "spellings": unusual,
            "terms": term_index(terms),
            "lexicon": srsly.msgpack_dumps(pack(words + terms)),
        }
        self.restore(srsly.msgpack_loads(srsly.msgpack_dumps(state)))

    def _ranked(self, side: Side, evidence: Evidence) -> Iterator[tuple[int, list[tuple[str, float]], list[int]]]:
        """For each token to translate: its offset, its candidates, and their places in `evidence`."""
        words, spellings, size = self._state["words"], self._state["spellings"], len(self._keys)
        order = numpy.argsort(-evidence.probabilities, axis=1, kind="stable").tolist()
        columns = evidence.candidates.tolist(), evidence.probabilities.tolist(), side.ids[evidence.tokens].tolist()
        for offset, places, numbers, odds, kind in zip(
            side.spans[evidence.tokens, 0].tolist(), order, *columns, strict=True
        ):
            entry, places = entry_key(side.kinds[kind]), [n for n in places if odds[n] > _NEGLIGIBLE]
            texts = (
                spellings.get(f"{entry} {self._keys[w]}", words[w]) if w < size else evidence.extra[w - size].text
                for w in map(numbers.__getitem__, places)
            )
            yield offset, [(text, odds[n]) for text, n in zip(texts, places, strict=True)], places

    def choose(self, doc: Doc, side: Side) -> dict[int, Choice]:
        evidence = self.selector.evidence(side)
        return {
            offset: Choice(found, origin(features, places[0]) if found[0][1] >= self.threshold else None)
            for features, (offset, found, places) in zip(evidence.features, self._ranked(side, evidence), strict=True)
            if found
        }

    def explain(self, side: Side) -> dict[int, dict[str, dict[str, Any]]]:
        """For each token's offset, each candidate's evidence."""
        evidence = self.selector.evidence(side)
        return {
            offset: {text: describe(features[n]) for (text, _), n in zip(found, places, strict=True)}
            for features, (offset, found, places) in zip(evidence.features, self._ranked(side, evidence), strict=True)
        }

    def find_terms(self, side: Side) -> list[tuple[int, int, str]]:
        return list(longest_matches([kind.key for kind in side.sentence(0)], self._state["terms"]))

    def align(self, sides: Sequence[Side]) -> Iterator[list[Link]]:
        links = Aligner(**self._state["aligner"]).align(sides, self.selector.hints, Workers())
        return sentence_links(sides, links, self._state["languages"])

    def state(self) -> State:
        return self._state

    def restore(self, state: State) -> None:
        self._state = state
        vars(self).pop("lexicon", None)
        if state:
            hints = Hints(**state["hints"])
            if not self.glosses:
                hints.use_glosses, hints.reverse = False, {}
            self.selector.restore(state["selector"], hints)
            self._keys = state["selector"]["vocabulary"]


@registry.misc("alsel.Context.v1")
def make_context_model(
    threshold: float = 0.15, context: bool = True, backoff: bool = True, glosses: bool = True
) -> ContextModel:
    return ContextModel(threshold=threshold, context=context, backoff=backoff, glosses=glosses)
