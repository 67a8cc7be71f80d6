"""Counting that several learners share."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import numpy
from numpy import ndarray

K = TypeVar("K", bound=Hashable)
V = TypeVar("V", bound=Hashable)


def commonest(pairs: Iterable[tuple[K, V]]) -> dict[K, V]:
    """For each key of some (key, value) pairs, the value that it has most often."""
    best = {}
    # The rarest first, so that commoner values overwrite them.
    for (key, value), _ in reversed(Counter(pairs).most_common()):
        best[key] = value
    return best


def mode(values: Sequence[str]) -> str:
    """The commonest of a few values, the earliest on a tie."""
    return max(dict.fromkeys(values), key=values.count)


def counts_of(numbers: ndarray, size: int = 0) -> ndarray:
    """`numpy.bincount`, without its eight-byte copy of `numbers`."""
    counts = numpy.zeros(max(size, int(numbers.max()) + 1 if numbers.size else 0), "int64")
    numpy.add.at(counts, numbers, 1)
    return counts
