"""The aligner's loops. A side is (words, classes, sentence starts); a pair of words is one integer."""

import numpy
from numpy import ndarray

from ..hashing import slot_of
from ..jit import kernel

# Jumps of up to this many words have their own probability, and all longer ones share the last.
REACH = 7
JUMPS = 2 * REACH + 2
# Counts are whole numbers of these parts, so their sum does not depend on how the work was shared out.
PARTS = 1 << 20


@kernel
def likely_pairs(words: ndarray, starts: ndarray, others: ndarray, other_starts: ndarray, keep: int) -> ndarray:
    """For each word, the `keep` words of the other side that go with it most, as word << 32 | other."""
    size, frequency = words.max() + 1, numpy.bincount(others)
    ends = numpy.cumsum(numpy.bincount(words))
    sentences, filled = numpy.empty(len(words), numpy.int32), ends.copy()
    for n in range(len(starts) - 1):
        for word in words[starts[n] : starts[n + 1]]:
            filled[word] -= 1
            sentences[filled[word]] = n
    together, met = numpy.zeros(len(frequency)), numpy.empty(len(frequency), numpy.int64)
    pairs, found = numpy.empty(size * keep, numpy.int64), 0
    for word in range(size):
        count = 0
        for n in sentences[filled[word] : ends[word]]:
            for other in others[other_starts[n] : other_starts[n + 1]]:
                if together[other] == 0:
                    met[count] = other
                    count += 1
                together[other] += 1 / (other_starts[n + 1] - other_starts[n])
        scores = numpy.empty(count)
        for k in range(count):
            scores[k] = -(together[met[k]] ** 2) / frequency[met[k]]
            together[met[k]] = 0
        for k in numpy.argsort(scores, kind="mergesort")[:keep]:
            pairs[found] = word << 32 | met[k]
            found += 1
    return pairs[:found]


@kernel
def _cells(source: ndarray, target: ndarray, pairs: ndarray, slots: ndarray) -> ndarray:
    cells = numpy.empty((len(source), len(target)), numpy.int32)
    for i in range(len(source)):
        for j in range(len(target)):
            cells[i, j] = slots[slot_of(pairs, slots, numpy.int64(source[i]) << 32 | target[j])]
    return cells


@kernel
def _model_one(emit: ndarray, null: ndarray) -> None:
    """Turn emission probabilities into posteriors, with a mild pull to the diagonal."""
    n, m = emit.shape
    for j in range(n):
        total = null[j] * 0.1 * m
        for i in range(m):
            emit[j, i] /= 0.5 + 4 * abs((i + 0.5) / m - (j + 0.5) / n)
            total += emit[j, i]
        for i in range(m):
            emit[j, i] /= total


@kernel
def _hmm(emit: ndarray, null: ndarray, classes: ndarray, jumps: ndarray, jump_counts: ndarray) -> None:
    """Turn emission probabilities into posteriors by forward-backward, in time proportional to their number.

    A jump's probability depends on the class of the word emitted. An unaligned word keeps the last position.
    Rows are padded by REACH, and the start is the position before the first word.
    """
    n, m = emit.shape
    width = m + 2 * REACH
    held, leaving = numpy.zeros((n + 1, width)), numpy.zeros((n, width))
    arrived, scale = numpy.zeros((n, m)), numpy.empty(n)
    held[0, REACH - 1] = 1
    for j in range(n):
        near, far = jumps[classes[j]], jumps[classes[j], -1] / m
        total = 0.0
        for k in range(width):
            leaving[j, k] = held[j, k]
            total += held[j, k]
        for i in range(m):
            arrived[j, i] = far * total
        for d in range(2 * REACH + 1):
            for i in range(m):
                arrived[j, i] += near[d] * leaving[j, i + 2 * REACH - d]
        total = null[j]
        for i in range(m):
            arrived[j, i] *= emit[j, i]
            total += arrived[j, i]
        scale[j] = 1 / total
        for k in range(width):
            held[j + 1, k] = held[j, k] * null[j] * scale[j]
        for i in range(m):
            held[j + 1, i + REACH] += arrived[j, i] * scale[j]
    after, before, entering = numpy.ones(width), numpy.empty(width), numpy.empty(m)
    for j in range(n - 1, -1, -1):
        near, far = jumps[classes[j]], jumps[classes[j], -1] / m
        total = 0.0
        for i in range(m):
            entering[i] = emit[j, i] * after[i + REACH] * scale[j]
            total += entering[i]
            emit[j, i] = arrived[j, i] * after[i + REACH] * scale[j]
        jump_counts[classes[j], -1] += numpy.int64(far * total * PARTS)
        for k in range(width):
            before[k] = after[k] * null[j] * scale[j] + far * total
        for d in range(2 * REACH + 1):
            used = 0.0
            for i in range(m):
                before[i + 2 * REACH - d] += near[d] * entering[i]
                used += entering[i] * leaving[j, i + 2 * REACH - d]
            jump_counts[classes[j], d] += numpy.int64(used * near[d] * PARTS)
        after, before = before, after


