"""The two loops of training that numpy cannot do quickly. Word `w` has features `ids[starts[w] : starts[w + 1]]`."""

import numpy
from numpy import ndarray

from ..jit import kernel


@kernel
def embed(table: ndarray, ids: ndarray, starts: ndarray, words: ndarray, draws: ndarray, dropout: float) -> ndarray:
    """Sum each word's feature vectors, leaving out those whose draw is under `dropout`."""
    out = numpy.zeros((len(words), table.shape[1]), dtype=numpy.float32)
    n = 0
    for i, word in enumerate(words):
        for row in ids[starts[word] : starts[word + 1]]:
            if draws[n] >= dropout:
                for k in range(table.shape[1]):
                    out[i, k] += table[row, k]
            n += 1
    return out / numpy.float32(1 - dropout)


@kernel
def update(
    table: ndarray,
    squares: ndarray,
    ids: ndarray,
    starts: ndarray,
    words: ndarray,
    draws: ndarray,
    dropout: float,
    gradient: ndarray,
    rate: float,
) -> None:
    """One step of Adagrad, with one accumulator for each row, on the vectors that `embed` used."""
    n = 0
    for i, word in enumerate(words):
        square = (gradient[i] ** 2).mean()
        for row in ids[starts[word] : starts[word + 1]]:
            if draws[n] >= dropout:
                squares[row] += square
                step = numpy.float32(rate / numpy.sqrt(squares[row]))
                for k in range(table.shape[1]):
                    table[row, k] -= step * gradient[i, k]
            n += 1
