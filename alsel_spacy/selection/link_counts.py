"""How often each key was linked to each target word.

A cell is one key with one target word, packed in 64 bits: the key's high bits above the word's
number. Sorting the cells therefore brings each key's together.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..util.compression import compressed, expanded
from ..util.state import State

NO_KEY = 0
TARGET_MASK = numpy.uint64(2**24 - 1)
KEY_MASK = ~TARGET_MASK
MAX_COUNT = 2**16 - 1
# Sorts after every cell, and so stops any search.
_SENTINEL = ~numpy.uint64(0)
# A bucket holds about 2**3 cells.
_BUCKET_BITS = 3


class CellCounts(NamedTuple):
    """Distinct cells in order, and the count of each."""

    cells: ndarray
    counts: ndarray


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
        counts[places] -= numpy.minimum(part.counts, counts[places])
        return self._replace(counts=counts)

    def thinned(self, is_dispensable: ndarray | None) -> "LinkCounts":
        """With no count in those of these cells that have one link."""
        if is_dispensable is None:
            return self
        return self._replace(counts=self.counts * ~(is_dispensable & (self.counts == 1)))

    def without_zeros(self) -> "LinkCounts":
        return LinkCounts.of(self.cells[self.counts > 0], self.counts[self.counts > 0])

    def without_keys(self, keys: ndarray) -> "LinkCounts":
        kept = ~numpy.isin(self.cells & KEY_MASK, keys)
        return LinkCounts.of(self.cells[kept], self.counts[kept])


def count_cells(keys: ndarray, targets: ndarray) -> CellCounts:
    """Count some links, each given as a row of keys and a target word."""
    cells = keys | targets.astype("uint64")[:, None]
    cells, counts = numpy.unique(cells[keys != NO_KEY], return_counts=True)
    return CellCounts(cells, counts.clip(max=MAX_COUNT).astype("uint16"))


def sum_counts(parts: Sequence[CellCounts]) -> LinkCounts:
    # Sorted in place, since numpy.unique would copy the largest array of the run.
    cells = numpy.concatenate([part.cells for part in parts])
    cells.sort()
    is_first = numpy.ones(len(cells), "bool")
    numpy.not_equal(cells[1:], cells[:-1], out=is_first[1:])
    cells = cells[is_first]

    counts = numpy.zeros(len(cells), "uint16")
    for part in parts:
        places = cells.searchsorted(part.cells)
        counts[places] += numpy.minimum(part.counts, MAX_COUNT - counts[places])
    return LinkCounts.of(cells, counts)
