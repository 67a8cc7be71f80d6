"""What each analysis is beside its word's others. Word `n` has the rows from `starts[n]` to `starts[n + 1]`."""

import numpy
from numpy import ndarray

from ..ml.jit import kernel
from .affix_search import MISSPELT, STANDARD

# Why an analysis is less sure. A misspelt one is outdone if the word has one that is not.
SURE, LAX, CLASSICAL, OUTDONE = range(4)

# The bounds of the steps in which a class's share of a word's frequency is told.
_SHARES = numpy.array([0.003, 0.03, 0.2, 0.6, 0.95])
# The lowest power of ten that is told apart, in millionths of all words.
_RAREST = -4


@kernel
def doubts_of(starts: ndarray, lapses: ndarray, is_classical: ndarray) -> ndarray:
    doubts = numpy.full(len(lapses), SURE)
    for word in range(len(starts) - 1):
        rows = range(starts[word], starts[word + 1])
        has_better_spelling = False
        for row in rows:
            has_better_spelling |= lapses[row] != MISSPELT
        for row in rows:
            if lapses[row] == MISSPELT and has_better_spelling:
                doubts[row] = OUTDONE
            elif is_classical[row]:
                doubts[row] = CLASSICAL
            elif lapses[row] != STANDARD:
                doubts[row] = LAX
    return doubts


@kernel
def shares_of(starts: ndarray, frequencies: ndarray, classes: ndarray) -> tuple[ndarray, ndarray]:
    """For each analysis, the step of its class's share of the word, and the word's frequency as a power of ten."""
    steps = numpy.empty(len(classes), numpy.int64)
    magnitudes = numpy.empty(len(classes), numpy.int64)
    for word in range(len(starts) - 1):
        start = starts[word]
        end = starts[word + 1]
        total = frequencies[start:end].sum()
        for row in range(start, end):
            of_class = 0.0
            for other in range(start, end):
                of_class += frequencies[other] * (classes[other] == classes[row])
            steps[row] = numpy.searchsorted(_SHARES, of_class / total, side="right")
            magnitudes[row] = max(round(numpy.log10(total)), _RAREST)
    return steps, magnitudes
