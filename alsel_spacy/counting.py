"""Counting that several learners share."""

from collections import Counter
from collections.abc import Iterable


def commonest(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each key of some (key, value) pairs, the value that it has most often."""
    return {key: value for (key, value), _ in reversed(Counter(pairs).most_common())}
