"""Rows in groups, end to end: group `n` has the rows from `starts[n]` to `starts[n + 1]`."""

import numpy
from numpy import ndarray

from .jit import kernel


@kernel
def highest_rows(starts: ndarray, values: ndarray) -> ndarray:
    """Each group's first row that has its highest value, or -1 if it has no rows."""
    highest = numpy.full(len(starts) - 1, -1)
    for group in range(len(highest)):
        for row in range(starts[group], starts[group + 1]):
            if highest[group] < 0 or values[row] > values[highest[group]]:
                highest[group] = row
    return highest
