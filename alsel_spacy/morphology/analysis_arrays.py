"""Some words' analyses as arrays of numbers, for kernels. No `Analysis` is made for a word without diacritics."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.caching import tabulated
from .affix_search import FOUND
from .analyzer import lexicon, packed_candidates
from .frequencies import LAPSE_RATES

_LAPSE_RATES = numpy.array(LAPSE_RATES)


class AnalysisArrays(NamedTuple):
    """Word `n` has the rows from `starts[n]` to `starts[n + 1]`. Frames and stems are the lexicon's numbers."""

    starts: ndarray
    frames: ndarray
    stems: ndarray
    lapses: ndarray
    frequencies: ndarray


@tabulated("float64")
def _affix_shares(frame: int) -> float:
    return lexicon().frame(frame).share


def analysis_arrays(words: Sequence[str]) -> AnalysisArrays:
    """Their `candidates`."""
    packed = packed_candidates(words)
    starts = numpy.array([0, *accumulate(map(len, packed))]) // FOUND.itemsize
    found = numpy.frombuffer(b"".join(packed), FOUND)
    # Copies, so that kernels get one kind of array however many rows there are.
    frames = found["frame"].copy()
    stems = found["stem"].copy()
    lapses = found["lapse"].copy()
    frequencies = lexicon().stem_frequencies[stems] * _affix_shares(frames) * _LAPSE_RATES[lapses]
    return AnalysisArrays(starts, frames, stems, lapses, frequencies)
