"""Choose the sentence pairs that illustrate a translation."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..bitext.encoding import EncodedText
from .lexicon import Usage

# An example reads best at about this many tokens.
_BEST_LENGTH = 12
# Sentences repeat, so this many occurrences are tried for each example that is wanted.
_TRIES = 4


class Occurrence(NamedTuple):
    """The first and last tokens of a word or phrase in the corpus, and those of its translation."""

    source_first: int
    source_last: int
    target_first: int
    target_last: int


def group_best_first(labels: ndarray, source: EncodedText, tokens: ndarray) -> tuple[ndarray, list[range]]:
    """An order for `tokens` that brings equal `labels` together, and the range of each label in that order.

    Within a label, the tokens in the best example sentences come first.
    """
    if not len(labels):
        return numpy.zeros(0, "int64"), []
    lengths = numpy.diff(source.starts)
    awkwardness = numpy.abs(lengths - _BEST_LENGTH).clip(max=255).astype("uint8")
    order = numpy.lexsort((awkwardness.repeat(lengths)[tokens], labels))
    ordered = labels[order]
    changes = (numpy.flatnonzero(ordered[1:] != ordered[:-1]) + 1).tolist()
    return order, list(map(range, [0, *changes], [*changes, len(order)]))


class ExampleFinder:
    """Turns occurrences into usages, at most `limit` for a translation."""

    def __init__(self, source: EncodedText, target: EncodedText, pairs: Sequence[tuple[str, str]], limit: int) -> None:
        self.pairs = pairs
        self.limit = limit
        self.occurrences_needed = _TRIES * limit
        # A memoryview gives one number at a time much faster than an array does.
        self._sentence_starts = source.starts.data
        self._source_starts = source.spans[:, 0].data
        self._source_ends = source.spans[:, 1].data
        self._target_starts = target.spans[:, 0].data
        self._target_ends = target.spans[:, 1].data

    def usage(self, occurrence: Occurrence) -> Usage:
        source_first, source_last, target_first, target_last = occurrence
        source, target = self.pairs[bisect(self._sentence_starts, source_first) - 1]
        source_span = (self._source_starts[source_first], self._source_ends[source_last])
        target_span = (self._target_starts[target_first], self._target_ends[target_last])
        return Usage(source, target, source_span, target_span)

    def examples(self, occurrences: Iterable[Occurrence]) -> list[Usage]:
        """The usages of the first occurrences that are in different sentences."""
        by_sentence: dict[str, Usage] = {}
        for occurrence in occurrences:
            usage = self.usage(occurrence)
            by_sentence.setdefault(usage.source, usage)
            if len(by_sentence) == self.limit:
                break
        return list(by_sentence.values())
