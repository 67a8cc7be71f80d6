"""The aligner's loops. A side is (words, classes, sentence starts)."""

import numpy
from numpy import ndarray

from ..ml.jit import kernel, reordering_kernel
from ..ml.kernels import highest

# Jumps of up to this many words have their own probability, and all longer ones share the last.
REACH = 7
JUMPS = 2 * REACH + 2
# Counts are whole numbers of these parts, so their sum does not depend on how the work was shared out.
PARTS = 1 << 20
_TAPS = 2 * REACH + 1
# Rows are padded to a multiple of this many numbers, which the processor takes at once.
_LANES = 8
# Keeps a fading probability from becoming so small that the processor slows down over it.
_TINY = numpy.float32(1e-15)


@kernel
def sentences_by_word(words: ndarray, starts: ndarray, ends: ndarray, sentences: ndarray) -> None:
    """Fill in the sentence of each token, in the order of their words, from each word's end backwards."""
    for n in range(len(starts) - 1):
        for token in range(starts[n], starts[n + 1]):
            ends[words[token]] -= 1
            sentences[ends[words[token]]] = n


@kernel
def likely_partners(occurrences: tuple, others: tuple, frequency: ndarray, partners: ndarray) -> None:
    """Fill a row of `partners` for each word, with the other side's words that go with it most.

    `occurrences` has `sentences_by_word`, and where each word starts there.
    """
    (sentences, word_starts), (other_words, starts) = occurrences, others
    together, met = numpy.zeros(len(frequency)), numpy.empty(len(frequency), numpy.int32)
    scores, best = numpy.empty(len(frequency), numpy.float32), numpy.empty(partners.shape[1], numpy.int32)
    for row in range(len(partners)):
        count = 0
        for at in range(word_starts[row], word_starts[row + 1]):
            start, end = starts[sentences[at]], starts[sentences[at] + 1]
            for token in range(start, end):
                other = other_words[token]
                if together[other] == 0:
                    met[count] = other
                    count += 1
                together[other] += 1 / (end - start)
        for k in range(count):
            scores[k] = together[met[k]] * together[met[k]] / frequency[met[k]]
            together[met[k]] = 0
        for k in range(highest(scores, count, best)):
            partners[row, k] = met[best[k]]


@kernel
def _cell(rows: ndarray, targets: ndarray, source: int, target: int) -> int:
    """Where a pair of words is, or would go. Each source word has a small hash table, which is soon in the cache."""
    first, mask = rows[source], rows[source + 1] - rows[source] - 1
    slot = (target * 0x9E3779B1 >> 12) & mask
    while targets[first + slot] != target and targets[first + slot] >= 0:
        slot = (slot + 1) & mask
    return first + slot


@kernel
def place_pairs(pairs: ndarray, rows: ndarray, targets: ndarray, cells: ndarray) -> None:
    """Give each pair of words, written as source << 32 | target, a cell."""
    for n in range(len(pairs)):
        cells[n] = _cell(rows, targets, pairs[n] >> 32, pairs[n] & 0xFFFFFFFF)
        targets[cells[n]] = pairs[n] & 0xFFFFFFFF


@reordering_kernel
def _model_one(emit: ndarray, m: int, null: ndarray) -> None:
    """Turn emission probabilities into posteriors, with a mild pull to the diagonal."""
    for j in range(len(emit)):
        row, total = emit[j], null[j] * numpy.float32(0.1 * m)
        step, offset = numpy.float32(4 / m), numpy.float32(2 / m - 4 * (j + 0.5) / len(emit))
        for i in range(len(row)):
            row[i] /= numpy.float32(0.5) + abs(numpy.float32(i) * step + offset)
            total += row[i]
        for i in range(len(row)):
            row[i] /= total


