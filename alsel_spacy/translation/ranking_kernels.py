"""The loop that gathers each token's candidate translations, and the evidence for each."""

import numpy
from numpy import ndarray

from ..jit import kernel


@kernel
def describe(
    memory: tuple, keys: ndarray, weights: ndarray, hints: tuple, traits: ndarray, targets: ndarray, layout: tuple
) -> tuple:
    """Candidates (-1 where there are too few) and their features, laid out as `ranker` says.

    `weights` are those of the nearby words; `hints` are (first, last, target, source, strength); `traits` say
    whether each token is a verb and a name, and `targets` how often each target word occurs and is either.
    """
    # Passed in, because numba's cache would not notice a change in another module's constants.
    LEMMA, NEARBY, TARGET_BITS, CANDIDATES, TOTALS, CONTEXT, HINTS, WORDS, PRIOR, FEATURES = layout
    entries, counts = memory
    first_hint, last_hint, hint_targets, hint_sources, hint_strengths = hints
    chosen = numpy.full((len(keys), CANDIDATES), -1, numpy.int32)
    features = numpy.zeros((len(keys), CANDIDATES, FEATURES), numpy.float32)
    mask, room = numpy.uint64((1 << TARGET_BITS) - 1), 400
    place, met = numpy.full(len(targets), -1), numpy.empty(room, numpy.int64)
    rows, totals = numpy.zeros((room, FEATURES), numpy.float32), numpy.zeros(keys.shape[1])
    for t in range(len(keys)):
        size = 0
        for h in range(first_hint[t], min(last_hint[t], first_hint[t] + room // 4)):
            if place[hint_targets[h]] < 0:
                place[hint_targets[h]], met[size] = size, hint_targets[h]
                size += 1
            row = rows[place[hint_targets[h]]]
            row[HINTS + hint_sources[h]] = max(row[HINTS + hint_sources[h]], hint_strengths[h])
            row[PRIOR] += 0.15 * hint_strengths[h]
        for k in range(keys.shape[1]):
            totals[k] = 0
            # A word's company is only worth looking up if the word itself is known.
            if keys[t, k] == 0 or (k >= NEARBY and totals[LEMMA] == 0):
                continue
            start = end = numpy.searchsorted(entries, keys[t, k])
            while end < len(entries) and entries[end] & ~mask == keys[t, k]:
                totals[k] += counts[end]
                end += 1
            for e in range(start, end):
                target, count = numpy.int64(entries[e] & mask), counts[e]
                if count == 0 or (place[target] < 0 and size == room):
                    continue
                if place[target] < 0:
                    place[target], met[size] = size, target
                    size += 1
                row, share = rows[place[target]], count / (totals[k] + 1)
                if k < NEARBY:
                    row[2 * k], row[2 * k + 1] = share, count
                    row[PRIOR] += share
                else:
                    weight = weights[t, k - NEARBY]
                    row[CONTEXT] += weight * share
                    row[CONTEXT + 1] += weight * count / (row[2 * LEMMA + 1] + 1)
                    row[CONTEXT + 2] = max(row[CONTEXT + 2], weight * share)
                    row[CONTEXT + 3] += weight * (share - row[2 * LEMMA])
                    row[PRIOR] += weight * share / 4
        for n, c in enumerate(numpy.argsort(-rows[:size, PRIOR], kind="mergesort")[:CANDIDATES]):
            out, target = features[t, n], targets[met[c]]
            chosen[t, n] = met[c]
            out[:] = rows[c]
            out[WORDS] = numpy.log1p(target[0]) / 4
            out[WORDS + 1] = out[2 * LEMMA + 1] / (target[0] + 1)
            out[WORDS + 2] = target[1] if traits[t, 0] else 1 - target[1]
            out[WORDS + 3] = target[2] * traits[t, 1]
            out[WORDS + 4], out[WORDS + 5] = traits[t, 0], traits[t, 1]
            out[PRIOR] = numpy.log(out[PRIOR] + 0.02)
            for k in range(NEARBY):
                out[2 * k + 1] = numpy.log1p(out[2 * k + 1]) / 2
                out[TOTALS + k] = numpy.log1p(totals[k]) / 3
        for c in range(size):
            place[met[c]] = -1
            rows[c] = 0
    return chosen, features
