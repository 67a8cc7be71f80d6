"""What holds whatever the ranker has learned: a corpus's own usage wins, and a verb gets no guessed noun."""

from typing import Any

import numpy
from numpy import ndarray

from . import columns
from .columns import LOG_COUNT, SHARE

# A translation is the corpus's own if it has at least two links, and three quarters of its lemma's, give or take one.
_FIRM_LOG_COUNT = numpy.log1p(1.5) / columns.COUNT_SCALE
_FIRM_SHARE = 0.59
# Then one that the corpus never gives the word gets at most this part of its probability.
_OUTSIDERS_PART = 0.5
# And it is chosen even if the general lexicon has only guesses, none as likely as this.
_GENERAL_GUESS = 0.15
_FIRM_FLOOR = 0.35
_OWN_EVIDENCE = [SHARE[columns.FORM], SHARE[columns.LEMMA], *SHARE[columns.CONTEXT_KEYS]]
_OTHER_EVIDENCE = [columns.GLOSS_HINT, columns.LISTED_HINT, columns.GENERAL]
_MIN_VERB_MATCH = 0.05
# A ranker that has had few examples is surer than it should be, by this much of the general lexicon's weight.
_DOUBT = 0.12


def with_general_opinion(probabilities: ndarray, features: ndarray, general_part: float) -> ndarray:
    """`general_part` is the weight of the general lexicon's own probabilities beside the ranker's."""
    is_advised = features[:, :1, columns.GENERAL_BEST] > 0
    probabilities += general_part * is_advised * (features[:, :, columns.GENERAL] - probabilities)
    return probabilities * (1 - _DOUBT * general_part)


def with_preferences(probabilities: ndarray, features: ndarray) -> ndarray:
    is_own: Any = features[:, :, _OWN_EVIDENCE].any(axis=2)
    is_guess = ~is_own & ~features[:, :, _OTHER_EVIDENCE].any(axis=2)
    is_other_class = (features[:, :, columns.IS_VERB] > 0) & (features[:, :, columns.VERB_MATCH] < _MIN_VERB_MATCH)
    probabilities[is_guess & is_other_class] = 0

    is_firm = features[:, :, LOG_COUNT[columns.LEMMA]] > _FIRM_LOG_COUNT
    is_firm &= features[:, :, SHARE[columns.LEMMA]] >= _FIRM_SHARE
    best = probabilities.argmax(axis=1)
    rows = numpy.flatnonzero(is_firm.any(axis=1) & ~is_own[numpy.arange(len(best)), best])
    firm = (features[rows, :, SHARE[columns.LEMMA]]).argmax(axis=1)
    both = probabilities[rows, firm] + probabilities[rows, best[rows]]
    probabilities[rows, firm] = both / (1 + _OUTSIDERS_PART)
    probabilities[rows, best[rows]] = both - probabilities[rows, firm]
    return _with_floor(probabilities, is_firm & (features[:, :1, columns.GENERAL_BEST] < _GENERAL_GUESS))


def _with_floor(probabilities: ndarray, is_firm: ndarray) -> ndarray:
    """Where no candidate is likely, the corpus's own translation takes what it lacks from the doubt."""
    lack = (_FIRM_FLOOR - probabilities).clip(0, (1 - probabilities.sum(axis=1, keepdims=True)).clip(0))
    return probabilities + lack * is_firm * (probabilities.max(axis=1, keepdims=True) < _FIRM_FLOOR)
