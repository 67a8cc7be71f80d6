"""The `number` check: a translation must have its source's numbers, and no others."""

from collections.abc import Iterator
from decimal import Decimal

from ..lexicon.linked_passages import LinkedPassages
from ..lexicon.passages import Passage
from .finding import NOWHERE, Finding
from .numerals import Firmness, Numeral, numerals_in, tokens_of


def _values(numeral: Numeral) -> set[Decimal]:
    return {value for reading in numeral.readings for value in reading}


def _unmatched(numerals: list[Numeral], others: list[Numeral]) -> list[Numeral]:
    """One whose value the other side has fewer times is loose, as a translation need not repeat it."""
    offered = set().union(*map(_values, others))
    unused = sorted(others, key=lambda other: -other.firmness)
    left = []
    for numeral in sorted(numerals, key=lambda numeral: -numeral.firmness):
        if numeral.firmness is Firmness.HINTED:
            break
        if not any(offered.issuperset(reading) for reading in numeral.readings):
            left.append(numeral)
        elif partner := next((other for other in unused if _values(other) & _values(numeral)), None):
            unused.remove(partner)
        else:
            left.append(numeral._replace(firmness=Firmness.LOOSE))
    return sorted(left)


def _are_linked(pair: LinkedPassages, lost: Numeral, added: Numeral) -> bool:
    """Or the words that they count are: "one tablet" and قرصين."""
    source = tokens_of(lost, pair.source)
    target = tokens_of(added, pair.target)
    return any(source.start <= i <= source.stop and j in target for i, j in pair.links) or any(
        i in source and target.start - 1 <= j <= target.stop for i, j in pair.links
    )


def _replacement(pair: LinkedPassages, lost: Numeral, added: list[Numeral]) -> Numeral | None:
    """What took a lost number's place."""
    fitting = []
    for other in added:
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
