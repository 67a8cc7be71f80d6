"""Two line-parallel files, or one with `source ||| target` on each line."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import numpy

from ..errors import InputError
from ..progress import logger
from .files import File
from .pairs import Options, Pair
from .text import lines

_WINDOW = 25


def drift(source: Sequence[int], target: Sequence[int]) -> int | None:
    """About the first line from which the lines' lengths fit each other far better a line or few apart."""
    a, b = (
        numpy.log(numpy.array(lengths[: min(len(source), len(target))], "float32") + 10) for lengths in (source, target)
    )
    if len(a) < _WINDOW + 8:
        return None
    a = a + numpy.median(b) - numpy.median(a)
    found = []
    for shift in (1, -1, 2, -2, 3, -3):
        straight, shifted = numpy.abs(a - b), numpy.abs(a - numpy.roll(b, shift))
        sums = [numpy.convolve(misfit, numpy.ones(_WINDOW), "valid") for misfit in (straight, shifted)]
        for first in numpy.flatnonzero(2.5 * sums[1] + 1 < sums[0])[:1]:
            start = max(0, first - 4 * _WINDOW)
            found.append(start + int(numpy.cumsum((straight - shifted)[start : first + _WINDOW]).argmin()) + 2)
    return min(found, default=None)


def read_parallel(first: File, second: File, options: Options) -> Iterator[Pair]:
    """Blank lines at the end of the longer file do not count."""
    lengths, unpaired = (array("I"), array("I")), False
    for number, (source, target) in enumerate(zip_longest(lines(first), lines(second)), 1):
        for found, line in zip(lengths, (source, target), strict=True):
            found.extend([] if line is None else [len(line)])
        if source is None or target is None:
            unpaired = unpaired or bool((source or target or "").strip())
        else:
            yield Pair(source, target, f"{first.name}, line {number}")
    where = drift(*lengths)
    if unpaired:
        raise InputError(
            f"{first.name} has {len(lengths[0])} lines and {second.name} has {len(lengths[1])}"
            + (f", and they part at about line {where}" if where else "")
            + ": mend them, or use --sentence-align"
        )
    if where:
        logger.warning(
            "%s and %s seem out of step from about line %d: try --sentence-align", first.name, second.name, where
        )


def read_barred(file: File, options: Options) -> Iterator[Pair]:
    for number, line in enumerate(lines(file), 1):
        source, *others = line.split("|||")
        if len(others) > 1:
            raise InputError(f"{file.name}, line {number}: more than one |||")
        yield Pair(source.removesuffix(" "), "".join(others).removeprefix(" "), f"{file.name}, line {number}")
