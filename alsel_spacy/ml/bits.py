"""A flag for each token of a corpus, in one bit."""

import numpy
from numpy import ndarray

from .jit import kernel


@kernel
def _read_bits(packed: ndarray, size: int, places: ndarray) -> ndarray:
    flags = numpy.zeros(len(places), numpy.bool_)
    for n in range(len(places) if size else 0):
        place = min(max(places[n], 0), size - 1)
        flags[n] = packed[place >> 3] >> (place & 7) & 1
    return flags


class Bits:
    def __init__(self, flags: ndarray) -> None:
        self._packed = numpy.packbits(flags, bitorder="little")
        self._size = len(flags)

    def __getitem__(self, places: ndarray) -> ndarray:
        """A place beyond either end has that end's flag."""
        return _read_bits(self._packed, self._size, numpy.ascontiguousarray(places, "int64"))

    def unpacked(self) -> ndarray:
        return numpy.unpackbits(self._packed, count=self._size, bitorder="little").view("bool")
