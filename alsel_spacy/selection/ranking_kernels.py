"""The loops that gather each token's candidate translations with the evidence for each, and weigh them."""

import numpy
from numpy import ndarray

from ..ml.jit import kernel, reordering_kernel
from ..ml.kernels import highest

_ROOM = 400


@kernel
def describe(memory: tuple, tokens: tuple, hints: tuple, targets: ndarray, layout: tuple, out: tuple) -> None:
    """Fill `out` with candidates (-1 where there are too few) and their features, laid out as `ranker` says.

    `tokens` are (keys, the nearby words' weights, whether each is a verb and a name, its first and end hint).
    `targets` say how often each target word occurs and is a verb or a name.
    """
    # Passed in, because numba's cache would not notice a change in another module's constants.
    LEMMA, NEARBY, TARGET_BITS, TOTALS, CONTEXT, HINTS, WORDS, PRIOR = layout
    (entries, counts, directory, shift, logs), (keys, weights, traits, hint_spans) = memory, tokens
    (hint_targets, hint_sources, hint_strengths), (chosen, features) = hints, out
    mask, zero = numpy.uint64((1 << TARGET_BITS) - 1), numpy.float32(0)
    place, met = numpy.full(len(targets), -1, numpy.int32), numpy.empty(_ROOM, numpy.int32)
    priors, best = numpy.zeros(_ROOM, numpy.float32), numpy.empty(chosen.shape[1], numpy.int32)
    rank = numpy.full(_ROOM, -1, numpy.int32)
    spans, totals = numpy.empty((keys.shape[1], 2), numpy.int32), numpy.zeros(keys.shape[1], numpy.float32)
    for t in range(len(keys)):
        size = 0
        for h in range(hint_spans[t, 0], hint_spans[t, 1]):
            if place[hint_targets[h]] < 0:
                place[hint_targets[h]], met[size] = size, hint_targets[h]
                size += 1
            priors[place[hint_targets[h]]] += 0.15 * hint_strengths[h]
        for k in range(keys.shape[1]):
            key, total = keys[t, k], 0
            start = end = directory[key >> shift]
            # A word's company is only worth looking up if the word itself is known.
            if key != 0 and (k < NEARBY or totals[LEMMA] > 0):
                while entries[start] < key:
                    start += 1
                end = start
                while entries[end] & ~mask == key:
                    total += counts[end]
                    end += 1
            spans[k, 0], spans[k, 1], totals[k] = start, end, total
            scale = numpy.float32((1 if k < NEARBY else weights[t, k - NEARBY] / 4) / (total + 1))
            for e in range(start, end):
                target = numpy.int64(entries[e] & mask)
                if counts[e] and place[target] < 0 and size < _ROOM:
                    place[target], met[size] = size, target
                    size += 1
                if place[target] >= 0:
                    priors[place[target]] += counts[e] * scale
        found, rows = highest(priors, size, best), features[t]
        for n in range(len(best)):
            chosen[t, n] = -1
            for f in range(rows.shape[1]):
                rows[n, f] = zero
        for n in range(found):
            chosen[t, n], rank[best[n]] = met[best[n]], n
        for h in range(hint_spans[t, 0], hint_spans[t, 1]):
            n, f = rank[place[hint_targets[h]]], HINTS + hint_sources[h]
            if n >= 0:
                rows[n, f] = max(rows[n, f], hint_strengths[h])
        for k in range(keys.shape[1]):
            for e in range(spans[k, 0], spans[k, 1]):
                at, count = place[numpy.int64(entries[e] & mask)], counts[e]
                if at < 0 or count == 0 or rank[at] < 0:
                    continue
                n, share = rank[at], count / (totals[k] + 1)
                if k < NEARBY:
                    rows[n, 2 * k], rows[n, 2 * k + 1] = share, count
                else:
                    weight = weights[t, k - NEARBY]
                    rows[n, CONTEXT] += weight * share
                    rows[n, CONTEXT + 1] += weight * count / (rows[n, 2 * LEMMA + 1] + 1)
                    rows[n, CONTEXT + 2] = max(rows[n, CONTEXT + 2], weight * share)
                    rows[n, CONTEXT + 3] += weight * (share - rows[n, 2 * LEMMA])
        for k in range(NEARBY):
            totals[k] = logs[min(int(totals[k]), len(logs) - 1)] / 3
        for n in range(found):
            target = chosen[t, n]
            rows[n, WORDS] = numpy.log1p(targets[target, 0]) / 4
            rows[n, WORDS + 1] = rows[n, 2 * LEMMA + 1] / (targets[target, 0] + 1)
            rows[n, WORDS + 2] = targets[target, 1] if traits[t, 0] else 1 - targets[target, 1]
            rows[n, WORDS + 3] = targets[target, 2] * traits[t, 1]
            rows[n, WORDS + 4], rows[n, WORDS + 5] = traits[t, 0], traits[t, 1]
            rows[n, PRIOR] = numpy.log(priors[best[n]] + numpy.float32(0.02))
            for k in range(NEARBY):
                rows[n, 2 * k + 1], rows[n, TOTALS + k] = logs[int(rows[n, 2 * k + 1])] / 2, totals[k]
        for c in range(size):
            place[met[c]], priors[c], rank[c] = -1, zero, -1


@reordering_kernel
def weigh(features: ndarray, candidates: ndarray, ranker: tuple, probabilities: ndarray) -> None:
    """`Ranker`'s forward pass, a token at a time, so that no result depends on what else is in the batch."""
    first, bias, second = ranker
    for t in range(len(features)):
        total = 1.0
        for n in range(features.shape[1]):
            probabilities[t, n] = 0
            if candidates[t, n] >= 0:
                row = features[t, n]
                score = 1.5 * row[-1] + 1
                for unit in range(0, len(bias), 4):
                    w, x, y, z = first[unit], first[unit + 1], first[unit + 2], first[unit + 3]
                    a, b, c, d = bias[unit], bias[unit + 1], bias[unit + 2], bias[unit + 3]
                    for f in range(len(row)):
                        a, b, c, d = a + row[f] * w[f], b + row[f] * x[f], c + row[f] * y[f], d + row[f] * z[f]
                    score += max(a, 0) * second[unit] + max(b, 0) * second[unit + 1]
                    score += max(c, 0) * second[unit + 2] + max(d, 0) * second[unit + 3]
                probabilities[t, n] = numpy.exp(min(score, 30))
                total += probabilities[t, n]
        for n in range(features.shape[1]):
            probabilities[t, n] /= total
