"""A thinc layer that mixes each word's vector with its neighbours'."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray
from thinc.api import Dropout, Model, Relu, chain

from .jit import kernel
from .matrices import multiply


class Texts(NamedTuple):
    """The vectors of several texts' words, end to end, and how many words each text has, or None for one text."""

    vectors: ndarray
    lengths: ndarray | None


class WindowWeights(NamedTuple):
    """For each member of an ensemble and each layer, a matrix of inputs by outputs, and a bias."""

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


def _by_member(matrices: ndarray, count: int) -> ndarray:
    """The weights by which each of `count` equal parts of a vector reads and writes itself."""
    layers, _, width = matrices.shape
    own = width // count
    blocks = matrices.reshape(layers, 3, count, own, count, own)
    return numpy.array([blocks[:, :, n, :, n].reshape(layers, 3 * own, own) for n in range(count)], order="C")


def weights_of(encoder: Model) -> WindowWeights:
    """A copy of them, less the zeros that keep an ensemble's members apart. Any other encoder is one member."""
    relus = relus_of(encoder)
    if not relus:
        return WindowWeights(numpy.zeros((0, 0, 0, 0), "float32"), numpy.zeros((0, 0, 0), "float32"))
    matrices = numpy.array([relu.get_param("W").T for relu in relus], "float32")
    biases = numpy.array([relu.get_param("b") for relu in relus], "float32")
    width = biases.shape[1]
    count = width // max(numpy.count_nonzero(matrices[:, 0], axis=1).max(), 1)
    if width % count or numpy.count_nonzero(_by_member(matrices, count)) < numpy.count_nonzero(matrices):
        count = 1
    return WindowWeights(_by_member(matrices, count), numpy.array(numpy.split(biases, count, axis=1), order="C"))


@kernel
def _fill_windows(vectors: ndarray, first: int, windows: ndarray) -> None:
    """Each word's columns from `first` on, between its neighbours'. Beyond the text's ends, `windows` keeps zeros."""
    width = windows.shape[1] // 3
    for word in range(len(vectors)):
        for neighbour in range(max(word - 1, 0), min(word + 2, len(vectors))):
            window = windows[word, (neighbour - word + 1) * width :]
            vector = vectors[neighbour, first:]
            for k in range(width):
                window[k] = vector[k]


@kernel
def _add_relus(vectors: ndarray, first: int, changes: ndarray, bias: ndarray) -> None:
    for word in range(len(vectors)):
        vector = vectors[word, first:]
        for k in range(len(bias)):
            vector[k] += max(changes[word, k] + bias[k], numpy.float32(0))


@kernel
def encode_texts(vectors: ndarray, lengths: ndarray, matrices: ndarray, biases: ndarray) -> None:
    """In place, and one text at a time through all the layers, so that it stays in the processor's cache."""
    members, layers, width = biases.shape
    start = 0
    for length in lengths:
        text = vectors[start : start + length]
        windows = numpy.zeros((length, 3 * width), numpy.float32)
        changes = numpy.empty((length, width), numpy.float32)
        for member in range(members):
            for layer in range(layers):
                _fill_windows(text, member * width, windows)
                multiply(windows, matrices[member, layer], changes)
                _add_relus(text, member * width, changes, biases[member, layer])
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
