"""A word aligner: Model 1 and then an HMM, in both directions, trained to agree (Liang and others, 2006)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy
from numpy import ndarray
from spacy.parts_of_speech import IDS

from ..hashing import hash_table
from ..progress import track
from ..state import State
from ..workers import Workers
from . import align_kernels as kernels
from .hints import GLOSS, NAME, OTHER_GLOSS, Hints
from .tokens import Side

MODEL_ONE_PASSES, HMM_PASSES = 2, 5
# The table keeps this many translations of each word of either side.
ROW = 40
# A hint counts as this many links.
HINT_WEIGHTS = {GLOSS: 1.0, OTHER_GLOSS: 0.2, NAME: 1.0}
# Every pair of words counts as SMOOTHING links, and every word as up to RESERVE more than it has, so that a rare
# word does not claim whatever else is left in its sentence. NULL weighs leaving a word unaligned.
SMOOTHING, RESERVE, NULL = 0.005, 40, 0.4
# In a small corpus every word is frequent, and would be explained best by leaving it unaligned.
_UNSEEN_NULLS = 5000
SHARD = 2000

_CLASSES = {name: n for n, name in enumerate(IDS)}


class Links(NamedTuple):
    """Token numbers on each side, in the order of the source, with each link's posterior."""

    source: ndarray
    target: ndarray
    posterior: ndarray


def _count_shard(shared: tuple[tuple, bool], shard: tuple[tuple, tuple]) -> list[ndarray]:
    table, hmm = shared
    counts = _zeros(table)
    kernels.align_pairs(*shard, table, hmm, counts, 1.0)
    return [counts[0], *counts[1], *counts[2:]]


def _link_shard(shared: tuple[tuple, float], shard: tuple[tuple, tuple]) -> tuple[ndarray, ndarray]:
    table, floor = shared
    return kernels.align_pairs(*shard, table, True, _zeros(table), floor)


def _zeros(table: tuple) -> tuple:
    pairs, _, _, _, _, nulls, affinity, jumps = table
    zeros = partial(numpy.zeros_like, dtype="int64")
    return zeros(pairs), tuple(map(zeros, nulls)), zeros(affinity), zeros(jumps)


