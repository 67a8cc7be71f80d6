"""A word aligner: Model 1 and then an HMM, in both directions, trained to agree (Liang and others, 2006)."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.parts_of_speech import IDS

from ..bitext.encoding import EncodedText, TokenType
from ..util.counting import counts_of
from ..util.progress import track
from ..util.state import State
from ..util.storage import GrowingArray
from ..util.workers import Workers
from . import kernels
from .hints import GLOSS, NAME, OTHER_GLOSS, Hints

MODEL_ONE_PASSES, HMM_PASSES = 2, 5
# The table keeps this many translations of each word of either side.
ROW = 40
# A pair of words with fewer links than this leaves the table.
FADED = 1e-4
# A hint counts as this many links.
HINT_WEIGHTS = {GLOSS: 1.0, OTHER_GLOSS: 0.2, NAME: 1.0}
# Every pair of words counts as SMOOTHING links, and every word as up to RESERVE more than it has, so that a rare
# word does not claim whatever else is left in its sentence. NULL weighs leaving a word unaligned.
SMOOTHING, RESERVE, NULL = 0.005, 40, 0.4
# In a small corpus every word is frequent, and would be explained best by leaving it unaligned.
_UNSEEN_NULLS = 5000
# A shard has about this many pairs of tokens.
SHARD = 1_000_000

_CLASSES = {name: n for n, name in enumerate(IDS)}


class Links(NamedTuple):
    """Token numbers on each side, in the order of the source, with each link's posterior."""

    source: ndarray
    target: ndarray
    posterior: ndarray


def _align_shard(shared: tuple[tuple, bool, float], shard: tuple[tuple, tuple]) -> tuple[ndarray, ndarray, ndarray]:
    """With a floor, the links that are likelier. With none, the counts that training needs."""
    (table, hmm, floor), (source, target) = shared, (numpy.diff(starts) for _, _, starts in shard)
    room = (int((source + target).sum() / 2 / floor) + 1, 3) if floor else (source @ target + 1, 2)
    found, classes = numpy.empty(room, "int32"), numpy.zeros((len(_CLASSES),) * 2, "int64")
    jumps = numpy.zeros((2, 0 if floor else len(_CLASSES), kernels.JUMPS), "int64")
    count = kernels.align_pairs(*shard, table, hmm, floor, (found, classes, jumps))
    return found[:count].copy(), classes, jumps


class _Cells:
    """A place for each of some pairs of words, in a row for each source word that is at most half full."""

    def __init__(self, pairs: ndarray, words: int) -> None:
        sizes = 2 ** numpy.frexp(2 * numpy.bincount(pairs >> 32, minlength=words))[1].astype("int64")
        self.rows = numpy.concatenate([[0], sizes.cumsum()])
        self.targets, self.of_pair = numpy.full(self.rows[-1], -1, "int32"), numpy.empty(len(pairs), "int32")
        kernels.place_pairs(pairs, self.rows, self.targets, self.of_pair)


def _likely_pairs(side: tuple, other: tuple) -> tuple[ndarray, ndarray]:
    """Each word of a side, beside each of the ROW words of the other that go with it most."""
    (words, _, starts), (others, _, other_starts) = side, other
    word_starts = numpy.concatenate([[0], counts_of(words).cumsum()])
    sentences, partners = numpy.empty(len(words), "int32"), numpy.full((len(word_starts) - 1, ROW), -1, "int32")
    kernels.sentences_by_word(words, starts, word_starts[1:].copy(), sentences)
    kernels.likely_partners((sentences, word_starts), (others, other_starts), counts_of(others), partners)
    return numpy.nonzero(partners >= 0)[0], partners[partners >= 0].astype("int64")


