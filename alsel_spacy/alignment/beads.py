"""Find the best beads of two documents by dynamic programming. A bead is some sentences and their translation."""

from math import log
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.jit import kernel

# How likely a bead is to have these numbers of source and target sentences.
_SHAPES = {
    (1, 1): 0.8,
    (1, 0): 0.04,
    (0, 1): 0.04,
    (2, 1): 0.05,
    (1, 2): 0.05,
    (2, 2): 0.004,
    (3, 1): 0.004,
    (1, 3): 0.004,
}
_SOURCE_SIZES, _TARGET_SIZES = numpy.array(list(_SHAPES)).T.copy()
_PRIORS = numpy.array(list(_SHAPES.values()))
# The chance that a word with a known translation has it in the true partner sentence, and at most in any other.
_FOUND = 0.7
_MAX_BY_CHANCE = 0.6
_WORD_WEIGHT = 0.25


class Bead(NamedTuple):
    source: range
    target: range


class Lengths(NamedTuple):
    """How many characters come before each sentence, and then the total. Both sides have the same total."""

    source: ndarray
    target: ndarray


class WordEvidence(NamedTuple):
    """One document's words.

    Sentence `n` has `words[starts[n] : starts[n + 1]]`. Their translations, numbered as in the other document, are
    held likewise. `chances` says how likely a random sentence of the other document is to suggest each word.
    """

    words: ndarray
    starts: ndarray
    chances: ndarray
    translations: ndarray
    translation_starts: ndarray


@kernel
def _word_score(
    side: WordEvidence, first: int, end: int, other: WordEvidence, other_first: int, other_end: int, marks: ndarray
) -> float:
    """The log odds that the other side's sentences translate the words of this side's. `marks` is scratch space."""
    suggested = other.translations[other.translation_starts[other_first] : other.translation_starts[other_end]]
    marks[suggested] = True
    score = 0.0
    for word in side.words[side.starts[first] : side.starts[end]]:
        by_chance = min(side.chances[word] * (other_end - other_first), _MAX_BY_CHANCE)
        if by_chance == 0:
            continue
        if marks[word]:
            score += log(_FOUND / by_chance)
        else:
            score += log((1 - _FOUND) / (1 - by_chance))
    marks[suggested] = False
    return score


@kernel
def _length_score(source: float, target: float) -> float:
    """The log odds that these lengths are a translation's. The tail is heavy, since translators add and omit."""
    variance = 12 * (source + target) + 100
    return 1.5 - 3 * log(1 + (source - target) ** 2 / variance)


@kernel
def _search(
    lengths: Lengths, lows: ndarray, width: int, source: WordEvidence, target: WordEvidence, marks: ndarray
) -> ndarray:
    """The shape of the best bead to end at each cell (i, lows[i] + k) of the band."""
    rows = len(lengths.source)
    best = numpy.full((rows, width), -numpy.inf)
    best[0, 0] = 0
    shapes = numpy.zeros((rows, width), numpy.int8)
    for i in range(rows):
        for j in range(lows[i], min(lows[i] + width, len(lengths.target))):
            for shape in range(len(_PRIORS)):
                first_i = i - _SOURCE_SIZES[shape]
                first_j = j - _TARGET_SIZES[shape]
                if first_i < 0 or not lows[first_i] <= first_j < lows[first_i] + width:
                    continue
                score = best[first_i, first_j - lows[first_i]] + log(_PRIORS[shape])
                if first_i < i and first_j < j:
                    source_length = lengths.source[i] - lengths.source[first_i]
                    target_length = lengths.target[j] - lengths.target[first_j]
                    score += _length_score(source_length, target_length)
                    if len(marks):
                        forward = _word_score(source, first_i, i, target, first_j, j, marks)
                        backward = _word_score(target, first_j, j, source, first_i, i, marks)
                        score += _WORD_WEIGHT * (forward + backward)
                if score > best[i, j - lows[i]]:
                    best[i, j - lows[i]] = score
                    shapes[i, j - lows[i]] = shape
    return shapes


def _marks(source: WordEvidence, target: WordEvidence) -> ndarray:
    return numpy.zeros(max(len(source.chances), len(target.chances)), "bool")


def best_beads(
    lengths: Lengths, centres: ndarray, reach: int, source: WordEvidence, target: WordEvidence
) -> list[Bead]:
    """Source sentence `i` is sought within `reach` of the target sentence `centres[i]`."""
    reach += int(numpy.diff(centres).max())
    lows = (centres - reach).clip(0)
    shapes = _search(lengths, lows, 2 * reach + 1, source, target, _marks(source, target))
    beads = []
    i = len(lengths.source) - 1
    j = len(lengths.target) - 1
    while i or j:
        shape = shapes[i, j - lows[i]]
        bead = Bead(range(i - _SOURCE_SIZES[shape], i), range(j - _TARGET_SIZES[shape], j))
        beads.append(bead)
        i = bead.source.start
        j = bead.target.start
    return beads[::-1]


def word_odds(bead: Bead, source: WordEvidence, target: WordEvidence) -> float:
    """The log odds, by its words alone, that a bead's two sides translate each other."""
    marks = _marks(source, target)
    sources, targets = bead
    forward = _word_score(source, sources.start, sources.stop, target, targets.start, targets.stop, marks)
    backward = _word_score(target, targets.start, targets.stop, source, sources.start, sources.stop, marks)
    return forward + backward
