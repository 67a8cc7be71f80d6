"""Posteriors of the links of one sentence pair in one direction, under Model 1 and under the HMM.

`emissions` has a row for each emitted word and a column for each of the `length` words that may have emitted it.
Its rows are padded with zeros to a multiple of LANES. Both models overwrite it with the posteriors.
"""

from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.jit import reordering_kernel

# Each jump of up to this many words, in either direction, has its own probability.
MAX_JUMP = 7
NEAR_JUMPS = 2 * MAX_JUMP + 1
# All longer jumps share the column after those.
FAR_JUMP = NEAR_JUMPS
JUMPS = NEAR_JUMPS + 1
# A count is a whole number of these parts, so that a sum does not depend on how the work was shared out.
PARTS = 1 << 20
# The processor takes this many numbers at once.
LANES = 8
# Keeps a fading probability from becoming so small that the processor slows down over it.
_TINY = numpy.float32(1e-15)


class _Forward(NamedTuple):
    """The forward probabilities, with a row for each emitted word.

    `positions` says where the last link before the word was. It is padded by LANES on each side, and a sentence
    starts just before the first word. `linked` is for the word's own link, and `scales` make a row sum to one.
    """

    positions: ndarray
    linked: ndarray
    scales: ndarray


@reordering_kernel
def model_one(emissions: ndarray, length: int, nulls: ndarray) -> None:
    """Model 1, with a mild pull to the diagonal."""
    for j in range(len(emissions)):
        row = emissions[j]
        total = nulls[j] * numpy.float32(0.1 * length)
        step = numpy.float32(4 / length)
        offset = numpy.float32(2 / length - 4 * (j + 0.5) / len(emissions))
        for i in range(len(row)):
            from_diagonal = abs(numpy.float32(i) * step + offset)
            row[i] /= numpy.float32(0.5) + from_diagonal
            total += row[i]
        for i in range(len(row)):
            row[i] /= total


@reordering_kernel
def _forward(emissions: ndarray, length: int, nulls: ndarray, classes: ndarray, jumps: ndarray) -> _Forward:
    words, width = emissions.shape
    positions = numpy.zeros((words + 1, width + 2 * LANES), numpy.float32)
    linked = numpy.zeros((words, width), numpy.float32)
    scales = numpy.zeros(words, numpy.float32)
    start = LANES - 1
    positions[0, start] = 1
    for j in range(words):
        near = jumps[classes[j]]
        far = jumps[classes[j], FAR_JUMP] / numpy.float32(length)
        before = positions[j]
        after = positions[j + 1]
        row = emissions[j]
        links = linked[j]
        total = nulls[j]
        for i in range(width):
            arriving = far
            for jump in range(NEAR_JUMPS):
                arriving += near[jump] * before[i + LANES + MAX_JUMP - jump]
            links[i] = arriving * row[i]
            total += arriving * row[i]
        scale = numpy.float32(1) / total
        scales[j] = scale
        stay = nulls[j] * scale
        after[start] = before[start] * stay + _TINY
        for i in range(width):
            after[i + LANES] = before[i + LANES] * stay + links[i] * scale
    return _Forward(positions, linked, scales)


@reordering_kernel
def forward_backward(
    emissions: ndarray, length: int, nulls: ndarray, classes: ndarray, jumps: ndarray, jump_counts: ndarray
) -> None:
    """The HMM, in time proportional to the size of `emissions`. Jumps are counted unless `jump_counts` is empty.

    A jump's probability depends on the class of the word emitted. An unaligned word keeps the last position.
    """
    words, width = emissions.shape
    forward = _forward(emissions, length, nulls, classes, jumps)
    backward = numpy.ones(width, numpy.float32)
    entering = numpy.zeros(width + 2 * LANES, numpy.float32)
    for j in range(words - 1, -1, -1):
        near = jumps[classes[j]]
        far = jumps[classes[j], FAR_JUMP] / numpy.float32(length)
        before = forward.positions[j]
        links = forward.linked[j]
        scale = forward.scales[j]
        row = emissions[j]
        total = numpy.float32(0)
        for i in range(width):
            entering[i + LANES] = row[i] * backward[i] * scale
            total += row[i] * backward[i] * scale
            row[i] = links[i] * backward[i] * scale
        stay = nulls[j] * scale
        for i in range(width):
            onward = backward[i] * stay + far * total
            for jump in range(NEAR_JUMPS):
                onward += near[jump] * entering[i + LANES - MAX_JUMP + jump]
            backward[i] = onward
        if len(jump_counts):
            jump_counts[classes[j], FAR_JUMP] += numpy.int64(far * total * PARTS)
            for jump in range(NEAR_JUMPS):
                leaving = before[LANES + MAX_JUMP - jump :]
                used = numpy.float32(0)
                for i in range(width):
                    used += entering[i + LANES] * leaving[i]
                jump_counts[classes[j], jump] += numpy.int64(used * near[jump] * PARTS)
