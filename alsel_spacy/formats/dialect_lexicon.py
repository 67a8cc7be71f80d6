"""A dialect's lexicon as a table: written form, standard form and role."""

from collections.abc import Iterable
from pathlib import Path

from ..dialect.lexicon import Row, parse_rows
from .text import read_lines


def read_rows(path: Path) -> list[Row]:
    return parse_rows(read_lines(path), path)


def as_tsv(rows: Iterable[Row]) -> str:
    return "".join(f"{row.written}\t{row.standard or '-'}\t{row.role}\n" for row in rows)
