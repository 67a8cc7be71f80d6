"""A source and its translation, each ready to be searched for terms, with the links between their tokens."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ..alignment.links import Alignment, Link, Point
from .passages import Passage


class LinkedPassages(NamedTuple):
    """`known` are the links whose words are known to translate each other."""

    source: Passage
    target: Passage
    links: list[Point]
    known: list[Point]

    @classmethod
    def of(cls, source: Passage, target: Passage, alignment: Alignment) -> "LinkedPassages":
        source_positions = {start: position for position, (start, _) in enumerate(source.spans)}
        target_positions = {start: position for position, (start, _) in enumerate(target.spans)}

        def points(links: Iterable[Link]) -> list[Point]:
            return [(source_positions[left], target_positions[right]) for left, _, right, _ in links]

        return cls(source, target, points(alignment), points(alignment.known))

    def flipped(self) -> "LinkedPassages":
        links = [(j, i) for i, j in self.links]
        known = [(j, i) for i, j in self.known]
        return LinkedPassages(self.target, self.source, links, known)

    def linked(self, start: int, end: int) -> list[int]:
        """The target's tokens that are linked to these of the source, less function words unless all are."""
        positions = sorted({j for i, j in self.links if start <= i < end})
        return [j for j in positions if self.target.tokens[j].content] or positions

    def counterpart(self, start: int, end: int) -> range:
        """The longest run of the target's tokens that translates these of the source, with small gaps."""
        runs: list[range] = []
        for position in self.linked(start, end):
            between = self.target.tokens[runs[-1].stop : position] if runs else []
            if runs and len(between) <= 2 and not any(token.content for token in between):
                runs[-1] = range(runs[-1].start, position + 1)
            else:
                runs.append(range(position, position + 1))
        run = max(runs, key=len, default=range(0))
        linked_sources = {i for i, _ in self.links}
        unlinked = [i for i in range(start, end) if self.source.tokens[i].content and i not in linked_sources]
        return self._whole_compounds(self._widened(run, len(unlinked))) if run else run

    def _whole_compounds(self, run: range) -> range:
        """With what hyphens join to its ends."""
        joints = [(word.position, after.position) for word, after in pairwise(self.target.words) if word.joins_next]
        start, last = run.start, run[-1]
        for before, after in joints:
            last = after if before == last else last
        for before, after in reversed(joints):
            start = before if after == start else start
        return range(start, last + 1)

    def _widened(self, run: range, words: int) -> range:
        """By up to so many neighbouring content words that translate nothing else."""
        linked = {j for _, j in self.links}
        free = {j for j, token in enumerate(self.target.tokens) if token.content and j not in linked}
        for _ in range(words):
            if run.start - 1 in free:
                run = range(run.start - 1, run.stop)
            elif run.stop in free:
                run = range(run.start, run.stop + 1)
        return run
