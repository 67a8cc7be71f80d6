"""A small network that turns the features of a token's candidates into probabilities.

The candidates compete with each other and with "none of these", so that a probability is the
chance of being right.
"""

from collections.abc import Iterator

import numpy
from numpy import ndarray
from thinc.api import Adam, Linear, Model, Relu, chain, use_ops

from ..ml.ops import with_kernel_ops
from ..util.state import State
from .columns import FEATURE_COUNT, LOG_PRIOR
from .ranking_kernels import ABSENT, Shortlists

SEED = 0
HIDDEN_WIDTH = 32
BATCH_SIZE = 128
EPOCHS = 4
LEARN_RATE = 0.01
FINE_TUNING_RATE = 0.003
WEIGHT_DECAY = 0.02

# The network only corrects a score made from the prior, so a small corpus can leave it near zero.
_PRIOR_WEIGHT = 1.5
_PRIOR_BIAS = 1
# Keeps exp() finite.
_MAX_SCORE = 30


def _network(hidden_weights: ndarray, hidden_bias: ndarray, output_weights: ndarray) -> Model:
    """Maps a candidate's features to its correction. `hidden_weights` has a row for each feature."""
    width = len(hidden_bias)
    with use_ops("numpy"):
        hidden: Model = Relu(nO=width, nI=FEATURE_COUNT)
        output: Model = Linear(nO=1, nI=width)
        network: Model = chain(hidden, output)
    # Copies, since loaded arrays are read-only.
    hidden.set_param("W", network.ops.asarray2f(hidden_weights.T.tolist()))
    hidden.set_param("b", network.ops.asarray1f(hidden_bias.tolist()))
    output.set_param("W", network.ops.asarray2f([output_weights.tolist()]))
    output.set_param("b", network.ops.alloc1f(1))
    network.set_ref("hidden", hidden)
    network.set_ref("output", output)
    return with_kernel_ops(network)


def _softmax(shortlists: Shortlists, corrections: ndarray) -> ndarray:
    """Over each token's candidates and "none of these", whose score is 0."""
    log_priors = shortlists.features[:, :, LOG_PRIOR]
    scores = corrections.reshape(log_priors.shape) + _PRIOR_WEIGHT * log_priors + _PRIOR_BIAS
    odds = numpy.exp(numpy.minimum(scores, _MAX_SCORE))
    odds[shortlists.targets == ABSENT] = 0
    return odds / (odds.sum(axis=1, keepdims=True) + 1)


def _batches(size: int, epochs: int, random: numpy.random.Generator) -> Iterator[tuple[ndarray, float]]:
    """The examples of each batch, with a pace that falls in a line from one to zero."""
    order = numpy.concatenate([random.permutation(size) for _ in range(epochs)])
    for start in range(0, len(order), BATCH_SIZE):
        yield order[start : start + BATCH_SIZE], 1 - start / len(order)


class Ranker:
    def __init__(self, network: Model) -> None:
        self.network = network

    def probabilities(self, shortlists: Shortlists) -> ndarray:
        corrections = self.network.predict(shortlists.features.reshape(-1, FEATURE_COUNT))
        return _softmax(shortlists, corrections)

    @classmethod
    def train(
        cls, shortlists: Shortlists, answers: ndarray, start: State | None = None, epochs: int = EPOCHS
    ) -> "Ranker":
        """Minimise cross-entropy, from scratch or from the state `start`. `answers` has each token's linked word."""
        random = numpy.random.default_rng(SEED)
        network = _network(
            hidden_weights=random.normal(0, FEATURE_COUNT**-0.5, (FEATURE_COUNT, HIDDEN_WIDTH)),
            hidden_bias=numpy.zeros(HIDDEN_WIDTH),
            output_weights=numpy.zeros(HIDDEN_WIDTH),
        )
        if start:
            network = cls.from_state(start).network
        learn_rate = FINE_TUNING_RATE if start else LEARN_RATE
        optimizer = Adam(LEARN_RATE, L2=WEIGHT_DECAY, beta2=0.99, eps=1e-6, grad_clip=0.0, use_averages=False)
        truths = (shortlists.targets == answers[:, None]).astype("float32")
        for examples, pace in _batches(len(answers), epochs, random):
            batch = Shortlists(shortlists.targets[examples], shortlists.features[examples])
            corrections, backprop = network.begin_update(batch.features.reshape(-1, FEATURE_COUNT))
            d_scores = _softmax(batch, corrections) - truths[examples]
            backprop(d_scores.reshape(-1, 1))
            # The score's bias is fixed at _PRIOR_BIAS.
            network.get_ref("output").get_grad("b").fill(0)
            optimizer.learn_rate = learn_rate * pace
            network.finish_update(optimizer)
        return cls(network)

    def state(self) -> State:
        hidden = self.network.get_ref("hidden")
        output = self.network.get_ref("output")
        return {
            "first": hidden.get_param("W").T.copy(),
            "bias": hidden.get_param("b"),
            "second": output.get_param("W").ravel(),
        }

    @classmethod
    def from_state(cls, state: State) -> "Ranker":
        return cls(_network(state["first"], state["bias"], state["second"]))
