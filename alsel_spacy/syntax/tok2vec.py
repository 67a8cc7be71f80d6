"""Predict with spaCy's usual `tok2vec`, hash embeddings under a maxout window encoder, on arrays in place of Docs.

Each distinct token is embedded once, and a sentence goes through all the layers while it is in the processor's cache.
"""

import re
from typing import Any, NamedTuple

import numpy
from numpy import ndarray
from thinc.api import Model

from ..ml.caching import distinct, mixed
from ..ml.jit import inlined_kernel, reordering_kernel
from ..ml.matrices import multiply

# thinc names a chain after its layers.
_USUAL_LAYERS = re.compile(
    r"extract_features>>list2ragged>>with_array\((ints-getitem>>hashembed\|?)+\)"
    r">>with_array\(maxout>>layernorm>>dropout\)>>ragged2list"
    r">>with_array\((residual\(expand_window>>maxout>>layernorm>>dropout\)(>>)?)+\)"
    r">>list2array>>linear"
)
# What thinc adds to a variance.
_EPSILON = numpy.float32(1e-8)


class _Layers(NamedTuple):
    """For each layer, the maxout's matrix of inputs by outputs and its bias, with the pieces side by side; and the
    scales and shifts of the normalisation.
    """

    matrices: ndarray
    biases: ndarray
    scales: ndarray
    shifts: ndarray


def _named(model: Model, name: str) -> list[Any]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def has_usual_layers(tok2vec: Model) -> bool:
    """For the `tok2vec` of a parser's model, which ends in a linear layer."""
    if not _USUAL_LAYERS.fullmatch(tok2vec.name):
        return False
    _, encoder = tok2vec.layers[0].layers
    windows = [layer.attrs["window_size"] for layer in _named(encoder, "expand_window")]
    return windows == [1] * encoder.attrs["pad"]


def attributes_of(tok2vec: Model) -> list[str | int]:
    """What it reads of a token."""
    (extractor,) = _named(tok2vec, "extract_features")
    return extractor.attrs["columns"]


def _layers(encoder: Model) -> _Layers:
    maxouts = _named(encoder, "maxout")
    norms = _named(encoder, "layernorm")
    matrices = [layer.get_param("W").T.reshape(layer.get_dim("nI"), -1) for layer in maxouts]
    return _Layers(
        matrices=numpy.array(matrices, order="C"),
        biases=numpy.array([layer.get_param("b").T.flatten() for layer in maxouts]),
        scales=numpy.array([layer.get_param("G") for layer in norms]),
        shifts=numpy.array([layer.get_param("b") for layer in norms]),
    )


@inlined_kernel
def fill_maxout(pieces: ndarray, bias: ndarray, highest: ndarray) -> None:
    """The pieces are side by side."""
    for k in range(len(highest)):
        highest[k] = pieces[k] + bias[k]
    for first in range(len(highest), len(pieces), len(highest)):
        piece = pieces[first:]
        own_bias = bias[first:]
        for k in range(len(highest)):
            highest[k] = max(highest[k], piece[k] + own_bias[k])


@inlined_kernel
def _add_normalised(values: ndarray, scales: ndarray, shifts: ndarray, vector: ndarray) -> None:
    width = numpy.float32(len(values))
    mean = numpy.float32(0)
    for k in range(len(values)):
        mean += values[k]
    mean /= width
    squares = numpy.float32(0)
    for k in range(len(values)):
        squares += (values[k] - mean) * (values[k] - mean)
    inverse_deviation = numpy.float32(1) / numpy.sqrt(squares / width + _EPSILON)
    for k in range(len(values)):
        vector[k] += (values[k] - mean) * inverse_deviation * scales[k] + shifts[k]


@reordering_kernel
def _encode(padded: ndarray, layers: _Layers) -> None:
    """In place. thinc's padding, a row of zeros at each end for each layer, goes through the layers like the tokens."""
    depth, width = layers.scales.shape
    flat = padded.reshape(-1)
    highest = numpy.empty(width, numpy.float32)
    for layer in range(depth):
        # The outermost rows no longer reach any token.
        rows = padded[layer + 1 : len(padded) - layer - 1]
        windows = numpy.empty((len(rows), 3 * width), numpy.float32)
        for row in range(len(rows)):
            window = flat[(layer + row) * width :]
            for k in range(3 * width):
                windows[row, k] = window[k]
        pieces = numpy.empty((len(rows), layers.biases.shape[1]), numpy.float32)
        multiply(windows, layers.matrices[layer], pieces)
        for row in range(len(rows)):
            fill_maxout(pieces[row], layers.biases[layer], highest)
            _add_normalised(highest, layers.scales[layer], layers.shifts[layer], rows[row])


@reordering_kernel
def _encode_all(embedded: ndarray, kinds: ndarray, starts: ndarray, layers: _Layers, vectors: ndarray) -> None:
    """`kinds` has each token's row of `embedded`."""
    depth, width = layers.scales.shape
    for n in range(len(starts) - 1):
        first = starts[n]
        length = starts[n + 1] - first
        padded = numpy.zeros((length + 2 * depth, width), numpy.float32)
        for token in range(length):
            for k in range(width):
                padded[depth + token, k] = embedded[kinds[first + token], k]
        _encode(padded, layers)
        for token in range(length):
            for k in range(width):
                vectors[first + token, k] = padded[depth + token, k]


def token_vectors(tok2vec: Model, tokens: ndarray, starts: ndarray) -> ndarray:
    """`tokens` has a row of `attributes_of` for each token. Text `n` has those from `starts[n]` to `starts[n + 1]`."""
    body, _, linear = tok2vec.layers
    embed, encoder = body.layers
    _, _, hash_embeddings, mixer, _ = embed.layers
    _, firsts, kinds = distinct(mixed(*tokens.T))
    embedded = mixer.predict(hash_embeddings.predict(tokens[firsts]))
    vectors = numpy.empty((len(tokens), embedded.shape[1]), "float32")
    _encode_all(embedded, kinds, starts, _layers(encoder), vectors)
    return linear.predict(vectors)
