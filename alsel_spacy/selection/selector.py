"""Give each candidate translation of each token a probability."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..alignment.hints import Hints
from ..bitext.encoding import EncodedText
from ..util.compression import compressed, expanded
from ..util.state import State
from .features import Adviser, FeatureExtractor, PreparedText
from .link_counts import LinkCounts
from .own_ranker import OwnRanker
from .preferences import with_general_opinion, with_preferences
from .ranker import Ranker
from .topics import TopicModel

# Few enough tokens for their features to stay in the processor's cache.
_BATCH_SIZE = 2000


class Evidence(NamedTuple):
    """For each of `tokens`, its candidates' target numbers, features and probabilities."""

    tokens: ndarray
    targets: ndarray
    features: ndarray
    probabilities: ndarray


@dataclass
class Selector:
    extractor: FeatureExtractor
    link_counts: LinkCounts
    target_statistics: ndarray
    ranker: Ranker
    general_part: float
    own_ranker: OwnRanker | None = None
    # The part that a certain choice loses, on text of another kind than the ranker learned from.
    doubt: float = 0

    def rank(self, prepared: PreparedText, tokens: ndarray) -> Evidence:
        shortlists = self.extractor.shortlists(prepared, tokens, self.link_counts, self.target_statistics)
        probabilities = self.ranker.probabilities(shortlists)
        probabilities = with_general_opinion(probabilities, shortlists.features, self.general_part)
        if self.own_ranker:
            probabilities = self.own_ranker.blended(probabilities, shortlists)
        probabilities = with_preferences(probabilities, shortlists.features)
        probabilities *= 1 - self.doubt * probabilities
        return Evidence(tokens, shortlists.targets, shortlists.features, probabilities)

    def evidence(self, source: EncodedText) -> Iterator[Evidence]:
        """The evidence for the tokens that get a translation, in batches."""
        prepared = self.extractor.prepare(source)
        translated = numpy.flatnonzero(prepared.is_translated(source.ids))
        for start in range(0, len(translated), _BATCH_SIZE):
            yield self.rank(prepared, translated[start : start + _BATCH_SIZE])

    def state(self) -> State:
        return {
            "targets": compressed(self.target_statistics[: len(self.extractor.vocabulary)]),
            "weights": compressed(self.extractor.neighbour_weights),
            "function_words": self.extractor.function_words,
            **self.link_counts.state(),
            "vocabulary": compressed(self.extractor.vocabulary),
            "aliases": self.extractor.aliases,
            "ranker": self.ranker.state(),
            "general_part": self.general_part,
            "doubt": self.doubt,
            "own_ranker": self.own_ranker.state() if self.own_ranker else None,
            "topics": self.extractor.topics.state(),
        }

    @classmethod
    def from_state(
        cls, state: State, hints: Hints, general: Adviser | None, *, context: bool, backoff: bool
    ) -> "Selector":
        extractor = FeatureExtractor(
            context=context,
            backoff=backoff,
            hints=hints,
            vocabulary=expanded(state["vocabulary"]),
            neighbour_weights=expanded(state["weights"]),
            function_words=state["function_words"],
            topics=TopicModel.from_state(state["topics"]),
            general=general,
            aliases=state["aliases"],
        )
        return cls(
            extractor=extractor,
            link_counts=LinkCounts.from_state(state),
            target_statistics=extractor.padded(expanded(state["targets"])),
            ranker=Ranker.from_state(state["ranker"]),
            general_part=state["general_part"],
            own_ranker=OwnRanker.from_state(state["own_ranker"]) if state.get("own_ranker") else None,
            doubt=state.get("doubt", 0),
        )
