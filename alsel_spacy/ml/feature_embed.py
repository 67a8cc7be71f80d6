"""A thinc layer that embeds a word as the sum of its features' vectors.

A batch touches few of the table's rows. The kernels here visit only those, where thinc's `Embed` and optimisers would
go through all of them at each step.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy
from numpy import ndarray
from thinc.api import Model

from .feature_index import FeatureIndex
from .jit import kernel
from .prefetching import prefetch

TABLE = "E"
# How far ahead a row is asked for. Its two ends may lie in different lines of the processor's cache.
_ROWS_AHEAD = 12


class FeatureRows(NamedTuple):
    """Some words' features: word `n` has the table rows `rows[starts[n] : starts[n + 1]]`."""

    rows: ndarray
    starts: ndarray

    @classmethod
    def of(cls, words: Sequence[ndarray]) -> "FeatureRows":
        rows = numpy.concatenate([numpy.zeros(0, "int32"), *words])
        return cls(rows, numpy.cumsum([0, *map(len, words)]))

    def dropped(self, rate: float) -> "FeatureRows":
        is_kept = numpy.random.random(len(self.rows)) >= rate
        kept_before = numpy.concatenate([[0], is_kept.cumsum()])
        return FeatureRows(self.rows[is_kept], kept_before[self.starts])


@kernel
def _embed(table: ndarray, rows: ndarray, starts: ndarray, scale: float, vectors: ndarray) -> None:
    for word in range(len(vectors)):
        vector = numpy.zeros(table.shape[1], numpy.float32)
        for place in range(starts[word], starts[word + 1]):
            coming = table[rows[min(place + _ROWS_AHEAD, len(rows) - 1)]]
            prefetch(coming, 0)
            prefetch(coming, len(coming) - 1)
            row = table[rows[place]]
            for k in range(len(vector)):
                vector[k] += row[k]
        for k in range(len(vector)):
            vectors[word, k] = vector[k] * scale


@kernel
def _add_gradient(d_table: ndarray, rows: ndarray, starts: ndarray, d_vectors: ndarray) -> None:
    for word in range(len(d_vectors)):
        for row in rows[starts[word] : starts[word + 1]]:
            for k in range(d_table.shape[1]):
                d_table[row, k] += d_vectors[word, k]


@kernel
def adagrad_on_rows(table: ndarray, d_table: ndarray, squares: ndarray, rows: ndarray, learn_rate: float) -> None:
    """One step of Adagrad with one accumulator a row, which leaves the rows' gradient at zero."""
    width = table.shape[1]
    for row in rows:
        square = numpy.float32(0)
        for k in range(width):
            square += d_table[row, k] * d_table[row, k]
        squares[row] += square / width
        step = numpy.float32(learn_rate / numpy.sqrt(squares[row]))
        for k in range(width):
            table[row, k] -= step * d_table[row, k]
            d_table[row, k] = 0


def FeatureEmbed(features: str, table: ndarray, step: float = 1.0) -> Model[FeatureRows, ndarray]:
    """`features` has a line for each row of `table`, whose numbers count in `step`s, so that they can be bytes."""
    return Model(
        "feature_embed",
        _forward,
        dims={"nO": table.shape[1]},
        params={TABLE: table},  # type: ignore[dict-item]
        attrs={"features": features, "step": step, "dropout_rate": 0.0, "index": None},
    )


def feature_index(layer: Model) -> FeatureIndex:
    """Built on first use, so that loading a pipeline does not wait for numba."""
    if layer.attrs["index"] is None:
        layer.attrs["index"] = FeatureIndex(layer.attrs["features"])
    return layer.attrs["index"]


def word_vectors(layer: Model, words: Sequence[bytes]) -> ndarray:
    """What the layer predicts for words with these features, for a caller that caches it."""
    return layer.predict(FeatureRows(*feature_index(layer).rows(words)))


def _make_trainable(layer: Model) -> None:
    table: Any = layer.get_param(TABLE)
    if not layer.has_grad(TABLE):
        # A new array, because others may still read the old one.
        layer.set_param(TABLE, table.astype("float32") * numpy.float32(layer.attrs["step"]))
        layer.attrs["step"] = 1.0
        layer.set_grad(TABLE, numpy.zeros(table.shape, "float32"))  # type: ignore[arg-type]


def _forward(layer: Model, words: FeatureRows, is_train: bool) -> tuple[ndarray, Callable]:
    dropout = 0.0
    if is_train:
        _make_trainable(layer)
        dropout = layer.attrs["dropout_rate"]
        words = words.dropped(dropout)
    scale = layer.attrs["step"] / (1 - dropout)
    vectors = numpy.empty((len(words.starts) - 1, layer.get_dim("nO")), "float32")
    _embed(layer.get_param(TABLE), words.rows, words.starts, scale, vectors)

    def backprop(d_vectors: ndarray) -> None:
        _add_gradient(layer.get_grad(TABLE), words.rows, words.starts, numpy.ascontiguousarray(d_vectors))

    return vectors, backprop
