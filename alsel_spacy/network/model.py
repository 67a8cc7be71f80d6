"""The network: a word is the sum of its features' vectors, and each layer mixes in its two neighbours."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy
from numpy.typing import NDArray

from ..memo import Memo
from ..state import State

Floats = NDArray[numpy.float32]
Features = Callable[[Any], Iterable[str]]


def windows(rows: Floats) -> Floats:
    """Each row between its neighbours, for all but the first and the last."""
    return numpy.concatenate((rows[:-2], rows[1:-1], rows[2:]), axis=1)


@dataclass
class Network:
    """`heads` names the questions that it answers and their labels, in the order of the output's columns."""

    features: Features
    rows: dict[str, int]
    embeddings: Floats
    layers: list[tuple[Floats, Floats]]
    heads: dict[str, list[str]]
    columns: dict[str, slice] = field(init=False)

    def __post_init__(self) -> None:
        ends = numpy.cumsum([len(labels) for labels in self.heads.values()]).tolist()
        self.columns = {
            head: slice(end - len(self.heads[head]), end) for head, end in zip(self.heads, ends, strict=True)
        }
        first, *others = self.columns.values()
        self._first_size = first.stop
        # Padded to one length with each head's last column, so that one argmax serves them all.
        longest = max((head.stop - head.start for head in others), default=0)
        self._other_columns = numpy.array([[min(h.start + n, h.stop - 1) for n in range(longest)] for h in others])
        self._vectors = Memo(self._vector)

    def _vector(self, word: Hashable) -> bytes:
        found = [row for row in map(self.rows.get, self.features(word)) if row is not None]
        return numpy.add.reduce(self.embeddings.take(found, axis=0)).tobytes()

    def scores(self, words: Sequence[Hashable]) -> Floats:
        """One row for each word, and one column for each label of each head."""
        edge = bytes(self.embeddings.itemsize * self.embeddings.shape[1])
        joined = bytearray().join([edge, *map(self._vectors.__getitem__, words), edge])
        rows = numpy.frombuffer(joined, dtype="float32").reshape(len(words) + 2, -1)
        for weights, bias in self.layers[:-1]:
            rows[1:-1] += numpy.maximum(windows(rows) @ weights + bias, 0)
        weights, bias = self.layers[-1]
        return rows[1:-1] @ weights + bias

    def best(self, words: Sequence[Hashable], allowed: Iterable[bytes]) -> list[list[int]]:
        """Each word's best label in each head. `allowed` has a byte for each label of the first head: 1 or 0."""
        scores = self.scores(words)
        first = scores[:, : self._first_size]
        first += numpy.frombuffer(b"".join(allowed), dtype="uint8").reshape(first.shape) * numpy.float32(1000)
        best = first.argmax(axis=1)[:, None]
        if len(self._other_columns):
            best = numpy.concatenate((best, scores[:, self._other_columns].argmax(axis=2)), axis=1)
        return best.tolist()

    def with_head(self, head: str) -> "Network":
        """The same network, answering one question."""
        weights, bias = self.layers[-1]
        last = weights[:, self.columns[head]].copy(), bias[self.columns[head]]
        return replace(self, layers=[*self.layers[:-1], last], heads={head: self.heads[head]})

    def state(self) -> State:
        """The embeddings, which are most of the size, take one byte a number."""
        step = float(numpy.abs(self.embeddings).max()) / 127
        return {
            "features": "\n".join(self.rows),
            "embeddings": numpy.rint(self.embeddings / step).astype("int8"),
            "step": step,
            "layers": self.layers,
            "heads": self.heads,
        }

    @classmethod
    def from_state(cls, features: Features, state: State) -> "Network":
        rows = {name: row for row, name in enumerate(state["features"].split("\n"))}
        embeddings = state["embeddings"] * numpy.float32(state["step"])
        layers = [(numpy.array(weights), numpy.array(bias)) for weights, bias in state["layers"]]
        return cls(features, rows, embeddings, layers, state["heads"])
