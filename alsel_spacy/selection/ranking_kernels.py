"""The loops that find each token's candidate translations, and the features of each.

For each token, `gather` pools every target word that a hint or a key suggests, and `shortlist`
keeps the likeliest as candidates. `count` then writes the features that come from link counts, and
`describe` those that come from hints and from the two words themselves.
"""

from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.jit import kernel
from ..ml.kernels import highest
from ..ml.prefetching import prefetch
from . import columns
from .columns import KEY_COUNT, LEMMA, LOG_COUNT, LOG_TOTAL, NEARBY, SHARE
from .link_counts import KEY_MASK, MAX_COUNT, NO_KEY, TARGET_MASK, LinkCounts

MAX_CANDIDATES = 10
ABSENT = -1

_POOL_SIZE = 400
# Of the processor's cache.
_CELLS_IN_A_LINE = 8
# What a hint and a nearby word add to a prior, where any other key adds up to 1.
_HINT_WEIGHT = 0.15
_NEARBY_WEIGHT = 0.25
GENERAL_WEIGHT = 2.0
_LEAST_GENERAL = 0.005
PRIOR_SMOOTHING = numpy.float32(0.02)
_LOG1P = numpy.log1p(numpy.arange(MAX_COUNT + 1, dtype="float32"))


class TokenArrays(NamedTuple):
    """A row for each token. Its hints are those from `hint_starts` to `hint_ends`.

    The general lexicon's candidates are padded with ABSENT.
    """

    keys: ndarray
    nearby_weights: ndarray
    is_verb: ndarray
    is_name: ndarray
    hint_starts: ndarray
    hint_ends: ndarray
    general_targets: ndarray
    general_probabilities: ndarray


class HintArrays(NamedTuple):
    """The hints of all of a text's types, end to end."""

    targets: ndarray
    sources: ndarray
    strengths: ndarray


class Shortlists(NamedTuple):
    """For each token, its candidates' target numbers, padded with ABSENT, and their features."""

    targets: ndarray
    features: ndarray

    @classmethod
    def empty(cls, token_count: int) -> "Shortlists":
        shape = (token_count, MAX_CANDIDATES)
        return cls(numpy.full(shape, ABSENT, "int32"), numpy.zeros((*shape, columns.FEATURE_COUNT), "float32"))


class _Pool(NamedTuple):
    """The target words suggested for one token, each in a slot. It is emptied for the next token."""

    slot_of_target: ndarray
    # By slot. A rank is a place on the shortlist.
    targets: ndarray
    priors: ndarray
    ranks: ndarray
    # By rank.
    best_slots: ndarray
    lemma_counts: ndarray
    # By key: the range of its cells, and the sum of their counts.
    cell_starts: ndarray
    cell_ends: ndarray
    totals: ndarray


@kernel
def gather(token: int, tokens: TokenArrays, hints: HintArrays, links: LinkCounts, pool: _Pool) -> int:
    """Pool the token's target words, each with a rough score as its prior, and return how many."""
    size = 0
    for hint in range(tokens.hint_starts[token], tokens.hint_ends[token]):
        target = hints.targets[hint]
        if pool.slot_of_target[target] == ABSENT:
            pool.slot_of_target[target] = size
            pool.targets[size] = target
            size += 1
        pool.priors[pool.slot_of_target[target]] += _HINT_WEIGHT * hints.strengths[hint]

    for rank in range(tokens.general_targets.shape[1]):
        target = tokens.general_targets[token, rank]
        if target == ABSENT:
            continue
        if pool.slot_of_target[target] == ABSENT:
            pool.slot_of_target[target] = size
            pool.targets[size] = target
            size += 1
        pool.priors[pool.slot_of_target[target]] += GENERAL_WEIGHT * tokens.general_probabilities[token, rank]

    cells = links.cells_and_sentinel
    for column in range(KEY_COUNT):
        key = tokens.keys[token, column]
        is_nearby = column >= NEARBY
        start = 0
        end = 0
        total = 0
        # A nearby key includes the lemma, so it cannot be known if the lemma is not.
        if key != NO_KEY and (not is_nearby or pool.totals[LEMMA] > 0):
            start = links.bucket_starts[key >> links.shift]
            while cells[start] < key:
                start += 1
            end = start
            while cells[end] & KEY_MASK == key:
                total += links.counts[end]
                end += 1
        pool.cell_starts[column] = start
        pool.cell_ends[column] = end
        pool.totals[column] = total

        weight = tokens.nearby_weights[token, column - NEARBY] * _NEARBY_WEIGHT if is_nearby else 1
        prior_per_link = numpy.float32(weight / (total + 1))
        for cell in range(start, end):
            target = numpy.int64(cells[cell] & TARGET_MASK)
            if pool.slot_of_target[target] == ABSENT:
                if links.counts[cell] == 0 or size == _POOL_SIZE:
                    continue
                pool.slot_of_target[target] = size
                pool.targets[size] = target
                size += 1
            pool.priors[pool.slot_of_target[target]] += links.counts[cell] * prior_per_link
    return size


