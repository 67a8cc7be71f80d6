"""A thinc layer that mixes each word's vector with its neighbours'."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray
from thinc.api import Dropout, Model, Relu, chain

from .jit import kernel
from .ops import dot_products


class Texts(NamedTuple):
    """The vectors of several texts' words, end to end, and how many words each text has, or None for one text."""

    vectors: ndarray
    lengths: ndarray | None


class WindowWeights(NamedTuple):
    """A matrix and a bias for each layer."""

    matrices: ndarray
    biases: ndarray


def WindowEncoder(relus: Sequence[Model]) -> Model[Texts, ndarray]:
    """Each `Relu` reads a word between its two neighbours, and its output is added to the word."""
    blocks: list[Model] = [chain(Dropout(0.0), relu) for relu in relus]
    return Model("window_encoder", _forward, layers=blocks)


def window_relu(width: int) -> Model:
    return Relu(nO=width, nI=3 * width)


def relus_of(encoder: Model) -> list[Model]:
    return [block.layers[-1] for block in encoder.layers]


def weights_of(encoder: Model) -> WindowWeights:
    """A copy of them."""
    relus = relus_of(encoder)
    matrices = numpy.array([relu.get_param("W") for relu in relus], "float32", ndmin=3)
    biases = numpy.array([relu.get_param("b") for relu in relus], "float32", ndmin=2)
    return WindowWeights(matrices[: len(relus)], biases[: len(relus)])


@kernel
def _fill_windows(vectors: ndarray, windows: ndarray) -> None:
    """Each word's vector between its neighbours'. Beyond the text's ends, `windows` keeps its zeros."""
    count, width = vectors.shape
    for word in range(count):
        for neighbour in range(max(word - 1, 0), min(word + 2, count)):
            window = windows[word, (neighbour - word + 1) * width :]
            for k in range(width):
                window[k] = vectors[neighbour, k]


@kernel
def encode_texts(vectors: ndarray, lengths: ndarray, matrices: ndarray, biases: ndarray) -> None:
    """In place, and one text at a time through all the layers, so that it stays in the processor's cache."""
    width = vectors.shape[1]
    start = 0
    for length in lengths:
        text = vectors[start : start + length]
        windows = numpy.zeros((length, 3 * width), numpy.float32)
        changes = numpy.empty((length, width), numpy.float32)
        for layer in range(len(matrices)):
            _fill_windows(text, windows)
            dot_products(windows, matrices[layer], changes)
            bias = biases[layer]
            for word in range(length):
                for k in range(width):
                    text[word, k] += max(changes[word, k] + bias[k], numpy.float32(0))
        start += length


def _predict(encoder: Model, texts: Texts) -> ndarray:
    vectors = numpy.array(texts.vectors, "float32", order="C")
    lengths = numpy.array([len(vectors)] if texts.lengths is None else texts.lengths, "int64")
    encode_texts(vectors, lengths, *weights_of(encoder))
    return vectors


def _forward(encoder: Model, texts: Texts, is_train: bool) -> tuple[ndarray, Callable]:
    if not is_train and encoder.layers and isinstance(texts.vectors, ndarray):
        return _predict(encoder, texts), lambda d_vectors: d_vectors
    ops = encoder.ops
    vectors = texts.vectors
    callbacks = []
    for block in encoder.layers:
        change, callback = block(ops.seq2col(vectors, 1, lengths=texts.lengths), is_train)  # type: ignore[arg-type]
        vectors = vectors + change
        callbacks.append(callback)

    def backprop(d_vectors: ndarray) -> ndarray:
        for callback in reversed(callbacks):
            d_vectors = d_vectors + ops.backprop_seq2col(callback(d_vectors), 1, lengths=texts.lengths)  # type: ignore[arg-type]
        return d_vectors

    return vectors, backprop
