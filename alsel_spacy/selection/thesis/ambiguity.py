"""Find words whose best translation is often there and often not (thesis, 6.3.7)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .words import KeyFunction, ParallelSpan


class AmbiguityThresholds(NamedTuple):
    """What an ambiguous word must exceed.

    `frequency` is a number of sentences. `present` and `absent` are the shares of them that have
    and that lack its best translation.
    """

    frequency: int
    present: float
    absent: float


def ambiguous_words(
    spans: Sequence[ParallelSpan],
    source_key: KeyFunction,
    best_stems: Mapping[str, str],
    thresholds: AmbiguityThresholds,
) -> set[str]:
    """The ambiguous source keys. `best_stems` has the stem of each one's best translation."""
    seen: Counter[str] = Counter()
    translated: Counter[str] = Counter()
    for span in spans:
        stems = {word.stem for word in span.target}
        keys = {source_key(word) for word in span.source}
        seen.update(keys)
        translated.update(key for key in keys if best_stems.get(key) in stems)

    ambiguous = set()
    for key, frequency in seen.items():
        share = translated[key] / frequency
        if frequency > thresholds.frequency and thresholds.present < share < 1 - thresholds.absent:
            ambiguous.add(key)
    return ambiguous