@reordering_kernel
def _hmm(emit: ndarray, m: int, null: ndarray, classes: ndarray, jumps: ndarray, jump_counts: ndarray) -> None:
    """Turn emission probabilities into posteriors by forward-backward, in time proportional to their number.

    A jump's probability depends on the class of the word emitted. An unaligned word keeps the last position.
    `held` is padded by _LANES on each side, and the start is the position before the first word.
    """
    n, width = emit.shape
    held, arrived = numpy.zeros((n + 1, width + 2 * _LANES), numpy.float32), numpy.zeros((n, width), numpy.float32)
    scale = numpy.zeros(n, numpy.float32)
    held[0, _LANES - 1] = 1
    for j in range(n):
        near, far = jumps[classes[j]], jumps[classes[j], _TAPS] / numpy.float32(m)
        before, after, row, found, total = held[j], held[j + 1], emit[j], arrived[j], null[j]
        for i in range(width):
            value = far
            for d in range(_TAPS):
                value += near[d] * before[i + _LANES + REACH - d]
            found[i] = value * row[i]
            total += value * row[i]
        scale[j] = factor = numpy.float32(1) / total
        stay = null[j] * factor
        after[_LANES - 1] = before[_LANES - 1] * stay + _TINY
        for i in range(width):
            after[i + _LANES] = before[i + _LANES] * stay + found[i] * factor
    later, entering = numpy.ones(width, numpy.float32), numpy.zeros(width + 2 * _LANES, numpy.float32)
    for j in range(n - 1, -1, -1):
        near, far = jumps[classes[j]], jumps[classes[j], _TAPS] / numpy.float32(m)
        before, row, found, factor, total = held[j], emit[j], arrived[j], scale[j], numpy.float32(0)
        for i in range(width):
            entering[i + _LANES] = row[i] * later[i] * factor
            total += row[i] * later[i] * factor
            row[i] = found[i] * later[i] * factor
        stay = null[j] * factor
        for i in range(width):
            value = later[i] * stay + far * total
            for d in range(_TAPS):
                value += near[d] * entering[i + _LANES - REACH + d]
            later[i] = value
        if len(jump_counts):
            jump_counts[classes[j], _TAPS] += numpy.int64(far * total * PARTS)
            for d in range(_TAPS):
                used, leaving = numpy.float32(0), before[_LANES + REACH - d :]
                for i in range(width):
                    used += entering[i + _LANES] * leaving[i]
                jump_counts[classes[j], d] += numpy.int64(used * near[d] * PARTS)


@kernel
def align_pairs(source: tuple, target: tuple, table: tuple, hmm: bool, floor: float, out: tuple) -> int:
    """One pass over some sentence pairs, in both directions. Returns the number of rows that it put in `found`.

    With no `floor`, those are the cells on which the directions agree, and by how many PARTS; classes and jumps
    are counted too. With one, they are the source token, target token and PARTS of each link that is likelier.
    """
    (source_words, source_classes, source_starts), (target_words, target_classes, target_starts) = source, target
    rows, targets, weights, source_scales, target_scales, source_nulls, target_nulls, affinity, jumps = table
    (found, class_counts, jump_counts), count = out, 0
    for n in range(len(source_starts) - 1):
        a, c = source_starts[n], target_starts[n]
        height, width = source_starts[n + 1] - a, target_starts[n + 1] - c
        if height == 0 or width == 0:
            continue
        cells = numpy.empty((height, width), numpy.int32)
        forward = numpy.zeros((width, -(-height // _LANES) * _LANES), numpy.float32)
        backward = numpy.zeros((height, -(-width // _LANES) * _LANES), numpy.float32)
        nulls = numpy.zeros(height + width, numpy.float32)
        for j in range(width):
            nulls[height + j] = target_nulls[target_words[c + j]]
        for i in range(height):
            word, likes = numpy.int64(source_words[a + i]), affinity[source_classes[a + i]]
            nulls[i] = source_nulls[word]
            for j in range(width):
                other = numpy.int64(target_words[c + j])
                cells[i, j] = cell = _cell(rows, targets, word, other)
                weight = weights[cell] * likes[target_classes[c + j]]
                forward[j, i], backward[i, j] = weight * source_scales[word], weight * target_scales[other]
        if hmm:
            _hmm(forward, height, nulls[height:], target_classes[c:], jumps[0], jump_counts[0])
            _hmm(backward, width, nulls, source_classes[a:], jumps[1], jump_counts[1])
        else:
            _model_one(forward, height, nulls[height:])
            _model_one(backward, width, nulls)
        for i in range(height):
            for j in range(width):
                if floor:
                    if forward[j, i] + backward[i, j] > 2 * floor:
                        found[count, 0], found[count, 1] = a + i, c + j
                        found[count, 2] = (forward[j, i] + backward[i, j]) / 2 * PARTS
                        count += 1
                else:
                    agreed = numpy.int32(forward[j, i] * backward[i, j] * numpy.float32(PARTS))
                    agreed *= targets[cells[i, j]] >= 0
                    found[count, 0], found[count, 1] = cells[i, j], agreed
                    class_counts[source_classes[a + i], target_classes[c + j]] += agreed
                    count += agreed > 0
    return count
