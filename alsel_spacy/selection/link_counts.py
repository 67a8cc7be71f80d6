"""How often each key was linked to each target word.

A cell is one key with one target word, packed in 64 bits: the key's high bits above the word's
number. Sorting the cells therefore brings each key's together.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..util.compression import compressed, expanded
from ..util.parts import stretches
from ..util.state import State
from ..util.storage import GrowingArray, release

NO_KEY = 0
TARGET_MASK = numpy.uint64(2**24 - 1)
KEY_MASK = ~TARGET_MASK
MAX_COUNT = 2**16 - 1
# Sorts after every cell, and so stops any search.
_SENTINEL = ~numpy.uint64(0)
# A bucket holds about 2**3 cells.
_BUCKET_BITS = 3


class CellCounts(NamedTuple):
    """Distinct cells in order, and the count of each. A cell that `is_dispensable` says little with only one link."""

    cells: ndarray
    counts: ndarray
    is_dispensable: ndarray


class LinkCounts(NamedTuple):
    """Cell counts with an index: the search for a key begins at `bucket_starts[key >> shift]`."""

    cells_and_sentinel: ndarray
    counts: ndarray
    bucket_starts: ndarray
    shift: numpy.uint64

    @classmethod
    def of(cls, cells: ndarray, counts: ndarray) -> "LinkCounts":
        bits = max(len(cells).bit_length() - _BUCKET_BITS, 1)
        shift = numpy.uint64(64 - bits)
        lowest_keys = numpy.arange(1 << bits, dtype="uint64") << shift
        cells_and_sentinel = numpy.append(cells, _SENTINEL)
        bucket_starts = cells_and_sentinel.searchsorted(lowest_keys).astype("int32")
        return cls(cells_and_sentinel, numpy.array(counts), bucket_starts, shift)

    @classmethod
    def from_state(cls, state: State) -> "LinkCounts":
        if "entries" in state:  # as format 1 and the general lexicon have them
            return cls.of(state["entries"], state["counts"])
        steps = expanded(state["steps"])
        cells = steps & KEY_MASK
        cells.cumsum(out=cells)
        steps &= TARGET_MASK
        cells |= steps
        return cls.of(cells, expanded(state["counts"]))

    def state(self) -> State:
        """Each cell less the key before it, which leaves a small number."""
        steps = self.cells.copy()
        steps[1:] -= self.cells[:-1] & KEY_MASK
        return {"steps": compressed(steps), "counts": compressed(self.counts)}

    @property
    def cells(self) -> ndarray:
        return self.cells_and_sentinel[:-1]

    def minus(self, part: CellCounts) -> "LinkCounts":
        """The counts without one of the parts that they were summed from."""
        places = self.cells.searchsorted(part.cells)
        counts = self.counts.copy()
        is_kept = self.cells_and_sentinel[places] == part.cells
        places = places[is_kept]
        counts[places] -= numpy.minimum(part.counts[is_kept], counts[places])
        release(*part)
        return self._replace(counts=counts)

    def thinned(self, is_dispensable: ndarray) -> "LinkCounts":
        """With no count in those of these cells that have one link."""
        return self._replace(counts=self.counts * ~(is_dispensable & (self.counts == 1)))

    def without_keys(self, keys: ndarray) -> "LinkCounts":
        kept = ~numpy.isin(self.cells & KEY_MASK, keys)
        return LinkCounts.of(self.cells[kept], self.counts[kept])


def count_cells(keys: ndarray, targets: ndarray, is_dispensable: ndarray) -> CellCounts:
    """Count some links, each given as a row of keys and a target word. `is_dispensable` has a flag for each key."""
    all_cells = keys | targets.astype("uint64")[:, None]
    cells, counts = numpy.unique(all_cells[keys != NO_KEY], return_counts=True)
    flags = numpy.zeros(len(cells), "bool")
    flags[cells.searchsorted(numpy.sort(all_cells[is_dispensable & (keys != NO_KEY)]))] = True
    return CellCounts(cells, counts.clip(max=MAX_COUNT).astype("uint16"), flags)


def _in_ranges(parts: Sequence[CellCounts]) -> Iterator[CellCounts]:
    """All the parts' cells in one range of values, unsorted, and then those in the next. Keys are spread evenly."""
    total = sum(len(part.cells) for part in parts)
    lowest = numpy.array([(stretch.start << 64) // total for stretch in stretches(total)], "uint64")
    for bounds in pairwise([*lowest, _SENTINEL]):
        pieces = []
        for part in parts:
            start, end = part.cells.searchsorted(bounds)
            pieces.append([column[start:end].copy() for column in part])
            release(*part)
        yield CellCounts(*map(numpy.concatenate, zip(*pieces, strict=True)))


def sum_counts(parts: Sequence[CellCounts]) -> tuple[LinkCounts, ndarray]:
    """Their sum, less the dispensable cells that have one link, and which of the cells left are dispensable."""
    sums = [GrowingArray(dtype) for dtype in ("uint64", "uint16", "bool")]
    for piece in _in_ranges(parts):
        cells, numbers = numpy.unique(piece.cells, return_inverse=True)
        counts = numpy.bincount(numbers, piece.counts).clip(max=MAX_COUNT)
        is_dispensable = numpy.bincount(numbers, piece.is_dispensable) > 0
        is_kept = (counts > 1) | ~is_dispensable
        for stored, column in zip(sums, (cells, counts, is_dispensable), strict=True):
            stored.extend(column[is_kept])
    cells, counts, is_dispensable = (stored.read() for stored in sums)
    return LinkCounts.of(cells, counts), is_dispensable
