"""A phrase table in Moses's format (Koehn, Och and Marcu, 2003). It is counted on disk, so any corpus fits."""

import sqlite3
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from math import prod
from typing import NamedTuple

from ..alignment.links import Link
from . import moses

Point = tuple[int, int]
_SCORED = """
    SELECT source, target, points, seen, SUM(seen) OVER (PARTITION BY target)
    FROM (SELECT source, target, points, COUNT(*) AS seen FROM phrases GROUP BY source, target, points)
    ORDER BY source || ' |||', target || ' |||', seen DESC, points
"""


class Unit(NamedTuple):
    """A token or a segment. An article that was split from a token has that token's first character."""

    text: str
    start: int
    article: bool


def _has_article(units: Sequence[Unit], n: int) -> bool:
    return n > 0 and units[n - 1].article and units[n - 1].start == units[n].start


class Aligned(NamedTuple):
    """A sentence pair's tokens, and links between their positions."""

    source: list[str]
    target: list[str]
    points: list[Point]

    @classmethod
    def of(cls, sides: Sequence[Sequence[Unit]], links: Iterable[Link]) -> "Aligned":
        """From links between characters. The aligner keeps an article on its noun, so its link is moved to it."""
        (source, target), points = sides, set()
        starts = [[unit.start for unit in side] for side in sides]
        for a, _, b, _ in links:
            i, j = bisect(starts[0], a) - 1, bisect(starts[1], b) - 1
            i, j = (
                i - (target[j].article and _has_article(source, i)),
                j - (source[i].article and _has_article(target, j)),
            )
            points.add((i, j))
        texts = [[moses.escape(unit.text) for unit in side] for side in sides]
        return cls(texts[0], texts[1], sorted(points))


def extract(pair: Aligned, longest: int) -> Iterator[tuple[str, str, str]]:
    """Each pair of phrases that has a link and that no link leaves, with its own links."""
    targets, sources = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for i, j in pair.points:
        targets[i].append(j)
        sources[j].append(i)
    linked = set(sources)
    for first in range(len(pair.source)):
        inside: list[Point] = []
        low, high = len(pair.target), -1
        for last in range(first, min(first + longest, len(pair.source))):
            inside += [(last - first, j) for j in targets[last]]
            low, high = min([low, *targets[last]]), max([high, *targets[last]])
            if high - low >= longest:
                break
            if not inside or any(i < first or i > last for j in range(low, high + 1) for i in sources[j]):
                continue
            phrase, start = " ".join(pair.source[first : last + 1]), low
            while start >= 0 and (start == low or start not in linked):
                points, end = " ".join([f"{i}-{j - start}" for i, j in inside]), high
                while end < min(len(pair.target), start + longest) and (end == high or end not in linked):
                    yield phrase, " ".join(pair.target[start : end + 1]), points
                    end += 1
                start -= 1


class _Words:
    """How often each word of one side is linked to each of the other, or to nothing."""

    def __init__(self) -> None:
        self.pairs: Counter[tuple[str, str]] = Counter()
        self.given: Counter[str] = Counter()

    def add(self, words: Sequence[str], others: Sequence[str], points: Sequence[Point]) -> None:
        linked = {i for i, _ in points}
        found = [(words[i], others[j]) for i, j in points] + [(w, "") for i, w in enumerate(words) if i not in linked]
        self.pairs.update(found)
        self.given.update([other for _, other in found])

    def weight(self, words: Sequence[str], others: Sequence[str], points: Sequence[Point]) -> float:
        """The lexical weight of `words` given `others`."""
        partners: list[list[str]] = [[] for _ in words]
        for i, j in points:
            partners[i].append(others[j])
        return prod(
            sum([self.pairs[word, other] / self.given[other] for other in found or [""]]) / (len(found) or 1)
            for word, found in zip(words, partners, strict=True)
        )


def phrase_table(pairs: Iterable[Aligned], longest: int = 7, min_count: int = 1) -> Iterator[str]:
    """Lines of `source ||| target ||| p(s|t) lex(s|t) p(t|s) lex(t|s) ||| links ||| n(t) n(s) n(s,t)`, sorted."""
    backward, forward = _Words(), _Words()
    # With no name, the database is a temporary file that SQLite deletes.
    with closing(sqlite3.connect("")) as database:
        database.execute("CREATE TABLE phrases (source TEXT, target TEXT, points TEXT)")
        for pair in pairs:
            backward.add(*pair)
            forward.add(pair.target, pair.source, [(j, i) for i, j in pair.points])
            database.executemany("INSERT INTO phrases VALUES (?, ?, ?)", extract(pair, longest))
        for source, rows in groupby(database.execute(_SCORED), lambda row: row[0]):
            translations = [list(ways) for _, ways in groupby(rows, lambda row: row[1])]
            source_count = sum(row[3] for ways in translations for row in ways)
            for ways in translations:
                (_, target, links, _, target_count), count = ways[0], sum(row[3] for row in ways)
                if count >= min_count:
                    points = [(int(i), int(j)) for i, j in (link.split("-") for link in links.split())]
                    a, b = source.split(" "), target.split(" ")
                    weights = backward.weight(a, b, points), forward.weight(b, a, [(j, i) for i, j in points])
                    scores = f"{count / target_count:g} {weights[0]:g} {count / source_count:g} {weights[1]:g}"
                    yield f"{source} ||| {target} ||| {scores} ||| {links} ||| {target_count} {source_count} {count}\n"