@kernel
def shortlist(pool: _Pool, size: int, candidates: ndarray) -> int:
    """Fill `candidates` with the target words of the highest priors, and return how many."""
    length = highest(pool.priors, size, pool.best_slots)
    for rank in range(length):
        slot = pool.best_slots[rank]
        candidates[rank] = pool.targets[slot]
        pool.ranks[slot] = rank
        pool.lemma_counts[rank] = 0
    return length


@kernel
def count(links: LinkCounts, pool: _Pool, length: int, nearby_weights: ndarray, log1p: ndarray, rows: ndarray) -> None:
    """Write how often each candidate was linked to each of the token's keys."""
    for column in range(NEARBY):
        log_total = log1p[min(int(pool.totals[column]), MAX_COUNT)] / columns.TOTAL_SCALE
        for rank in range(length):
            rows[rank, LOG_TOTAL[column]] = log_total

    for column in range(KEY_COUNT):
        for cell in range(pool.cell_starts[column], pool.cell_ends[column]):
            target = numpy.int64(links.cells_and_sentinel[cell] & TARGET_MASK)
            slot = pool.slot_of_target[target]
            link_count = links.counts[cell]
            if slot == ABSENT or link_count == 0 or pool.ranks[slot] == ABSENT:
                continue
            rank = pool.ranks[slot]
            share = link_count / (pool.totals[column] + 1)
            if column == LEMMA:
                pool.lemma_counts[rank] = link_count
            if column < NEARBY:
                rows[rank, SHARE[column]] = share
                rows[rank, LOG_COUNT[column]] = log1p[link_count] / columns.COUNT_SCALE
            else:
                weight = nearby_weights[column - NEARBY]
                best_share = rows[rank, columns.NEARBY_BEST_SHARE]
                rows[rank, columns.NEARBY_SHARE] += weight * share
                rows[rank, columns.NEARBY_COUNT] += weight * link_count / (pool.lemma_counts[rank] + 1)
                rows[rank, columns.NEARBY_BEST_SHARE] = max(best_share, weight * share)
                rows[rank, columns.NEARBY_GAIN] += weight * (share - rows[rank, SHARE[LEMMA]])


