"""A thinc layer that mixes each word's vector with its neighbours'."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from numpy import ndarray
from thinc.api import Dropout, Model, Relu, chain


class Texts(NamedTuple):
    """The vectors of several texts' words, end to end, and how many words each text has, or None for one text."""

    vectors: ndarray
    lengths: ndarray | None


def WindowEncoder(relus: Sequence[Model]) -> Model[Texts, ndarray]:
    """Each `Relu` reads a word between its two neighbours, and its output is added to the word."""
    blocks: list[Model] = [chain(Dropout(0.0), relu) for relu in relus]
    return Model("window_encoder", _forward, layers=blocks)


def window_relu(width: int) -> Model:
    return Relu(nO=width, nI=3 * width)


def relus_of(encoder: Model) -> list[Model]:
    return [block.layers[-1] for block in encoder.layers]


def _forward(encoder: Model, texts: Texts, is_train: bool) -> tuple[ndarray, Callable]:
    ops = encoder.ops
    vectors = texts.vectors
    callbacks = []
    for block in encoder.layers:
        layer = block if is_train else block.layers[-1]  # a tokeniser calls this for each text, and every layer counts
        change, callback = layer(ops.seq2col(vectors, 1, lengths=texts.lengths), is_train)  # type: ignore[arg-type]
        vectors = vectors + change
        callbacks.append(callback)

    def backprop(d_vectors: ndarray) -> ndarray:
        for callback in reversed(callbacks):
            d_vectors = d_vectors + ops.backprop_seq2col(callback(d_vectors), 1, lengths=texts.lengths)  # type: ignore[arg-type]
        return d_vectors

    return vectors, backprop