@dataclass
class Aligner:
    """Expected counts. `words` are the keys of each side, and `pairs` are source number << 32 | target number."""

    words: list[list[str]]
    pairs: ndarray
    counts: ndarray
    unaligned: list[ndarray]
    class_counts: ndarray
    jump_counts: ndarray

    def _encode(self, sides: Sequence[Side], hints: Hints) -> tuple[list[list[str]], list[tuple], ndarray, ndarray]:
        """The vocabulary with the sides' new words, their arrays, and the pairs that hints suggest, with weights."""
        numbers = [{word: n for n, word in enumerate(words)} for words in self.words]
        arrays = [
            (
                side.numbered(lambda kind: kind.key, known),
                side.column(lambda kind: _CLASSES[kind.pos], "int8"),
                side.starts,
            )
            for side, known in zip(sides, numbers, strict=True)
        ]
        hinted: dict[int, float] = {}
        for kind in sides[0].kinds:
            found = [(h.key, h.strength * HINT_WEIGHTS[h.source]) for h in hints(kind._replace(text=kind.lemma))]
            for key, weight in [*found, (kind.key, HINT_WEIGHTS[NAME])]:
                if key in numbers[1]:
                    pair = numbers[0][kind.key] << 32 | numbers[1][key]
                    hinted[pair] = max(weight, hinted.get(pair, 0))
        pairs, weights = numpy.array(list(hinted), "int64"), numpy.array(list(hinted.values()), "float32")
        return [list(known) for known in numbers], arrays, pairs, weights

    def _table(self, words: list[list[str]], pairs: ndarray, slots: ndarray, prior: ndarray) -> tuple:
        """The probabilities that the counts give, as the kernel takes them. `pairs` starts with `self.pairs`."""
        weights = prior.copy()
        weights[: len(self.counts)] += self.counts
        scales, nulls = [], []
        reserve = min(RESERVE, float(self.counts.sum()) ** 0.5 / 10 + 0.5)
        for side, ids in enumerate((self.pairs >> 32, self.pairs & 0xFFFFFFFF)):
            size = len(words[side])
            unaligned = numpy.pad(self.unaligned[side].clip(0), (0, size - len(self.unaligned[side])))
            scales.append(1 / (numpy.bincount(ids, self.counts, size) + reserve))
            nulls.append(NULL * (unaligned + 0.1) / (unaligned.sum() + _UNSEEN_NULLS))
        classes = self.class_counts + 1
        expected = classes.sum(axis=1, keepdims=True) * classes.sum(axis=0) / classes.sum()
        affinity = ((classes + 10) / (expected + 10)) ** 0.25
        jumps = self.jump_counts + 20 * _first_jumps(self.jump_counts.shape[-1])
        jumps /= jumps.sum(axis=2, keepdims=True)
        return pairs, slots, weights, SMOOTHING, tuple(scales), tuple(nulls), affinity, jumps

    @classmethod
    def train(cls, sides: Sequence[Side], hints: Hints, workers: Workers) -> "Aligner":
        classes = len(_CLASSES)
        none = numpy.zeros(0)
        self = cls([[], []], none, none, [], numpy.zeros((classes, classes)), numpy.zeros((2, classes, kernels.JUMPS)))
        self.words, arrays, hinted, weights = self._encode(sides, hints)
        (source, _, source_starts), (target, _, target_starts) = arrays
        forward = kernels.likely_pairs(source, source_starts, target, target_starts, ROW)
        backward = kernels.likely_pairs(target, target_starts, source, source_starts, ROW)
        self.pairs = numpy.unique(numpy.concatenate([forward, (backward & 0xFFFFFFFF) << 32 | backward >> 32, hinted]))
        prior = numpy.zeros(len(self.pairs), "float32")
        prior[numpy.searchsorted(self.pairs, hinted)] = weights
        self.counts = numpy.full(len(self.pairs), 0.05, "float32")
        self.unaligned = [numpy.bincount(words).astype("float32") for words in (source, target)]
        slots, shards = hash_table(self.pairs), list(_shards(arrays))
        for hmm in track([False] * MODEL_ONE_PASSES + [True] * HMM_PASSES, "Aligning words"):
            sums: list[Any] = [0] * 5
            for counted in workers.threads(
                _count_shard, (self._table(self.words, self.pairs, slots, prior), hmm), shards
            ):
                sums = [total + part for total, part in zip(sums, counted, strict=True)]
            self.counts, *self.unaligned, self.class_counts, self.jump_counts = (
                (total / kernels.PARTS).astype("float32") for total in sums
            )
        kept = self.counts > 0.01
        self.pairs, self.counts = self.pairs[kept], self.counts[kept]
        return self

    def align(self, sides: Sequence[Side], hints: Hints, workers: Workers, floor: float = 0.02) -> Links:
        """Every link with a posterior over `floor`. New words are aligned by hints, classes and position."""
        words, arrays, hinted, weights = self._encode(sides, hints)
        places = numpy.searchsorted(self.pairs, hinted)
        known = numpy.append(self.pairs, -1)[places] == hinted
        pairs = numpy.concatenate([self.pairs, hinted[~known]])
        prior = numpy.concatenate([numpy.zeros(len(self.pairs), "float32"), weights[~known]])
        prior[places[known]] = weights[known]
        found = list(
            workers.threads(_link_shard, (self._table(words, pairs, hash_table(pairs), prior), floor), _shards(arrays))
        )
        firsts = numpy.column_stack([side.starts[:-1:SHARD] for side in sides])
        links = numpy.concatenate([part + first for (part, _), first in zip(found, firsts, strict=True)])
        return Links(links[:, 0], links[:, 1], numpy.concatenate([posteriors for _, posteriors in found]))

    def state(self) -> State:
        return vars(self)


def _first_jumps(size: int) -> ndarray:
    """Before any evidence, the next word is the likeliest, and a fifth of jumps are long."""
    near = 0.6 ** numpy.abs(numpy.arange(size - 1) - size // 2)
    return numpy.append(0.8 * near / near.sum(), 0.2)


def _shards(arrays: Sequence[tuple]) -> Iterator[tuple]:
    def part(words: ndarray, classes: ndarray, starts: ndarray) -> tuple:
        return words[starts[0] : starts[-1]], classes[starts[0] : starts[-1]], starts - starts[0]

    for n in range(0, len(arrays[0][2]) - 1, SHARD):
        yield tuple(part(words, classes, starts[n : n + SHARD + 1]) for words, classes, starts in arrays)
