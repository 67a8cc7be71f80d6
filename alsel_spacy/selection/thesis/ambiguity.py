"""Find words whose best translation is often there and often not (thesis, 6.3.7)."""

from collections import Counter
from collections.abc import Mapping, Sequence

from .cooccurrence import Key
from .words import Segment


def ambiguous_words(
    segments: Sequence[Segment],
    source_key: Key,
    best: Mapping[str, str],
    thresholds: tuple[float, float, float],
) -> set[str]:
    """The keys in more sentences than the first threshold, whose `best` translation's stem is present in
    more than the second share of those sentences and absent from more than the third."""
    frequency, present, absent = thresholds
    seen: Counter[str] = Counter()
    translated: Counter[str] = Counter()
    for segment in segments:
        stems = {word.stem for word in segment.target}
        keys = {source_key(word) for word in segment.source}
        seen.update(keys)
        translated.update(key for key in keys if best.get(key) in stems)
    return {key for key, n in seen.items() if n > frequency and present < translated[key] / n < 1 - absent}
