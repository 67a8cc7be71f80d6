"""Segments as a table of ids, sources and targets. Users' text stays text in a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..bitext.codes import CodeNumbers, with_tags
from ..bitext.pairs import Record
from ..text.languages import language_code
from ..util.errors import InputError
from .tsv import tsv_line

SHEET = "translations"
_SHEET_ROWS = 1_048_576
_CELL_CHARS = 32_767
# Excel would read _x000D_ as the character that it names.
_SEEMING_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_RIGHT_TO_LEFT = 2


def _rows(records: Iterable[Record], languages: tuple[str, str]) -> Iterator[tuple[str, str, str]]:
    is_indonesian = "id" in map(language_code, languages)
    yield "key" if is_indonesian else "id", *languages
    for record in records:
        numbers = CodeNumbers()
        yield record.id, with_tags(record.source, numbers), with_tags(record.target, numbers)


def write_tsv(records: Iterable[Record], path: Path, languages: tuple[str, str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(tsv_line, _rows(records, languages)))


def _text_cell(sheet: Any, text: str, alignment: Any) -> Any:
    from openpyxl.cell import WriteOnlyCell

    text = _SEEMING_ESCAPE.sub("_x005F_", text)
    if len(text) > _CELL_CHARS:
        raise InputError(f"a segment has over {_CELL_CHARS:,} characters, which no cell holds: write TMX or TSV")
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    cell.number_format = "@"
    cell.alignment = alignment
    return cell


def write_xlsx(records: Iterable[Record], path: Path, languages: tuple[str, str]) -> None:
    import openpyxl
    from openpyxl.styles import Alignment

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(SHEET)
    sheet.freeze_panes = "A2"
    sheet.column_dimensions["B"].width = 70
    sheet.column_dimensions["C"].width = 70
    wrapped = Alignment(wrap_text=True, vertical="top")
    arabic = Alignment(wrap_text=True, vertical="top", horizontal="right", readingOrder=_RIGHT_TO_LEFT)
    alignments = [wrapped, *(arabic if language_code(language) == "ar" else wrapped for language in languages)]
    try:
        for number, row in enumerate(_rows(records, languages), 1):
            if number > _SHEET_ROWS:
                raise InputError("there are more pairs than a worksheet has rows: write TMX or TSV")
            sheet.append([_text_cell(sheet, text, alignment) for text, alignment in zip(row, alignments, strict=True)])
    finally:
        sheet.close()  # or openpyxl complains of it on the way out
    book.save(path)
