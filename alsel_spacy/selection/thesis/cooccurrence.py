"""Score each target word by how often, and how near, it stands opposite a source word (thesis, 6.3.3)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from .words import AnalysedWord, KeyFunction, ParallelSpan

Scoring = Literal["baseline", "weighted1", "weighted2"]
# By source key, then by target key.
CooccurrenceScores = dict[str, dict[str, float]]

_EXPONENTS = {"baseline": 0, "weighted1": 1, "weighted2": 2}


def relative_distance(span: ParallelSpan, source_index: int, target_index: int) -> float:
    """How far apart two words stand, when each side of the span has a length of 1."""
    source_position = (source_index + 1) / len(span.source)
    target_position = (target_index + 1) / len(span.target)
    return abs(source_position - target_position)


def word_pairs(
    span: ParallelSpan, scoring: Scoring, match_tags: bool
) -> Iterator[tuple[AnalysedWord, AnalysedWord, float]]:
    """Each source word with each target word that may translate it, and the weight of the two."""
    for source_index, source in enumerate(span.source):
        if match_tags and not source.word_class:
            continue
        for target_index, target in enumerate(span.target):
            if match_tags and target.word_class != source.word_class:
                continue
            nearness = 1 - relative_distance(span, source_index, target_index)
            yield source, target, nearness ** _EXPONENTS[scoring]


def cooccurrences(
    spans: Sequence[ParallelSpan],
    source_key: KeyFunction,
    target_key: KeyFunction,
    *,
    scoring: Scoring,
    match_tags: bool,
    occurrence_filter: float | None,
) -> CooccurrenceScores:
    """The summed weights of each source key's target keys.

    The occurrence filter drops a pair if one word is more than that many times as frequent as the other.
    """
    scores: CooccurrenceScores = defaultdict(lambda: defaultdict(float))
    for span in spans:
        for source, target, weight in word_pairs(span, scoring, match_tags):
            scores[source_key(source)][target_key(target)] += weight
    if occurrence_filter is None:
        return scores

    source_counts = Counter(source_key(word) for span in spans for word in span.source)
    target_counts = Counter(target_key(word) for span in spans for word in span.target)

    def passes(source: str, target: str) -> bool:
        rarer, commoner = sorted([source_counts[source], target_counts[target]])
        return commoner <= occurrence_filter * rarer

    filtered = {}
    for key, row in scores.items():
        filtered[key] = {target: score for target, score in row.items() if passes(key, target)}
    return filtered
