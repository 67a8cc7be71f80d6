"""The `number` check: a translation must have its source's numbers, and no others."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal

from ..lexicon.linked_passages import LinkedPassages
from ..lexicon.passages import Passage
from .finding import NOWHERE, Finding
from .numerals import Firmness, Numeral, numerals_in, tokens_of

# So many tokens after a number may be what it counts.
_NEAR = 2
_MOST_REPLACEMENTS = 8


def _values(numeral: Numeral) -> set[Decimal]:
    return {value for reading in numeral.readings for value in reading}


def _unmatched(numerals: list[Numeral], others: list[Numeral]) -> list[Numeral]:
    """One whose value the other side has fewer times is loose, as a translation need not repeat it."""
    offered = Counter(value for other in others for value in _values(other))
    left = []
    for numeral in sorted(numerals, key=lambda numeral: -numeral.firmness):
        if numeral.firmness is Firmness.HINTED:
            break
        readings = [reading for reading in numeral.readings if all(value in offered for value in reading)]
        unused = [reading for reading in readings if all(offered[value] > 0 for value in reading)]
        if unused:
            offered.subtract(set(unused[0]))
        else:
            left.append(numeral._replace(firmness=Firmness.LOOSE) if readings else numeral)
    return sorted(left)


def _are_linked(pair: LinkedPassages, lost: Numeral, added: Numeral) -> bool:
    """Or the words beside them are: "one tablet" and قرصين, or "once a day" and مرتين في اليوم."""
    source = tokens_of(lost, pair.source)
    target = tokens_of(added, pair.target)
    near_source = range(source.start - 1, source.stop + _NEAR)
    near_target = range(target.start - 1, target.stop + _NEAR)
    return any(i in near_source and j in near_target and pair.source.tokens[i].pos != "PUNCT" for i, j in pair.links)


def _with_another_mark(source: list[Numeral], target: list[Numeral]) -> Iterator[tuple[Numeral, Numeral]]:
    """A sign must be kept. A time of day may be left out, but not changed."""
    by_mark: dict[Decimal, dict[str, Numeral]] = defaultdict(dict)
    for other in target:
        by_mark[other.value].setdefault(other.mark, other)
    for numeral in source:
        same = by_mark[numeral.value]
        if same and all({numeral.mark, mark} in ({"am", "pm"}, {"minus", ""}) for mark in same):
            yield numeral, next(iter(same.values()))


def _replacement(pair: LinkedPassages, lost: Numeral, added: list[Numeral]) -> Numeral | None:
    """What took a lost number's place."""
    fitting = []
    for other in added[:_MOST_REPLACEMENTS]:
        is_stated = Firmness.STATED in (lost.firmness, other.firmness)
        are_alike = lost.in_digits == other.in_digits and (is_stated or lost.in_digits)
        if are_alike or _are_linked(pair, lost, other):
            fitting.append(other)
    return max(fitting, key=lambda other: (_are_linked(pair, lost, other), other.firmness), default=None)


def _quote(passage: Passage, numeral: Numeral | None) -> tuple[str, tuple[int, int]]:
    if not numeral:
        return "", NOWHERE
    return passage.plain.text[numeral.start : numeral.end], passage.plain.written_span(numeral.start, numeral.end)


def _finding(pair: LinkedPassages, lost: Numeral | None, added: Numeral | None) -> Finding:
    expected, source_span = _quote(pair.source, lost)
    found, target_span = _quote(pair.target, added)
    return Finding("number", expected, expected, found, source_span, target_span)


def findings(pair: LinkedPassages, *, spelt_out: bool) -> Iterator[Finding]:
    """Numbers that are `spelt_out` can be read only in Arabic and English."""
    source = numerals_in(pair.source, spelt_out=spelt_out)
    target = numerals_in(pair.target, spelt_out=spelt_out)
    for numeral, other in _with_another_mark(source, target):
        yield _finding(pair, numeral, other)
    added = _unmatched(target, source)
    for lost in _unmatched(source, target):
        replacement = _replacement(pair, lost, added)
        if replacement:
            added.remove(replacement)
        if replacement or lost.firmness is Firmness.STATED:
            yield _finding(pair, lost, replacement)
    for numeral in added:
        if numeral.firmness is Firmness.STATED:
            yield _finding(pair, None, numeral)
