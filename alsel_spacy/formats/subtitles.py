"""Two subtitle files, paired by time and joined into sentences (Zeroual, chapter 5, section 4.5)."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy

from ..bitext.pairs import Options, Pair, with_id
from ..util.errors import InputError
from .cues import read_cues
from .files import File

# In milliseconds: the most that two files' clocks may differ by, and a silence that ends a sentence.
MAX_OFFSET = 600_000
PAUSE = 3_000
MAX_JOINED = 6
# Clocks are compared in steps of this many milliseconds.
_STEP = 250
# Releases of one film run at 23.976, 24 or 25 frames a second.
_SPEEDS = (1, 25 / 23.976, 23.976 / 25, 25 / 24, 24 / 25, 24 / 23.976, 23.976 / 24)
# With fewer cues, as many starts may meet by chance as by right.
_ENOUGH_CUES = 100
_SENTENCE_END = re.compile(r"(?<!\.)[.!?؟][\"'»”)]*$")


class _Cue(NamedTuple):
    start: int
    end: int
    side: int
    text: str
    id: str


class _Clock(NamedTuple):
    """How to turn the targets' times into the sources', how many starts then meet, and how many would by chance."""

    speed: float
    offset: int
    support: float
    chance: float

    def time(self, target_time: int) -> int:
        return round(target_time * self.speed) - self.offset


def _clocks(sources: numpy.ndarray, targets: numpy.ndarray, speed: float) -> tuple[_Clock, _Clock]:
    """The clock with no offset, and that of the commonest gap between two starts (the smallest, on a tie)."""
    reach = MAX_OFFSET // _STEP
    targets = targets * speed
    counts = numpy.zeros(2 * reach + 1)
    for start in sources:
        first, last = targets.searchsorted([start - MAX_OFFSET, start + MAX_OFFSET])
        gaps = numpy.rint((targets[first:last] - start) / _STEP).astype(int)
        numpy.add.at(counts, gaps + reach, 1)
    support = numpy.convolve(counts, [0.5, 1, 0.5], "same")
    peaks = numpy.flatnonzero(support == support.max())
    best = int(peaks[numpy.abs(peaks - reach).argmin()])

    def clock(position: int) -> _Clock:
        chance = support[max(position - 60, 0) : position + 60].mean()
        return _Clock(speed, (position - reach) * _STEP, support[position], chance)

    return clock(reach), clock(best)


def _best_clock(source_starts: Sequence[int], target_starts: Sequence[int]) -> _Clock:
    """The files' own clock, unless another is clearly better."""
    sources = numpy.unique(source_starts)
    targets = numpy.unique(target_starts)
    own, best = _clocks(sources, targets, 1)
    for speed in _SPEEDS[1:]:
        _, other = _clocks(sources, targets, speed)
        if other.support > 1.1 * best.support + 3:
            best = other
    clearly_better = best.support > 1.5 * own.support + 3
    return best if clearly_better and best.support > 0.3 * min(len(sources), len(targets)) else own


def _on_one_clock(first: File, second: File) -> list[_Cue]:
    sources = read_cues(first)
    targets = read_cues(second)
    clock = _best_clock([cue.start for cue in sources], [cue.start for cue in targets])
    if min(len(sources), len(targets)) >= _ENOUGH_CUES and clock.support < 1.4 * clock.chance:
        raise InputError(f"the times of {first.name} and {second.name} do not match: are they for the same film?")
    cues = [_Cue(cue.start, cue.end, 0, cue.text, cue.id) for cue in sources]
    cues += [_Cue(clock.time(cue.start), clock.time(cue.end), 1, cue.text, cue.id) for cue in targets]
    return sorted(cues)


def _simultaneous(cues: Sequence[_Cue]) -> Iterator[list[_Cue]]:
    """Runs of cues in which each is on screen with one of the other side for a good part of the shorter."""
    group: list[_Cue] = []
    for cue in cues:
        shared = (
            (min(o.end, cue.end) - cue.start, min(o.end - o.start, cue.end - cue.start))
            for o in group
            if o.side != cue.side
        )
        if group and not any(overlap >= 0.35 * shorter for overlap, shorter in shared):
            yield group
            group = []
        group.append(cue)
    yield group


def _id(sentence: Sequence[_Cue]) -> str:
    """The source's cue, or its first and last, as in 12-14. The target's, where the source has none."""
    cues = [cue for cue in sentence if cue.side == 0] or sentence
    return cues[0].id if len(cues) == 1 else f"{cues[0].id}-{cues[-1].id}"


def read_subtitles(first: File, second: File, options: Options) -> Iterator[Pair]:
    groups = list(_simultaneous(_on_one_clock(first, second)))
    sentence: list[_Cue] = []
    for group, following in zip(groups, [*groups[1:], []], strict=True):
        sentence += group
        source = " ".join(cue.text for cue in sentence if cue.side == 0)
        target = " ".join(cue.text for cue in sentence if cue.side == 1)
        both = all(len({cue.side for cue in cues}) == 2 for cues in (group, following))
        goes_on = both and following[0].start - group[-1].end < PAUSE and len(sentence) < 2 * MAX_JOINED
        if not goes_on or _SENTENCE_END.search(source) or _SENTENCE_END.search(target):
            minutes, seconds = divmod(max(sentence[0].start, 0) // 1000, 60)
            yield with_id(Pair(source, target, f"{first.name}, at {minutes}:{seconds:02}"), _id(sentence))
            sentence = []