@dataclass
class Aligner:
    """Expected counts. `words` are the keys of each side, and `pairs` are source number << 32 | target number."""

    words: list[list[str]]
    pairs: ndarray
    counts: ndarray
    unaligned: list[ndarray]
    class_counts: ndarray
    jump_counts: ndarray

    def _encode(
        self, sides: Sequence[EncodedText], hints: Hints
    ) -> tuple[list[list[str]], list[tuple], ndarray, ndarray]:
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
        for kind in {TokenType(k.lemma, k.lemma, k.key, k.pos, k.root, "", k.content): 0 for k in sides[0].types}:
            found = [(h.key, h.strength * HINT_WEIGHTS[h.source]) for h in hints(kind)]
            for key, weight in [*found, (kind.key, HINT_WEIGHTS[NAME])]:
                if key in numbers[1]:
                    pair = numbers[0][kind.key] << 32 | numbers[1][key]
                    hinted[pair] = max(weight, hinted.get(pair, 0))
        pairs, weights = numpy.array(list(hinted), "int64"), numpy.array(list(hinted.values()), "float32")
        return [list(known) for known in numbers], arrays, pairs, weights

    def _table(self, words: list[list[str]], cells: _Cells, prior: ndarray) -> tuple:
        """The probabilities that the counts give, as the kernel takes them. The cells start with `self.pairs`."""
        weights = numpy.full(len(cells.targets), SMOOTHING, "float32")
        weights[cells.of_pair] += prior + numpy.pad(self.counts, (0, len(prior) - len(self.counts)))
        scales, nulls = [], []
        reserve = min(RESERVE, float(self.counts.sum()) ** 0.5 / 10 + 0.5)
        for side, linked in enumerate(self._linked([*map(len, words)])):
            unaligned = numpy.pad(self.unaligned[side].clip(0), (0, len(linked) - len(self.unaligned[side])))
            scales.append(1 / (linked + reserve))
            nulls.append(NULL * (unaligned + 0.1) / (unaligned.sum() + _UNSEEN_NULLS))
        classes = self.class_counts + 1
        expected = classes.sum(axis=1, keepdims=True) * classes.sum(axis=0) / classes.sum()
        affinity = ((classes + 10) / (expected + 10)) ** 0.25
        jumps = self.jump_counts + 20 * _first_jumps(self.jump_counts.shape[-1])
        jumps /= jumps.sum(axis=2, keepdims=True)
        return cells.rows, cells.targets, weights, *(x.astype("float32") for x in (*scales, *nulls, affinity, jumps))

    def _linked(self, sizes: list[int]) -> list[ndarray]:
        """The links of each word of each side."""
        words = self.pairs >> 32, self.pairs & 0xFFFFFFFF
        return [numpy.bincount(ids, self.counts, size) for ids, size in zip(words, sizes, strict=True)]

    @classmethod
    def train(cls, sides: Sequence[EncodedText], hints: Hints, workers: Workers) -> "Aligner":
        classes = len(_CLASSES)
        none = numpy.zeros(0)
        self = cls([[], []], none, none, [], numpy.zeros((classes, classes)), numpy.zeros((2, classes, kernels.JUMPS)))
        self.words, arrays, hinted, weights = self._encode(sides, hints)
        with ThreadPoolExecutor(workers.jobs) as pool:
            (a, b), (d, c) = pool.map(_likely_pairs, arrays, arrays[::-1])
        pairs = numpy.sort(numpy.concatenate([a << 32 | b, c << 32 | d, hinted]))
        self.pairs = pairs[numpy.diff(pairs, prepend=-1) > 0]
        del a, b, c, d, pairs
        prior = numpy.zeros(len(self.pairs), "float32")
        prior[numpy.searchsorted(self.pairs, hinted)] = weights
        self.counts = numpy.full(len(self.pairs), 0.05, "float32")
        self.unaligned = frequencies = [counts_of(words).astype("float32") for words, _, _ in arrays]
        shards = [shard for _, shard in _shards(arrays)]
        for hmm in track([False] * MODEL_ONE_PASSES + [True] * HMM_PASSES, "Aligning words"):
            cells = _Cells(self.pairs, len(self.words[0]))
            sums = [numpy.zeros(x.shape, "int64") for x in (cells.targets, self.class_counts, self.jump_counts)]
            table = self._table(self.words, cells, prior)
            for agreed, class_counts, jump_counts in workers.threads(_align_shard, (table, hmm, 0.0), shards):
                numpy.add.at(sums[0], agreed[:, 0], agreed[:, 1].astype("int64"))
                sums[1] += class_counts
                sums[2] += jump_counts
            self.counts, self.class_counts, self.jump_counts = (
                (total / kernels.PARTS).astype("float32") for total in (sums[0][cells.of_pair], *sums[1:])
            )
            linked = self._linked([*map(len, frequencies)])
            self.unaligned = [(n - m).astype("float32") for n, m in zip(frequencies, linked, strict=True)]
            kept = (self.counts > FADED) | (prior > 0)
            self.pairs, self.counts, prior = self.pairs[kept], self.counts[kept], prior[kept]
        kept = self.counts > 0.01
        self.pairs, self.counts = self.pairs[kept], self.counts[kept]
        return self

    def align(self, sides: Sequence[EncodedText], hints: Hints, workers: Workers, floor: float = 0.02) -> Links:
        """Every link with a posterior over `floor`. New words are aligned by hints, classes and position."""
        words, arrays, hinted, weights = self._encode(sides, hints)
        places = numpy.searchsorted(self.pairs, hinted)
        known = numpy.append(self.pairs, -1)[places] == hinted
        pairs = numpy.concatenate([self.pairs, hinted[~known]])
        prior = numpy.concatenate([numpy.zeros(len(self.pairs), "float32"), weights[~known]])
        prior[places[known]] = weights[known]
        table = self._table(words, _Cells(pairs, len(words[0])), prior)
        firsts, shards = zip(*_shards(arrays), strict=True)
        index = "int32" if max(len(side.ids) for side in sides) < 2**31 else "int64"
        columns = GrowingArray(index), GrowingArray(index), GrowingArray("float32")
        for n, (found, _, _) in zip(firsts, workers.threads(_align_shard, (table, True, floor), shards), strict=True):
            for side in range(2):
                columns[side].extend(found[:, side] + sides[side].starts[n])
            columns[2].extend(found[:, 2] / kernels.PARTS)
        return Links(*(column.read() for column in columns))

    def state(self) -> State:
        return vars(self)


def _first_jumps(size: int) -> ndarray:
    """Before any evidence, the next word is the likeliest, and a fifth of jumps are long."""
    near = 0.6 ** numpy.abs(numpy.arange(size - 1) - size // 2)
    return numpy.append(0.8 * near / near.sum(), 0.2)


def _shards(arrays: Sequence[tuple]) -> Iterator[tuple[int, tuple]]:
    """Each shard's first sentence, and its part of the arrays."""

    def part(words: ndarray, classes: ndarray, starts: ndarray) -> tuple:
        return words[starts[0] : starts[-1]], classes[starts[0] : starts[-1]], starts - starts[0]

    work = numpy.cumsum(numpy.diff(arrays[0][2]) * numpy.diff(arrays[1][2])) // SHARD
    for first, end in pairwise([0, *numpy.flatnonzero(numpy.diff(work)) + 1, len(work)]):
        yield first, tuple(part(words, classes, starts[first : end + 1]) for words, classes, starts in arrays)
