"""The network that labels words in context: feature embeddings, a window encoder and a linear output.

It answers several questions about each word. Each question is a head, with its own labels and output columns.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy
from numpy import ndarray
from thinc.api import Linear, Model

from ..util.state import State
from .feature_embed import TABLE, FeatureEmbed
from .jit import kernel, reordering_kernel
from .ops import with_kernel_ops
from .window_encoder import Texts, WindowEncoder, relus_of, window_relu

Heads = dict[str, list[str]]

# More than any two scores differ by.
_ALLOWED_BONUS = 1000.0


def head_columns(heads: Heads) -> list[slice]:
    ends = accumulate(map(len, heads.values()), initial=0)
    return [slice(start, end) for start, end in pairwise(ends)]


def softmax(scores: ndarray) -> ndarray:
    odds = numpy.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


@kernel
def best_allowed(scores: ndarray, allowed: ndarray) -> ndarray:
    """Each row's best column of those allowed, or its best of all where none is."""
    best = numpy.zeros(len(scores), numpy.int64)
    for row in range(len(scores)):
        highest = -numpy.inf
        for column in range(scores.shape[1]):
            score = scores[row, column] + _ALLOWED_BONUS * allowed[row, column]
            if score > highest:
                highest = score
                best[row] = column
    return best


@reordering_kernel
def best_allowed_labels(vectors: ndarray, weights: ndarray, bias: ndarray, allowed: ndarray, best: ndarray) -> None:
    """Fill in `best_allowed` of a linear layer's scores, without working out those that are not allowed."""
    for word in range(len(vectors)):
        allowed_count = 0
        for label in range(len(bias)):
            allowed_count += allowed[word, label]
        highest = -numpy.inf
        for label in range(len(bias)):
            if allowed[word, label] or not allowed_count:
                score = bias[label]
                for k in range(vectors.shape[1]):
                    score += vectors[word, k] * weights[label, k]
                if score > highest:
                    highest = score
                    best[word] = label


def _with_weights(layer: Model, weights: ndarray, bias: ndarray) -> Model:
    layer.set_param("W", numpy.array(weights.T, "float32", order="C"))  # type: ignore[arg-type]
    layer.set_param("b", numpy.array(bias, "float32"))  # type: ignore[arg-type]
    return with_kernel_ops(layer)


class WordNetwork:
    def __init__(self, embed: Model, encoder: Model, output: Model, heads: Heads) -> None:
        self.embed = embed
        self.encoder = encoder
        self.output = output
        self.heads = heads

    @classmethod
    def from_state(cls, state: State) -> "WordNetwork":
        """`state["layers"]` has the weights, as inputs by outputs, and the bias of each layer after the embedding."""
        embed = FeatureEmbed(state["features"], numpy.array(state["embeddings"]), state["step"])
        width = embed.get_dim("nO")
        *hidden, last = state["layers"]
        encoder = WindowEncoder([_with_weights(window_relu(width), *layer) for layer in hidden])
        output = _with_weights(Linear(nO=len(last[1]), nI=width), *last)
        return cls(embed, encoder, output, state["heads"])

    def state(self) -> State:
        layers = [*relus_of(self.encoder), self.output]
        return {
            "features": self.embed.attrs["features"],
            "embeddings": self.embed.get_param(TABLE),
            "step": self.embed.attrs["step"],
            "layers": [(layer.get_param("W").T.copy(), layer.get_param("b")) for layer in layers],
            "heads": self.heads,
        }

    @property
    def width(self) -> int:
        return self.embed.get_dim("nO")

    def scores(self, texts: Texts) -> ndarray:
        """Each embedded word's score for each label."""
        return self.output.predict(self.encoder.predict(texts))

    def with_heads(self, names: Sequence[str]) -> "WordNetwork":
        """The same network, answering only these questions."""
        slices = dict(zip(self.heads, head_columns(self.heads), strict=True))
        columns = [column for name in names for column in range(slices[name].start, slices[name].stop)]
        state = self.state()
        weights, bias = state["layers"][-1]
        state["layers"][-1] = (weights[:, columns], bias[columns])
        state["heads"] = {name: self.heads[name] for name in names}
        return WordNetwork.from_state(state)

    def quantised(self) -> "WordNetwork":
        """The same network with one byte for each number of its embeddings, which are most of its size."""
        state = self.state()
        step = float(numpy.abs(state["embeddings"]).max()) / 127
        state["embeddings"] = numpy.rint(state["embeddings"] / step).astype("int8")
        state["step"] = step
        return WordNetwork.from_state(state)


def _side_by_side(layers: Sequence[tuple[ndarray, ndarray]]) -> tuple[ndarray, ndarray]:
    """One window layer in which each of these reads and writes only its own part of a word's vector."""
    count = len(layers)
    width = len(layers[0][1])
    weights = numpy.zeros((3, count, width, count, width), "float32")
    for n, (own, _) in enumerate(layers):
        weights[:, n, :, n, :] = own.reshape(3, width, width)
    return weights.reshape(3 * count * width, count * width), numpy.concatenate([bias for _, bias in layers])


def ensemble(members: Sequence[WordNetwork]) -> WordNetwork:
    """One network whose scores are the sum of its members'. They have the same features, shape and heads."""
    states = [member.state() for member in members]
    *hidden, outputs = zip(*(state["layers"] for state in states), strict=True)
    output_weights = numpy.concatenate([weights for weights, _ in outputs])
    output_bias = numpy.sum([bias for _, bias in outputs], axis=0)
    joined = {
        "embeddings": numpy.concatenate([state["embeddings"] for state in states], axis=1),
        "layers": [*map(_side_by_side, hidden), (output_weights, output_bias)],
    }
    return WordNetwork.from_state(states[0] | joined)
