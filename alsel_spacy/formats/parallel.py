"""Two line-parallel files, or one with `source ||| target` on each line."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy

from ..bitext.pairs import Options, Pair
from ..util.errors import InputError
from ..util.progress import logger
from .files import File
from .text import lines

_WINDOW = 25
# Large corpora slip here and there, and the rest outvotes those lines. It cannot outvote this share.
MAX_OUT_OF_STEP = 0.05


class Drift(NamedTuple):
    """About the first line that is out of step, and the share of all lines that are."""

    line: int
    share: float


def find_drift(source: Sequence[int], target: Sequence[int]) -> Drift | None:
    """Where the lines' lengths fit each other far better a line or few apart."""
    size = min(len(source), len(target))
    if size < _WINDOW + 8:
        return None
    source_logs = numpy.log(numpy.array(source[:size], "float32") + 10)
    target_logs = numpy.log(numpy.array(target[:size], "float32") + 10)
    source_logs += numpy.median(target_logs) - numpy.median(source_logs)
    window = numpy.ones(_WINDOW)
    straight = numpy.abs(source_logs - target_logs)
    straight_sums = numpy.convolve(straight, window, "valid")
    out_of_step = numpy.zeros(size, bool)
    first_lines = []
    for shift in (1, -1, 2, -2, 3, -3):
        shifted = numpy.abs(source_logs - numpy.roll(target_logs, shift))
        better = 2.5 * numpy.convolve(shifted, window, "valid") + 1 < straight_sums
        if better.any():
            out_of_step |= numpy.convolve(better, window) > 0
            first = int(better.argmax())
            start = max(0, first - 4 * _WINDOW)
            gains = numpy.cumsum((straight - shifted)[start : first + _WINDOW])
            first_lines.append(start + int(gains.argmin()) + 2)
    if not first_lines:
        return None
    return Drift(min(first_lines), float(out_of_step.mean()))


def read_parallel(first: File, second: File, options: Options) -> Iterator[Pair]:
    """Blank lines at the end of the longer file do not count."""
    source_lengths = array("I")
    target_lengths = array("I")
    unpaired = False
    for number, (source, target) in enumerate(zip_longest(lines(first), lines(second)), 1):
        if source is not None:
            source_lengths.append(len(source))
        if target is not None:
            target_lengths.append(len(target))
        if source is not None and target is not None:
            yield Pair(source, target, f"{first.name}, line {number}")
        elif (source or target or "").strip():
            unpaired = True
    drift = find_drift(source_lengths, target_lengths)
    advice = "mend them, or use --sentence-align"
    if unpaired:
        counts = f"{first.name} has {len(source_lengths)} lines and {second.name} has {len(target_lengths)}"
        where = f", and they part at about line {drift.line}" if drift else ""
        raise InputError(f"{counts}{where}: {advice}")
    if drift:
        message = f"{first.name} and {second.name} are out of step from about line {drift.line}: {advice}"
        if drift.share > MAX_OUT_OF_STEP:
            raise InputError(message)
        logger.warning("%s", message)


def read_barred(file: File, options: Options) -> Iterator[Pair]:
    for number, line in enumerate(lines(file), 1):
        source, *others = line.split("|||")
        if len(others) > 1:
            raise InputError(f"{file.name}, line {number}: more than one |||")
        yield Pair(source.strip(), "".join(others).strip(), f"{file.name}, line {number}")
