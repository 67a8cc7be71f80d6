"""What a translation copies whole, however the tokeniser cut it: numbers with their signs, paths and names in code."""

import re
from collections.abc import Sequence

from .units import CODE, NUMBER, Form, Unit

_NUMBER = re.compile(
    r"""
    (?: (?<![^\s(\[]) [-−+±]? [.٫]? | (?<![\w.,]) (?=\d) | (?<=[^\x00-\x7f]) ) \d+
    (?: [-–.,:/٫٬، \u00a0\u202f\u2009] \d+ )*   # decimals, dates, ranges and groups of digits
    [⁰¹²³⁴-⁹⁻]* (?: [kKmMbB]\b )?
    """,
    re.VERBOSE,
)
_CODE = re.compile(
    r"""
    (?<![\w/:\\-]) (?:
        (?: [A-Za-z]:\\ | ~?/(?=\w+/) | \\\\ ) [\w./\\-]*\w     # a path
        | --[a-z][\w-]* | __\w+__ | [A-Za-z_][\w.]*\(\)         # an option, or a name in a program
        | (?:Ctrl|Alt|Shift|Cmd) (?:\+\w+)+                     # keys
        | [A-Z] (?:\#|\+\+)
        | [kmunp]?(?:g|l|L|m|mol|IU|B|b) / [a-zA-Z]{1,3}\b      # a rate's unit
    )
    """,
    re.VERBOSE | re.ASCII,
)
_WESTERN_DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹٫٬،", "01234567890123456789.,,")


def in_western_digits(number: str) -> str:
    return number.translate(_WESTERN_DIGITS)


def _literal(text: str, start: int, key: str) -> Unit:
    return Unit(Form(text, key, key), start, start + len(text), "NUM" if key == NUMBER else "X", key)


def _merged(units: Sequence[Unit], text: str, pattern: re.Pattern[str], key: str) -> list[Unit]:
    """Only a match that starts and ends with a unit counts."""
    firsts = {unit.start: n for n, unit in enumerate(units)}
    ends = {unit.end: n + 1 for n, unit in enumerate(units) if not unit.is_split_article}
    merged: list[Unit] = []
    done = 0
    for found in pattern.finditer(text):
        if found.start() in firsts and found.end() in ends:
            merged += [*units[done : firsts[found.start()]], _literal(found[0], found.start(), key)]
            done = ends[found.end()]
    return [*merged, *units[done:]]


def with_literals(units: Sequence[Unit], text: str) -> list[Unit]:
    return _merged(_merged(units, text, _CODE, CODE), text, _NUMBER, NUMBER)


def with_lone_capitals(units: Sequence[Unit]) -> list[Unit]:
    """After a word, the A of "plan A" is a name and no article. It is "I" alone that is a word there."""
    marked = list(units)
    for n, unit in enumerate(units[1:], 1):
        if re.fullmatch("[A-HJ-Z]", unit.form.text) and units[n - 1].is_content:
            marked[n] = _literal(unit.form.text, unit.start, CODE)
    return marked
