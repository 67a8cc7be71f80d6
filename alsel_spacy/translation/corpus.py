"""An aligned corpus as arrays, with every pair of phrases that it has."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..alignment.links import Link
from ..mt import phrases
from ..mt.phrases import PhraseSpans, Point
from .essentials import Essentials, may_be_dropped
from .units import Form, Unit, phrase_forms

# The most units on either side of a phrase pair.
LONGEST = 7
# How a phrase's source lies against that of its neighbour in the translation.
MONOTONE, SWAP, APART = range(3)


class SourceWord(NamedTuple):
    key: str
    family: str
    pos: str


class AlignedPair(NamedTuple):
    """A row of `phrases` is a `PhraseSpans`, then its orientations to what comes before and after it."""

    source: list[SourceWord]
    target: list[Form]
    points: list[Point]
    phrases: ndarray


def points_of(source: Sequence[Unit], target: Sequence[Unit], links: Iterable[Link]) -> list[Point]:
    sides = []
    for units in (source, target):
        is_arabic = any(unit.is_split_article for unit in units)
        articles = [unit.is_split_article if is_arabic else unit.pos == "DET" for unit in units]
        sides.append([phrases.Unit("", unit.start, article) for unit, article in zip(units, articles, strict=True)])
    return phrases.linked_units(sides[0], sides[1], links)


class _Neighbours:
    """Finds orientations. Unlinked words are passed over, on both sides."""

    def __init__(self, points: Sequence[Point], source_size: int, target_size: int) -> None:
        linked = {i for i, _ in points}
        # How many linked source words come before each position.
        self.ranks = [0, *accumulate(i in linked for i in range(source_size))]
        own: list[set[int]] = [set() for _ in range(target_size)]
        for i, j in points:
            own[j].add(self.ranks[i])
        # For each boundary in the target, the ranks that the nearest linked word on that side is linked to.
        self.before = list(accumulate(own, lambda last, found: found or last, initial={-1}))
        self.after = list(accumulate(own[::-1], lambda last, found: found or last, initial={len(linked)}))[::-1]

    def orientations(self, spans: PhraseSpans) -> tuple[int, int]:
        left = self.ranks[spans.source_start] - 1
        right = self.ranks[spans.source_end]
        before = self.before[spans.target_start]
        after = self.after[spans.target_end]
        to_before = MONOTONE if left in before else SWAP if right in before else APART
        to_after = MONOTONE if right in after else SWAP if left in after else APART
        return to_before, to_after


def _phrase_rows(source: Sequence[Unit], target: Sequence[Unit], points: Sequence[Point]) -> Iterator[tuple[int, ...]]:
    essentials = Essentials(source, target)
    neighbours = _Neighbours(points, len(source), len(target))
    for spans in phrases.phrase_spans(points, len(source), len(target), LONGEST):
        if essentials.agree(spans):
            yield (*spans, *neighbours.orientations(spans))
    linked = {i for i, _ in points}
    for i, unit in enumerate(source):
        if i not in linked and may_be_dropped(unit):
            yield (i, i + 1, 0, 0, MONOTONE, MONOTONE)


def aligned_pair(source: Sequence[Unit], target: Sequence[Unit], points: list[Point]) -> AlignedPair:
    return AlignedPair(
        source=[SourceWord(unit.form.key, unit.family, unit.pos) for unit in source],
        target=phrase_forms(target),
        points=points,
        phrases=numpy.array(list(_phrase_rows(source, target, points)), "int16").reshape(-1, 6),
    )


class Occurrences(NamedTuple):
    """Where each pair of phrases was found. Positions count through the whole corpus."""

    pairs: ndarray
    source_starts: ndarray
    source_ends: ndarray
    target_starts: ndarray
    target_ends: ndarray
    before: ndarray
    after: ndarray


@dataclass
class AlignedCorpus:
    """`source` numbers each token in `source_words`, and `target` in `forms`. A row of `links` has two tokens."""

    source_words: list[SourceWord]
    forms: list[Form]
    source: ndarray
    target: ndarray
    source_starts: ndarray
    target_starts: ndarray
    links: ndarray
    occurrences: Occurrences

    @classmethod
    def of(cls, pairs: Iterable[AlignedPair]) -> "AlignedCorpus":
        source_words: dict[SourceWord, int] = {}
        forms: dict[Form, int] = {}
        source: list[int] = []
        target: list[int] = []
        starts = [(0, 0)]
        links = []
        rows = []
        for n, pair in enumerate(pairs):
            i, j = starts[-1]
            source += [source_words.setdefault(word, len(source_words)) for word in pair.source]
            target += [forms.setdefault(form, len(forms)) for form in pair.target]
            starts.append((len(source), len(target)))
            links.append(numpy.array(pair.points, "int32").reshape(-1, 2) + numpy.array([i, j], "int32"))
            placed = pair.phrases + numpy.array([i, i, j, j, 0, 0], "int32")
            rows.append(numpy.insert(placed, 0, n, axis=1))
        source_starts, target_starts = numpy.array(starts).T
        return cls(
            source_words=list(source_words),
            forms=list(forms),
            source=numpy.array(source, "int32"),
            target=numpy.array(target, "int32"),
            source_starts=source_starts,
            target_starts=target_starts,
            links=numpy.concatenate(links),
            occurrences=Occurrences(*numpy.concatenate(rows).T),
        )

    def __len__(self) -> int:
        return len(self.source_starts) - 1

    def target_of(self, pair: int) -> list[Form]:
        start, end = self.target_starts[pair : pair + 2]
        return [self.forms[number] for number in self.target[start:end]]