@kernel
def describe(
    token: int, tokens: TokenArrays, hints: HintArrays, statistics: ndarray, pool: _Pool, length: int, rows: ndarray
) -> None:
    """Write each candidate's hints, its frequency, how it suits the token, and its prior."""
    for hint in range(tokens.hint_starts[token], tokens.hint_ends[token]):
        rank = pool.ranks[pool.slot_of_target[hints.targets[hint]]]
        if rank != ABSENT:
            column = columns.HINTS[hints.sources[hint]]
            rows[rank, column] = max(rows[rank, column], hints.strengths[hint])

    general_best = 0.0
    for place in range(tokens.general_targets.shape[1]):
        target = tokens.general_targets[token, place]
        if target == ABSENT:
            continue
        probability = tokens.general_probabilities[token, place]
        general_best = max(general_best, probability)
        rank = pool.ranks[pool.slot_of_target[target]]
        if rank != ABSENT:
            rows[rank, columns.GENERAL] = probability
            rows[rank, columns.LOG_GENERAL] = numpy.log1p(probability / _LEAST_GENERAL) / columns.FREQUENCY_SCALE

    is_verb = tokens.is_verb[token]
    is_name = tokens.is_name[token]
    for rank in range(length):
        slot = pool.best_slots[rank]
        target = pool.targets[slot]
        frequency = statistics[target, columns.FREQUENCY]
        verb_share = statistics[target, columns.VERB_SHARE]
        rows[rank, columns.LOG_FREQUENCY] = numpy.log1p(frequency) / columns.FREQUENCY_SCALE
        rows[rank, columns.REVERSE_SHARE] = pool.lemma_counts[rank] / (frequency + 1)
        rows[rank, columns.VERB_MATCH] = verb_share if is_verb else 1 - verb_share
        rows[rank, columns.NAME_MATCH] = statistics[target, columns.NAME_SHARE] if is_name else 0
        rows[rank, columns.GENERAL_BEST] = general_best
        rows[rank, columns.IS_VERB] = is_verb
        rows[rank, columns.IS_NAME] = is_name
        rows[rank, columns.LOG_PRIOR] = numpy.log(pool.priors[slot] + PRIOR_SMOOTHING)


@kernel
def _look_ahead(token: int, keys: ndarray, links: LinkCounts) -> None:
    """Ask for the next token's cells, and for the buckets of the one after it."""
    for key in keys[min(token + 2, len(keys) - 1)]:
        prefetch(links.bucket_starts, key >> links.shift)
    for key in keys[min(token + 1, len(keys) - 1)]:
        start = links.bucket_starts[key >> links.shift]
        prefetch(links.cells_and_sentinel, start)
        prefetch(links.cells_and_sentinel, start + _CELLS_IN_A_LINE)
        prefetch(links.counts, start)


@kernel
def _fill_shortlists(
    tokens: TokenArrays,
    hints: HintArrays,
    links: LinkCounts,
    statistics: ndarray,
    log1p: ndarray,
    pool: _Pool,
    shortlists: Shortlists,
) -> None:
    for token in range(len(tokens.keys)):
        _look_ahead(token, tokens.keys, links)
        rows = shortlists.features[token]
        size = gather(token, tokens, hints, links, pool)
        length = shortlist(pool, size, shortlists.targets[token])
        count(links, pool, length, tokens.nearby_weights[token], log1p, rows)
        describe(token, tokens, hints, statistics, pool, length, rows)
        for slot in range(size):
            pool.slot_of_target[pool.targets[slot]] = ABSENT
            pool.priors[slot] = 0
            pool.ranks[slot] = ABSENT


def make_shortlists(tokens: TokenArrays, hints: HintArrays, links: LinkCounts, statistics: ndarray) -> Shortlists:
    """Each token's candidates and their features. `statistics` has a row for each target word."""
    pool = _Pool(
        slot_of_target=numpy.full(len(statistics), ABSENT, "int32"),
        targets=numpy.empty(_POOL_SIZE, "int32"),
        priors=numpy.zeros(_POOL_SIZE, "float32"),
        ranks=numpy.full(_POOL_SIZE, ABSENT, "int32"),
        best_slots=numpy.empty(MAX_CANDIDATES, "int32"),
        lemma_counts=numpy.empty(MAX_CANDIDATES, "float32"),
        cell_starts=numpy.empty(KEY_COUNT, "int32"),
        cell_ends=numpy.empty(KEY_COUNT, "int32"),
        totals=numpy.empty(KEY_COUNT, "float32"),
    )
    shortlists = Shortlists.empty(len(tokens.keys))
    _fill_shortlists(tokens, hints, links, statistics, _LOG1P, pool, shortlists)
    return shortlists
