"""A phrase table in Moses's format (Koehn, Och and Marcu, 2003). It is counted on disk, so any corpus fits."""

import sqlite3
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ..alignment.links import Link
from . import moses

Point = tuple[int, int]
# What an unlinked word is linked to.
_NULL = ""
_SCORED = """
    SELECT source, target, points, seen, SUM(seen) OVER (PARTITION BY target)
    FROM (SELECT source, target, points, COUNT(*) AS seen FROM phrases GROUP BY source, target, points)
    ORDER BY source || ' |||', target || ' |||', seen DESC, points
"""


class _Row(NamedTuple):
    """A row of `_SCORED`: how often two phrases were seen with these links, and the target phrase in all."""

    source: str
    target: str
    points: str
    seen: int
    target_count: int


class Unit(NamedTuple):
    """A token or a segment. An article that was split from a token has that token's first character."""

    text: str
    start: int
    article: bool


def _has_article(units: Sequence[Unit], n: int) -> bool:
    return n > 0 and units[n - 1].article and units[n - 1].start == units[n].start


def linked_units(source: Sequence[Unit], target: Sequence[Unit], links: Iterable[Link]) -> list[Point]:
    """From links between characters. The aligner keeps an article on its noun, so its link is moved to it."""
    source_starts = [unit.start for unit in source]
    target_starts = [unit.start for unit in target]
    points = set()
    for source_start, _, target_start, _ in links:
        i = bisect(source_starts, source_start) - 1
        j = bisect(target_starts, target_start) - 1
        to_source_article = target[j].article and _has_article(source, i)
        to_target_article = source[i].article and _has_article(target, j)
        if to_source_article:
            i -= 1
        if to_target_article:
            j -= 1
        points.add((i, j))
    return sorted(points)


class PhraseSpans(NamedTuple):
    source_start: int
    source_end: int
    target_start: int
    target_end: int


class Aligned(NamedTuple):
    """A sentence pair's tokens, and links between their positions."""

    source: list[str]
    target: list[str]
    points: list[Point]

    @classmethod
    def of(cls, sides: Sequence[Sequence[Unit]], links: Iterable[Link]) -> "Aligned":
        source, target = sides
        return cls(
            source=[moses.escape(unit.text) for unit in source],
            target=[moses.escape(unit.text) for unit in target],
            points=linked_units(source, target, links),
        )

    def flipped(self) -> "Aligned":
        return Aligned(self.target, self.source, [(j, i) for i, j in self.points])


def _widened(low: int, high: int, linked: Container[int], size: int, longest: int) -> Iterator[tuple[int, int]]:
    """The first and last positions of a phrase, and of each that adds only unlinked words to it."""
    for start in range(low, -1, -1):
        if start < low and start in linked:
            break
        for last in range(high, min(size, start + longest)):
            if last > high and last in linked:
                break
            yield start, last


def phrase_spans(points: Iterable[Point], source_size: int, target_size: int, longest: int) -> Iterator[PhraseSpans]:
    """Each pair of phrases that has a link and that no link leaves."""
    targets_of: dict[int, list[int]] = defaultdict(list)
    sources_of: dict[int, list[int]] = defaultdict(list)
    for i, j in points:
        targets_of[i].append(j)
        sources_of[j].append(i)
    linked = set(sources_of)
    for first in range(source_size):
        low = target_size
        high = -1
        for last in range(first, min(first + longest, source_size)):
            for j in targets_of[last]:
                low = min(low, j)
                high = max(high, j)
            if high - low >= longest:
                break
            link_leaves = any(i < first or i > last for j in range(low, high + 1) for i in sources_of[j])
            if link_leaves or high < 0:
                continue
            for target_first, target_last in _widened(low, high, linked, target_size, longest):
                yield PhraseSpans(first, last + 1, target_first, target_last + 1)


def extract(pair: Aligned, longest: int) -> Iterator[tuple[str, str, str]]:
    """The two phrases of each pair, and their own links."""
    points = sorted(pair.points)
    for start, end, target_start, target_end in phrase_spans(points, len(pair.source), len(pair.target), longest):
        inside = points[bisect(points, (start, -1)) : bisect(points, (end, -1))]
        links = " ".join([f"{i - start}-{j - target_start}" for i, j in inside])
        yield " ".join(pair.source[start:end]), " ".join(pair.target[target_start:target_end]), links


class _WordTable:
    """How often each source word is linked to each target word, or to nothing."""

    def __init__(self) -> None:
        self.pairs: Counter[tuple[str, str]] = Counter()
        self.targets: Counter[str] = Counter()

    def add(self, pair: Aligned) -> None:
        linked = {i for i, _ in pair.points}
        found = [(pair.source[i], pair.target[j]) for i, j in pair.points]
        found += [(word, _NULL) for i, word in enumerate(pair.source) if i not in linked]
        self.pairs.update(found)
        self.targets.update([target for _, target in found])

    def weight(self, pair: Aligned) -> float:
        """The lexical weight of the source given the target."""
        partners: list[list[str]] = [[] for _ in pair.source]
        for i, j in pair.points:
            partners[i].append(pair.target[j])
        weight = 1.0
        for word, targets in zip(pair.source, partners, strict=True):
            probabilities = [self.pairs[word, target] / self.targets[target] for target in targets or [_NULL]]
            weight *= sum(probabilities) / len(probabilities)
        return weight


def _parsed(row: _Row) -> Aligned:
    points = []
    for point in row.points.split():
        i, j = point.split("-")
        points.append((int(i), int(j)))
    return Aligned(row.source.split(" "), row.target.split(" "), points)


def _lines(rows: list[_Row], backward: _WordTable, forward: _WordTable, min_count: int) -> Iterator[str]:
    """The lines of one source phrase. Each shows the links that its two phrases have most often."""
    source_count = sum(row.seen for row in rows)
    for _, group in groupby(rows, attrgetter("target")):
        alignments = list(group)
        count = sum(row.seen for row in alignments)
        if count < min_count:
            continue
        best = alignments[0]
        pair = _parsed(best)
        backward_scores = f"{count / best.target_count:g} {backward.weight(pair):g}"
        forward_scores = f"{count / source_count:g} {forward.weight(pair.flipped()):g}"
        counts = f"{best.target_count} {source_count} {count}"
        yield f"{best.source} ||| {best.target} ||| {backward_scores} {forward_scores} ||| {best.points} ||| {counts}\n"


def phrase_table(pairs: Iterable[Aligned], longest: int = 7, min_count: int = 1) -> Iterator[str]:
    """Lines of `source ||| target ||| p(s|t) lex(s|t) p(t|s) lex(t|s) ||| links ||| n(t) n(s) n(s,t)`, sorted."""
    backward = _WordTable()
    forward = _WordTable()
    # With no name, the database is a temporary file that SQLite deletes.
    with closing(sqlite3.connect("")) as database:
        database.execute("CREATE TABLE phrases (source TEXT, target TEXT, points TEXT)")
        for pair in pairs:
            backward.add(pair)
            forward.add(pair.flipped())
            database.executemany("INSERT INTO phrases VALUES (?, ?, ?)", extract(pair, longest))
        scored = map(_Row._make, database.execute(_SCORED))
        for _, rows in groupby(scored, attrgetter("source")):
            yield from _lines(list(rows), backward, forward, min_count)
