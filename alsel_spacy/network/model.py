"""The network: a word is the sum of its features' vectors, and each layer mixes in its two neighbours."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy
from numpy import ndarray
from numpy.typing import NDArray

from ..errors import InputError
from ..hashing import hash_table
from ..state import State
from . import kernels
from .kernels import line_hashes

Floats = NDArray[numpy.float32]
# A word's features, one to a line.
Features = Callable[[str], bytes]


def check_width(width: int) -> None:
    if width < 4 or width % 4:  # the kernel takes four units at a time
        raise InputError(f"a network's width must be a multiple of 4, not {width}")


@dataclass
class Network:
    """`features` has a line for each row of `embeddings`, which counts in `step`s to take one byte a number.

    `heads` names the questions that it answers and their labels, in the order of the last layer's columns.
    """

    features: str
    embeddings: NDArray[numpy.int8]
    step: float
    layers: list[tuple[Floats, Floats]]
    heads: dict[str, list[str]]

    def __post_init__(self) -> None:
        check_width(self.width)

    @property
    def width(self) -> int:
        return self.embeddings.shape[1]

    @cached_property
    def _head_starts(self) -> ndarray:
        return numpy.cumsum([0, *map(len, self.heads.values())])

    @cached_property
    def _lookup(self) -> tuple:
        names = line_hashes(numpy.frombuffer(self.features.encode(), "uint8")).copy()
        return names, hash_table(names), numpy.array(self.embeddings), self.step

    @cached_property
    def _weights(self) -> tuple:
        *hidden, (outputs, output_bias) = self.layers
        weights = numpy.array([layer.T for layer, _ in hidden], "float32").reshape(-1, self.width, 3 * self.width)
        biases = numpy.array([bias for _, bias in hidden], "float32").reshape(-1, self.width)
        return weights.copy(), biases, outputs.T.copy(), output_bias.copy(), self._head_starts

    def vector(self, features: bytes) -> Floats:
        vector = numpy.empty(self.width, "float32")
        kernels.embed(numpy.frombuffer(features, "uint8"), *self._lookup, vector)
        return vector

    def best(self, vectors: Floats, allowed: NDArray[numpy.uint8], starts: ndarray) -> ndarray:
        """Each word's best label in each head. `allowed` marks those of the first, and `starts` parts the texts."""
        best = numpy.zeros((len(vectors), len(self.heads)), "int64")
        kernels.label(vectors, allowed, starts, self._weights, best)
        return best

    def with_head(self, head: str) -> "Network":
        """The same network, answering one question."""
        start = self._head_starts[list(self.heads).index(head)]
        columns, (weights, bias) = slice(start, start + len(self.heads[head])), self.layers[-1]
        last = weights[:, columns].copy(), bias[columns]
        return replace(self, layers=[*self.layers[:-1], last], heads={head: self.heads[head]})

    def state(self) -> State:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}
