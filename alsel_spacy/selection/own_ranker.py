"""A second opinion, from the corpus's own links alone.

The first ranker cannot learn from sentences that the general lexicon has seen. This one can.
"""

from typing import NamedTuple

import numpy
from numpy import ndarray

from ..util.state import State
from . import columns
from .ranker import Ranker
from .ranking_kernels import ABSENT, GENERAL_WEIGHT, PRIOR_SMOOTHING, Shortlists

# Less of a prior than this is a rounding error.
_LEAST_PRIOR = 0.001


def _without_general(shortlists: Shortlists) -> Shortlists:
    """The shortlists as they would be with no general lexicon."""
    features = shortlists.features.copy()
    priors = numpy.exp(features[:, :, columns.LOG_PRIOR]) - PRIOR_SMOOTHING
    priors -= GENERAL_WEIGHT * features[:, :, columns.GENERAL]
    features[:, :, columns.LOG_PRIOR] = numpy.log(priors.clip(0) + PRIOR_SMOOTHING)
    features[:, :, [columns.GENERAL, columns.LOG_GENERAL, columns.GENERAL_BEST]] = 0
    return Shortlists(numpy.where(priors > _LEAST_PRIOR, shortlists.targets, ABSENT), features)


class OwnRanker(NamedTuple):
    """`part` is its weight for a lemma that the corpus has links for."""

    ranker: Ranker
    part: float

    @classmethod
    def train(cls, shortlists: Shortlists, answers: ndarray, part: float) -> "OwnRanker":
        return cls(Ranker.train(_without_general(shortlists), answers), part)

    def blended(self, probabilities: ndarray, shortlists: Shortlists) -> ndarray:
        has_links = shortlists.features[:, :1, columns.LOG_TOTAL[columns.LEMMA]] > 0
        own = self.ranker.probabilities(_without_general(shortlists))
        return probabilities + self.part * has_links * (own - probabilities)

    def state(self) -> State:
        return {"ranker": self.ranker.state(), "part": self.part}

    @classmethod
    def from_state(cls, state: State) -> "OwnRanker":
        return cls(Ranker.from_state(state["ranker"]), state["part"])
