"""Find the rows of a word's features in an embedding table. A word's features are the lines of some bytes."""

from collections.abc import Sequence

import numpy
from numpy import ndarray

from .hashing import find, hash_table, text_key
from .jit import kernel

_NEWLINE = 10


@kernel
def _line_hashes(text: ndarray) -> ndarray:
    hashes = numpy.empty(numpy.count_nonzero(text == _NEWLINE) + 1, numpy.int64)
    count = 0
    start = 0
    for end in range(len(text) + 1):
        if end == len(text) or text[end] == _NEWLINE:
            hashes[count] = text_key(text[start:end])
            count += 1
            start = end + 1
    return hashes


@kernel
def _keep_known(rows: ndarray, starts: ndarray) -> int:
    """In place, drop the missing rows and each word's repeats. Count the rest."""
    count = 0
    start = 0
    for word in range(len(starts) - 1):
        for row in rows[start : starts[word + 1]]:
            is_wanted = row >= 0
            for earlier in rows[starts[word] : count]:
                is_wanted &= earlier != row
            if is_wanted:
                rows[count] = row
                count += 1
        start = starts[word + 1]
        starts[word + 1] = count
    return count


class FeatureIndex:
    """`names` has a line for each row of the table."""

    def __init__(self, names: str) -> None:
        self.names = names
        self._hashes = _line_hashes(numpy.frombuffer(names.encode(), "uint8"))
        self._slots = hash_table(self._hashes)

    def rows(self, words: Sequence[bytes]) -> tuple[ndarray, ndarray]:
        """All the words' rows, and where each word's start. An unknown feature has none, and a repeat counts once."""
        lines = _line_hashes(numpy.frombuffer(b"\n".join(words), "uint8"))
        rows = numpy.empty(len(lines), "int32")
        find(self._hashes, self._slots, lines, rows)
        starts = numpy.cumsum([0, *[features.count(b"\n") + 1 for features in words]])
        return rows[: _keep_known(rows, starts)], starts
