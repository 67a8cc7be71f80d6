"""The network's loops for labelling. A word's features are the lines of an array of bytes."""

import numpy
from numpy import ndarray

from ..hashing import slot_of
from ..jit import kernel, reordering_kernel

_NEWLINE = 10
# Unsigned, because the compiler takes signed overflow for impossible, and two builds of one kernel would disagree.
_SEED = numpy.uint64(1)
_PRIME = numpy.uint64(0x100000001B3)
_SHIFT = numpy.uint64(40)


@kernel
def line_hashes(text: ndarray) -> ndarray:
    hashes, count, value = numpy.empty(len(text) + 1, numpy.int64), 0, _SEED
    for byte in text:
        if byte == _NEWLINE:
            hashes[count], count, value = value, count + 1, _SEED
        else:
            value = (value ^ numpy.uint64(byte)) * _PRIME + (value >> _SHIFT)
    hashes[count] = value
    return hashes[: count + 1]


@kernel
def embed(features: ndarray, names: ndarray, slots: ndarray, embeddings: ndarray, step: float, vector: ndarray) -> None:
    """Set `vector` to the sum of the known features' embeddings. A repeated feature counts once."""
    rows = line_hashes(features)
    for n in range(len(rows)):
        rows[n] = slots[slot_of(names, slots, rows[n])]
    for k in range(len(vector)):
        vector[k] = 0
    for n in range(len(rows)):
        wanted = rows[n] >= 0
        for earlier in range(n):
            wanted &= rows[earlier] != rows[n]
        if wanted:
            for k in range(len(vector)):
                vector[k] += embeddings[rows[n], k]
    for k in range(len(vector)):
        vector[k] *= step


@reordering_kernel
def _layer(rows: ndarray, out: ndarray, size: int, weights: ndarray, bias: ndarray) -> None:
    """Add to each of `size` padded rows what its window makes. Three words by four units fill the registers."""
    width, reach = weights.shape
    for word in range(0, size, 3):
        x, y, z = rows[word * width :], rows[(word + 1) * width :], rows[(word + 2) * width :]
        for unit in range(0, width, 4):
            a, b, c, d = weights[unit], weights[unit + 1], weights[unit + 2], weights[unit + 3]
            xa = xb = xc = xd = ya = yb = yc = yd = za = zb = zc = zd = numpy.float32(0)
            for k in range(reach):
                xa, xb, xc, xd = xa + x[k] * a[k], xb + x[k] * b[k], xc + x[k] * c[k], xd + x[k] * d[k]
                ya, yb, yc, yd = ya + y[k] * a[k], yb + y[k] * b[k], yc + y[k] * c[k], yd + y[k] * d[k]
                za, zb, zc, zd = za + z[k] * a[k], zb + z[k] * b[k], zc + z[k] * c[k], zd + z[k] * d[k]
            at = (word + 1) * width + unit
            out[at], out[at + 1], out[at + 2], out[at + 3] = xa, xb, xc, xd
            at += width
            out[at], out[at + 1], out[at + 2], out[at + 3] = ya, yb, yc, yd
            at += width
            out[at], out[at + 1], out[at + 2], out[at + 3] = za, zb, zc, zd
    for word in range(1, size + 1):
        row, sums = rows[word * width :], out[word * width :]
        for k in range(width):
            row[k] += max(sums[k] + bias[k], numpy.float32(0))


@reordering_kernel
def label(vectors: ndarray, allowed: ndarray, starts: ndarray, network: tuple, best: ndarray) -> None:
    """Put each word's best label of each head in `best`. The first head's is one that is `allowed`, if any is."""
    weights, biases, outputs, output_bias, head_starts = network
    width, longest = vectors.shape[1], 0
    for n in range(len(starts) - 1):
        longest = max(longest, starts[n + 1] - starts[n])
    rows, sums = numpy.zeros((longest + 4) * width, numpy.float32), numpy.zeros((longest + 4) * width, numpy.float32)
    for n in range(len(starts) - 1):
        first, size = starts[n], starts[n + 1] - starts[n]
        for word in range(size + 1):
            row = rows[(word + 1) * width :]
            for k in range(width):
                row[k] = vectors[first + word, k] if word < size else numpy.float32(0)
        for depth in range(len(weights)):
            _layer(rows, sums, size, weights[depth], biases[depth])
        for word in range(size):
            row, options, choices = rows[(word + 1) * width :], allowed[first + word], 0
            for k in range(len(options)):
                choices += options[k]
            for head in range(len(head_starts) - 1):
                top = numpy.float32(-1e30)
                for column in range(head_starts[head], head_starts[head + 1]):
                    if head or not choices or options[column]:
                        score, output = output_bias[column], outputs[column]
                        for k in range(width):
                            score += row[k] * output[k]
                        if score > top:
                            top, best[first + word, head] = score, column - head_starts[head]
