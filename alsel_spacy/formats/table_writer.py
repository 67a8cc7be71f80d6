"""Segments as a table of ids, sources and targets. Users' text stays text in a spreadsheet."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..bitext.codes import CodeNumbers, with_tags
from ..bitext.pairs import Record
from ..text.languages import language_code
from .tsv import tsv_line
from .workbook import write_workbook

SHEET = "translations"


def _rows(records: Iterable[Record], languages: tuple[str, str]) -> Iterator[tuple[str, str, str]]:
    is_indonesian = "id" in map(language_code, languages)
    yield "key" if is_indonesian else "id", *languages
    for record in records:
        numbers = CodeNumbers()
        yield record.id, with_tags(record.source, numbers), with_tags(record.target, numbers)


def write_tsv(records: Iterable[Record], path: Path, languages: tuple[str, str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(tsv_line, _rows(records, languages)))


def write_xlsx(records: Iterable[Record], path: Path, languages: tuple[str, str]) -> None:
    write_workbook(path, SHEET, _rows(records, languages), widths=(12, 70, 70))