@kernel
def align_pairs(source: tuple, target: tuple, table: tuple, hmm: bool, counts: tuple, floor: float) -> tuple:
    """One pass over some sentence pairs, in both directions.

    The directions' agreement on each link is added to `counts`. The links whose mean posterior is over
    `floor` are returned, as token numbers and posteriors.
    """
    (source_words, source_classes, source_starts), (target_words, target_classes, target_starts) = source, target
    pairs, slots, weights, smoothing, scales, nulls, affinity, jumps = table
    pair_counts, null_counts, class_counts, jump_counts = counts
    room = int((source_starts[-1] - source_starts[0] + target_starts[-1] - target_starts[0]) / 2 / floor) + 1
    links, posteriors, found = numpy.empty((room, 2), numpy.int64), numpy.empty(room, numpy.float32), 0
    for n in range(len(source_starts) - 1):
        a, b, c, d = source_starts[n], source_starts[n + 1], target_starts[n], target_starts[n + 1]
        if a == b or c == d:
            continue
        cells = _cells(source_words[a:b], target_words[c:d], pairs, slots)
        forward, backward = numpy.empty((d - c, b - a)), numpy.empty((b - a, d - c))
        for i in range(b - a):
            for j in range(d - c):
                weight = smoothing + (weights[cells[i, j]] if cells[i, j] >= 0 else 0)
                weight *= affinity[source_classes[a + i], target_classes[c + j]]
                forward[j, i] = weight * scales[0][source_words[a + i]]
                backward[i, j] = weight * scales[1][target_words[c + j]]
        if hmm:
            _hmm(forward, nulls[1][target_words[c:d]], target_classes[c:d], jumps[0], jump_counts[0])
            _hmm(backward, nulls[0][source_words[a:b]], source_classes[a:b], jumps[1], jump_counts[1])
        else:
            _model_one(forward, nulls[1][target_words[c:d]])
            _model_one(backward, nulls[0][source_words[a:b]])
        for j in range(d - c):
            null_counts[1][target_words[c + j]] += PARTS
        for i in range(b - a):
            null_counts[0][source_words[a + i]] += PARTS
            for j in range(d - c):
                agreed = numpy.int64(forward[j, i] * backward[i, j] * PARTS)
                if agreed and cells[i, j] >= 0:
                    pair_counts[cells[i, j]] += agreed
                    class_counts[source_classes[a + i], target_classes[c + j]] += agreed
                    null_counts[0][source_words[a + i]] -= agreed
                    null_counts[1][target_words[c + j]] -= agreed
                if forward[j, i] + backward[i, j] > 2 * floor:
                    links[found, 0], links[found, 1] = a + i, c + j
                    posteriors[found] = (forward[j, i] + backward[i, j]) / 2
                    found += 1
    return links[:found].copy(), posteriors[:found].copy()
