"""A small network that turns the evidence for a token's candidates into probabilities.

They compete with each other and with "none of these", so that a probability is the chance of being right.
"""

from dataclasses import dataclass

import numpy
from numpy import ndarray
from thinc.api import Adam

from .memory import LEMMA, NEARBY, TARGET_BITS
from .ranking_kernels import weigh

CANDIDATES = 10
# A candidate's features: its share and count under each key, then these groups.
TOTALS = 2 * NEARBY
CONTEXT = TOTALS + NEARBY
HINTS = CONTEXT + 4
WORDS = HINTS + 3
PRIOR = WORDS + 6
FEATURES = PRIOR + 1
LAYOUT = (LEMMA, NEARBY, TARGET_BITS, TOTALS, CONTEXT, HINTS, WORDS, PRIOR)

_HIDDEN, _BATCH, _EPOCHS = 32, 128, 4


@dataclass
class Ranker:
    """Untrained, it follows the PRIOR feature, which is where a small corpus leaves it."""

    first: ndarray
    bias: ndarray
    second: ndarray

    def _forward(self, features: ndarray, present: ndarray) -> tuple[ndarray, ndarray]:
        flat = features.reshape(-1, FEATURES)
        hidden = numpy.maximum(flat @ self.first + self.bias, 0)
        scores = (hidden @ self.second + 1.5 * flat[:, PRIOR] + 1).reshape(present.shape)
        odds = numpy.exp(numpy.minimum(scores, 30)) * present
        return hidden, odds / (odds.sum(axis=1, keepdims=True) + 1)

    def probabilities(self, features: ndarray, candidates: ndarray) -> ndarray:
        found = numpy.empty(candidates.shape, "float32")
        weigh(features, candidates, (self.first.T.copy(), self.bias.copy(), self.second.copy()), found)
        return found

    @classmethod
    def train(cls, features: ndarray, present: ndarray, right: ndarray) -> "Ranker":
        """`right` marks the candidates that each token was linked to."""
        random = numpy.random.default_rng(0)
        first = random.normal(0, FEATURES**-0.5, (FEATURES, _HIDDEN)).astype("float32")
        self = cls(first, numpy.zeros(_HIDDEN, "float32"), numpy.zeros(_HIDDEN, "float32"))
        optimizer = Adam(0.01, L2=0.02, beta2=0.99, eps=1e-6, grad_clip=0.0, use_averages=False)
        wanted = (right / numpy.maximum(right.sum(axis=1, keepdims=True), 1)).astype("float32")
        order = numpy.concatenate([random.permutation(len(features)) for _ in range(_EPOCHS)])
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            rows = features[batch]
            hidden, probabilities = self._forward(rows, present[batch])
            errors = (probabilities - wanted[batch]).ravel()
            back = numpy.outer(errors, self.second) * (hidden > 0)
            gradients = rows.reshape(-1, FEATURES).T @ back, back.sum(axis=0), errors @ hidden
            for (name, parameter), gradient in zip(vars(self).items(), gradients, strict=True):
                optimizer((0, name), parameter, gradient.astype("float32"), lr_scale=1 - start / len(order))
        return self
