"""Work on a corpus's arrays a part at a time, so that the temporary ones stay small however large it is."""

from collections.abc import Iterator

import numpy
from numpy import ndarray

from .counting import counts_of

# About how many items a part has. The Bible is one part.
SIZE = 1_000_000


def stretches(length: int) -> Iterator[slice]:
    return (slice(start, min(start + SIZE, length)) for start in range(0, length, SIZE))


def whole_groups(groups: ndarray) -> Iterator[ndarray]:
    """The positions of each part's items, where `groups` has each item's group. The lowest groups come first."""
    sizes = counts_of(groups)
    part_numbers = (sizes.cumsum() - sizes) // SIZE
    part_of_item = part_numbers.astype("uint16")[groups]
    del groups  # which the caller may have made only for this
    for number in numpy.unique(part_numbers[sizes > 0]).tolist() or [0]:
        yield numpy.flatnonzero(part_of_item == number)


def places_in(ordered: ndarray, values: ndarray, *, after: bool = False) -> ndarray:
    """`ordered.searchsorted(values)`, which would copy all of `ordered` if `values` had a wider type."""
    return ordered.searchsorted(values.astype(ordered.dtype, copy=False), "right" if after else "left")


def positions_of(flags: ndarray) -> ndarray:
    """`numpy.flatnonzero`, in half the memory where the positions fit."""
    dtype = "int32" if len(flags) < 2**31 - 1 else "int64"
    found = [(numpy.flatnonzero(flags[part]) + part.start).astype(dtype) for part in stretches(len(flags))]
    return numpy.concatenate([numpy.zeros(0, dtype), *found])
