"""The loops that choose a token's analyses and sum them up for each lemma.

A word or a lemma `n` has the rows from `starts[n]` to `starts[n + 1]`.
"""

import numpy
from numpy import ndarray

from ..ml.jit import inlined_kernel, kernel
from .affix_search import MISSPELT

# The columns of an outline.
_IS_VERB, _PROCLITICS, _HAS_PRONOUN = range(3)
# How badly an analysis fits. A misspelling adds 1.
_SAME_CUT = 0
_OTHER_CUT = 2
_UNFIT = 4

# What a stem says of one of its lemmas. `is_feminine` if that is not the lemma that the lexicon lists.
STEM_TRAITS = numpy.dtype(
    [
        ("senses", "int32"),
        ("is_adjective", "bool"),
        ("is_feminine", "bool"),
        # The code of the lemma's last letter, if it may be an ending, and else 0.
        ("last_letter", "int32"),
        ("is_lemma", "bool"),
        ("shape_flag", "int32"),
    ]
)
# What all of a lemma's analyses say. One with none has zeros.
SUMMARY = numpy.dtype(
    [
        ("senses", "int64"),
        ("frequency", "float64"),
        ("likelihood", "float64"),
        ("disagreements", "int64"),
        ("is_adjective", "bool"),
        ("is_feminine", "bool"),
    ]
)


@inlined_kernel
def _misfit(outline: ndarray, lapse: int, wanted: ndarray, is_name: bool) -> int:
    if outline[_IS_VERB] != wanted[_IS_VERB]:
        return _UNFIT
    if outline[_PROCLITICS] == wanted[_PROCLITICS] and outline[_HAS_PRONOUN] == wanted[_HAS_PRONOUN]:
        return _SAME_CUT + (lapse == MISSPELT)
    return _UNFIT if is_name else _OTHER_CUT + (lapse == MISSPELT)


@kernel
def fitting_rows(
    starts: ndarray, lapses: ndarray, outlines: ndarray, wanted: ndarray, is_name: ndarray
) -> tuple[ndarray, ndarray]:
    """Pairs of a word and one of its rows that fit it best."""
    words = numpy.empty(len(lapses), numpy.int64)
    rows = numpy.empty(len(lapses), numpy.int64)
    count = 0
    for word in range(len(starts) - 1):
        first = count
        least = _UNFIT - 1
        for row in range(starts[word], starts[word + 1]):
            misfit = _misfit(outlines[row], lapses[row], wanted[word], is_name[word])
            if misfit < least:
                least = misfit
                count = first
            if misfit == least:
                words[count] = word
                rows[count] = row
                count += 1
    return words[:count], rows[:count]


@kernel
def summaries_of(
    starts: ndarray, frequencies: ndarray, likelihoods: ndarray, disagreements: ndarray, stems: ndarray
) -> ndarray:
    """A lemma has its analyses' fewest disagreements. It is an adjective if any is, and feminine if all are."""
    summaries = numpy.zeros(len(starts) - 1, SUMMARY)
    for lemma in range(len(summaries)):
        summary = summaries[lemma]
        for row in range(starts[lemma], starts[lemma + 1]):
            is_first = row == starts[lemma]
            summary.senses += stems[row].senses
            summary.frequency += frequencies[row]
            summary.likelihood += likelihoods[row]
            if is_first or disagreements[row] < summary.disagreements:
                summary.disagreements = disagreements[row]
            summary.is_adjective |= stems[row].is_adjective
            summary.is_feminine = stems[row].is_feminine and (is_first or summary.is_feminine)
    return summaries


@kernel
def best_spelt_flags(starts: ndarray, lapses: ndarray, flags: ndarray) -> tuple[ndarray, ndarray]:
    """Pairs of a lemma and a flag, once each, for the rows of `flags` that have the lemma's least lapse."""
    owners = numpy.empty(flags.size, numpy.int64)
    kept = numpy.empty(flags.size, numpy.int64)
    count = 0
    for lemma in range(len(starts) - 1):
        first = count
        for row in range(starts[lemma], starts[lemma + 1]):
            if lapses[row] > lapses[starts[lemma] : starts[lemma + 1]].min():
                continue
            for flag in flags[row]:
                is_new = True
                for earlier in range(first, count):
                    is_new &= kept[earlier] != flag
                if is_new:
                    owners[count] = lemma
                    kept[count] = flag
                    count += 1
    return owners[:count], kept[:count]
