"""The default model: align the corpus, build a dictionary from the links, and choose in context."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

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
from .explanation import explain_features, origins
from .model import Candidates, Choices, SelectionModel
from .selector import Evidence, Selector
from .training import MIN_POSTERIOR, content_links, train_selector

# A candidate with no more probability than this is not shown.
_NEGLIGIBLE = 0.005


class _RankedBatch(NamedTuple):
    """For each token of `evidence`, its shortlist's places, best first, and the candidates to show."""

    evidence: Evidence
    order: ndarray
    candidates: list[Candidates]


class ContextModel(SelectionModel):
    def __init__(self, *, threshold: float, context: bool, backoff: bool, glosses: bool) -> None:
        self.threshold = threshold
        self.context = context
        self.backoff = backoff
        self.glosses = glosses
        self._state: State = {}

    @property
    def lexicon(self) -> Lexicon:
        return self._lexicon

    def learn(self, corpus: ParallelCorpus, examples: int) -> None:
        analysers = [corpus.source.without_syntax(), corpus.target.without_syntax()]
        sides = encode_pairs(analysers, corpus.pairs, corpus.workers)
        for side in sides:
            if not any(token_type.content for token_type in side.types):
                raise InputError("the corpus has no content words on one of its sides")
        if corpus.segments:
            sides = [masked(side, corpus.segments) for side in sides]
        _, target = sides
        hints = Hints.learn([corpus.source.lang, corpus.target.lang], target.types, self.glosses)
        aligner = Aligner.train(sides, hints, corpus.workers)
        self.learn_from(corpus, sides, hints, aligner, examples)

    def learn_from(
        self, corpus: ParallelCorpus, sides: list[EncodedText], hints: Hints, aligner: Aligner, examples: int
    ) -> None:
        """Learn with a trained aligner. The model changes only at the end, so a stopped run does no harm."""
        links = aligner.align(sides, hints, corpus.workers, floor=MIN_POSTERIOR)
        best_links = content_links(sides, links)
        dictionary = build_dictionary(corpus, sides, links, best_links, examples)
        del links  # to free their memory
        selector = train_selector(sides, best_links, hints, corpus.segments, context=self.context, backoff=self.backoff)
        state = {
            "languages": [corpus.source.lang, corpus.target.lang],
            "hints": vars(hints),
            "aligner": aligner.state(),
            "selector": selector.state(),
            **dictionary,
        }
        self.restore(state)

    def _spell(self, token_type: TokenType, target: int) -> str:
        """A target word as it is written when it translates this source word."""
        if target >= len(self._target_keys):
            return self._selector.extractor.hinted_word(token_type, target)
        key = self._target_keys[target]
        spelling = self._state["spellings"].get(f"{entry_key(token_type)} {key}")
        return spelling or self._state["words"][key]

    def _spell_all(self, source: EncodedText, type_hashes: ndarray, tokens: ndarray, targets: ndarray) -> list[str]:
        type_ids = source.ids[tokens]

        def spell_new(new: ndarray) -> Iterator[str]:
            for type_id, target in zip(type_ids[new].tolist(), targets[new].tolist(), strict=True):
                yield self._spell(source.types[type_id], target)

        return self._spellings(mixed(type_hashes[type_ids], targets), spell_new).tolist()

    def _rank(self, source: EncodedText) -> Iterator[_RankedBatch]:
        type_hashes = numpy.fromiter(map(hash, source.types), "int64", len(source.types))
        for evidence in self._selector.evidence(source):
            order = numpy.argsort(-evidence.probabilities, axis=1, kind="stable")
            probabilities = numpy.take_along_axis(evidence.probabilities, order, axis=1)
            # All the tokens' candidates are made in one list, which is then cut up.
            rows, ranks = numpy.nonzero(probabilities > _NEGLIGIBLE)
            targets = evidence.targets[rows, order[rows, ranks]]
            texts = self._spell_all(source, type_hashes, evidence.tokens[rows], targets)
            shown = list(zip(texts, probabilities[rows, ranks].tolist(), strict=True))
            boundaries = rows.searchsorted(numpy.arange(len(order) + 1)).tolist()
            candidates = [shown[start:end] for start, end in pairwise(boundaries)]
            yield _RankedBatch(evidence, order, candidates)

    def choose(self, docs: Sequence[Doc], source: EncodedText) -> Choices:
        choices = Choices()
        for evidence, order, candidates in self._rank(source):
            token_origins = origins(evidence.features, order[:, 0])
            abstains = evidence.probabilities.max(axis=1) < self.threshold
            token_origins[abstains] = None
            for token, offered, origin in zip(evidence.tokens.tolist(), candidates, token_origins, strict=True):
                choices.add(token, offered, origin)
        return choices

    def explain(self, source: EncodedText) -> dict[int, dict[str, dict[str, Any]]]:
        """For each token's offset, each candidate's evidence."""
        explanations: dict[int, dict[str, dict[str, Any]]] = {}
        for evidence, order, candidates in self._rank(source):
            for row, token in enumerate(evidence.tokens):
                offset = int(source.spans[token, 0])
                explanations[offset] = {}
                for rank, (text, _) in enumerate(candidates[row]):
                    features = evidence.features[row, order[row, rank]]
                    explanations[offset][text] = explain_features(features)
        return explanations

    def find_terms(self, source: EncodedText) -> dict[tuple[int, int], str]:
        keys = source.column(attrgetter("key"), "object").tolist()
        terms = {}
        for sentence_start, sentence_end in pairwise(source.starts.tolist()):
            for start, end, translation in self._terms.matches(keys[sentence_start:sentence_end]):
                terms[sentence_start + start, sentence_start + end] = translation
        return terms

    def align(self, sides: Sequence[EncodedText]) -> Iterator[list[Link]]:
        aligner = Aligner(**self._state["aligner"])
        links = aligner.align(sides, self._selector.extractor.hints, Workers())
        return sentence_links(sides, links, self._state["languages"])

    def state(self) -> State:
        return self._state

    def restore(self, state: State) -> None:
        self._state = state
        if not state:
            return
        hints = Hints(**state["hints"])
        if not self.glosses:
            hints.use_glosses = False
            hints.reverse = {}
        self._selector = Selector.from_state(state["selector"], hints, context=self.context, backoff=self.backoff)
        self._target_keys = state["selector"]["vocabulary"]
        self._spellings = ArrayCache("object")
        self._terms = TermIndex(state["terms"])
        self._lexicon = Lexicon(state["lexicon"])


@registry.misc("alsel.Context.v1")
def make_context_model(
    threshold: float = 0.15, context: bool = True, backoff: bool = True, glosses: bool = True
) -> ContextModel:
    return ContextModel(threshold=threshold, context=context, backoff=backoff, glosses=glosses)
