"""A dialect as data: its words and clitics, each with its standard form and its role."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..text.spelling import normalize
from ..util.errors import InputError

DATA = Path(__file__).parent / "data"
DIALECTS = ("levantine", "egyptian")
ROLES = (
    "word",
    "particle",
    "host",
    "before verb",
    "before noun",
    "negation",
    "after negated",
    "pronoun",
    "dative",
    "letter",
    "ending",
)
# In a file, this stands for no standard form, which only these roles may have.
_NOTHING = "-"
_DROPPED_ROLES = ("before verb", "before noun", "after negated")


class Row(NamedTuple):
    """`standard` is empty for a clitic that standard Arabic does without."""

    written: str
    standard: str
    role: str = "word"


def _parse_row(line: str, place: str) -> Row:
    cells = [normalize(cell).strip(' "') for cell in line.split("\t")[:3]]
    are_words = all(cell.isalpha() or cell == _NOTHING for cell in cells[:2])
    if len(cells) < 2 or not all(cells) or not are_words:
        raise InputError(f"{place}: expected one dialect word, a tab, and one standard word")
    row = Row(*cells)
    if row.role not in ROLES:
        raise InputError(f"{place}: '{row.role}' is not one of the roles {', '.join(ROLES)}")
    if row.standard != _NOTHING:
        return row
    if row.role not in _DROPPED_ROLES:
        raise InputError(f"{place}: only a clitic can do without a standard form")
    return row._replace(standard="")


def parse_rows(lines: Iterable[str], path: Path) -> list[Row]:
    """`path` is for messages."""
    rows = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and not line.startswith("#"):
            rows.append(_parse_row(line, f"{path}, line {number}"))
    return rows


def shipped_rows(dialect: str | None, *, learned: bool = True) -> list[Row]:
    """An earlier row overrules a later one. With no dialect, only what the dialects share."""
    if dialect and dialect not in DIALECTS:
        raise InputError(f"'{dialect}' is not one of the shipped dialects, {' and '.join(DIALECTS)}")
    names = [dialect, "common"] if dialect else ["common"]
    if dialect and learned:
        names.append(f"{dialect}-learned")
    rows = []
    for name in names:
        path = DATA / f"{name}.tsv"
        rows += parse_rows(path.read_text("utf-8").splitlines(), path)
    return rows
