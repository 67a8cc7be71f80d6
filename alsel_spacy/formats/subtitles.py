"""Two subtitle files, paired by time and joined into sentences (Zeroual, chapter 5, section 4.5)."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import InputError, summary
from .files import File
from .pairs import Options, Pair
from .text import read_lines

# In milliseconds: the most that two files' clocks may differ by, and a silence that ends a sentence.
MAX_OFFSET, PAUSE = 15_000, 3_000
MAX_JOINED = 6
_SENTENCE_END = re.compile(r"(?<!\.)[.!?؟][\"'»”)]*$")


class _Cue(NamedTuple):
    start: int
    end: int
    side: int
    text: str


def _cues(file: File, side: int) -> list[_Cue]:
    import pysubs2

    text = "\n".join(read_lines(file))
    if text.startswith("WEBVTT"):  # pysubs2 would take a note, or the next cue's name, for words
        text = "\n\n".join(["WEBVTT", *re.findall(r"(?m)^.*-->.*(?:\n.*\S.*)*", text)])
    try:
        events = pysubs2.SSAFile.from_string(text)
    except (pysubs2.exceptions.Pysubs2Error, IndexError, KeyError) as error:
        raise InputError(f"{file.name} is not a subtitle file: {summary(error)}") from error
    texts = (" ".join(re.sub(r"(?m)^\s*-\s*|[\u202a-\u202e]", "", event.plaintext).split()) for event in events)
    return sorted(
        _Cue(e.start, e.end, side, text) for e, text in zip(events, texts, strict=True) if text and not e.is_comment
    )


def _offset(sources: Sequence[_Cue], targets: Sequence[_Cue]) -> int:
    """How much later the targets run: the commonest gap between two starts, and the smallest on a tie."""
    starts = [cue.start for cue in targets]
    near = (
        (cue.start, starts[bisect(starts, cue.start - MAX_OFFSET) : bisect(starts, cue.start + MAX_OFFSET)])
        for cue in sources
    )
    gaps = Counter(round((other - start) / 250) for start, others in near for other in others)
    support = {gap: gaps[gap - 1] + 2 * n + gaps[gap + 1] for gap, n in gaps.items()}
    best = max(support, key=lambda gap: (support[gap], -abs(gap)), default=0)
    return 250 * best if support.get(best, 0) > 1.5 * support.get(0, 0) + 6 else 0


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


def read_subtitles(first: File, second: File, options: Options) -> Iterator[Pair]:
    sources, targets = _cues(first, 0), _cues(second, 1)
    if not (sources and targets):
        raise InputError(f"{(second if sources else first).name} has no subtitles")
    late = _offset(sources, targets)
    groups = list(
        _simultaneous(sorted(sources + [c._replace(start=c.start - late, end=c.end - late) for c in targets]))
    )
    sentence: list[_Cue] = []
    for group, following in zip(groups, [*groups[1:], []], strict=True):
        sentence += group
        source, target = (" ".join(cue.text for cue in sentence if cue.side == side) for side in (0, 1))
        both = all(len({cue.side for cue in cues}) == 2 for cues in (group, following))
        goes_on = both and following[0].start - group[-1].end < PAUSE and len(sentence) < 2 * MAX_JOINED
        if not goes_on or _SENTENCE_END.search(source) or _SENTENCE_END.search(target):
            minutes, seconds = divmod(max(sentence[0].start, 0) // 1000, 60)
            yield Pair(source, target, f"{first.name}, at {minutes}:{seconds:02}")
            sentence = []
