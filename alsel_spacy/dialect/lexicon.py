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


class Row(NamedTuple):
    """`standard` is empty for a clitic that standard Arabic does without."""

    written: str
    standard: str
    role: str = "word"


def parse_rows(lines: Iterable[str], path: Path) -> list[Row]:
    """`path` is for messages."""
    rows = []
    for number, line in enumerate(lines, 1):
        cells = [normalize(cell).strip(' "') for cell in line.strip().split("\t")[:3]]
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if not (len(cells) > 1 and all(cells) and all(cell.isalpha() or cell == "-" for cell in cells[:2])):
            raise InputError(f"{path}, line {number}: expected one dialect word, a tab, and one standard word")
        row = Row(*cells)
        if row.role not in ROLES:
            raise InputError(f"{path}, line {number}: '{row.role}' is not one of the roles {', '.join(ROLES)}")
        if row.standard == "-" and row.role not in ("before verb", "before noun", "after negated"):
            raise InputError(f"{path}, line {number}: only a clitic can do without a standard form")
        rows.append(row._replace(standard=row.standard.strip("-")))
    return rows


def shipped_rows(dialect: str | None, *, learned: bool = True) -> list[Row]:
    """An earlier row overrules a later one. With no dialect, only what the dialects share."""
    if dialect and dialect not in DIALECTS:
        raise InputError(f"'{dialect}' is not one of the shipped dialects, {' and '.join(DIALECTS)}")
    names = [dialect, "common", learned and dialect and f"{dialect}-learned"]
    paths = [DATA / f"{name}.tsv" for name in names if name]
    return [row for path in paths for row in parse_rows(path.read_text("utf-8").splitlines(), path)]
