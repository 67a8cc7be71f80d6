"""Score each target word by how often, and how near, it stands opposite a source word (thesis, 6.3.3)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from .words import Segment, Word

Scoring = Literal["baseline", "weighted1", "weighted2"]
Key = Callable[[Word], str]

_EXPONENTS = {"baseline": 0, "weighted1": 1, "weighted2": 2}


def position_weight(i: int, m: int, j: int, n: int, scoring: Scoring) -> float:
    """The weight of word `i` of `m` against word `j` of `n`, counted from 1."""
    return (1 - abs(i / m - j / n)) ** _EXPONENTS[scoring]


def opposites(segment: Segment, scoring: Scoring, match_tags: bool) -> Iterator[tuple[Word, Word, float]]:
    """Each source word with each target word that may translate it, and the weight of the two."""
    m, n = len(segment.source), len(segment.target)
    for i, source in enumerate(segment.source, 1):
        if source.word_class or not match_tags:
            for j, target in enumerate(segment.target, 1):
                if not match_tags or target.word_class == source.word_class:
                    yield source, target, position_weight(i, m, j, n, scoring)


def cooccurrences(
    segments: Sequence[Segment],
    source_key: Key,
    target_key: Key,
    *,
    scoring: Scoring,
    match_tags: bool,
    occurrence_filter: float | None,
) -> dict[str, dict[str, float]]:
    """The summed weights of each source key's target keys.

    The occurrence filter drops a pair if either word is more than that many times as frequent as the other.
    """
    table: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for segment in segments:
        for source, target, weight in opposites(segment, scoring, match_tags):
            table[source_key(source)][target_key(target)] += weight
    if occurrence_filter is None:
        return table
    sources = frequencies((segment.source for segment in segments), source_key)
    targets = frequencies((segment.target for segment in segments), target_key)
    return {
        source: {
            target: score
            for target, score in row.items()
            if max(sources[source], targets[target]) <= occurrence_filter * min(sources[source], targets[target])
        }
        for source, row in table.items()
    }


def frequencies(sentences: Iterable[Sequence[Word]], key: Key) -> Counter[str]:
    return Counter(key(word) for words in sentences for word in words)
