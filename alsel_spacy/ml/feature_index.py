"""Find the rows of a word's features in an embedding table. A word's features are the lines of some bytes."""

import numpy
from numpy import ndarray

from .hashing import find, hash_table
from .jit import kernel

_NEWLINE = 10
# Unsigned, because the compiler takes signed overflow for impossible, and two builds of one kernel would disagree.
_SEED = numpy.uint64(1)
_PRIME = numpy.uint64(0x100000001B3)
_SHIFT = numpy.uint64(40)


@kernel
def _line_hashes(text: ndarray) -> ndarray:
    hashes = numpy.empty(len(text) + 1, numpy.int64)
    count = 0
    value = _SEED
    for byte in text:
        if byte == _NEWLINE:
            hashes[count] = value
            count += 1
            value = _SEED
        else:
            value = (value ^ numpy.uint64(byte)) * _PRIME + (value >> _SHIFT)
    hashes[count] = value
    return hashes[: count + 1]


@kernel
def _known_rows(text: ndarray, hashes: ndarray, slots: ndarray) -> ndarray:
    lines = _line_hashes(text)
    rows = numpy.empty(len(lines), numpy.int32)
    find(hashes, slots, lines, rows)
    count = 0
    for row in rows:
        is_wanted = row >= 0
        for earlier in range(count):
            is_wanted &= rows[earlier] != row
        if is_wanted:
            rows[count] = row
            count += 1
    return rows[:count]


class FeatureIndex:
    """`names` has a line for each row of the table."""

    def __init__(self, names: str) -> None:
        self.names = names
        self._hashes = _line_hashes(numpy.frombuffer(names.encode(), "uint8")).copy()
        self._slots = hash_table(self._hashes)

    def rows(self, features: bytes) -> ndarray:
        """An unknown feature has no row, and a repeated one counts once."""
        return _known_rows(numpy.frombuffer(features, "uint8"), self._hashes, self._slots)
