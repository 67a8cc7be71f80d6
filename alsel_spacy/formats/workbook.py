"""Rows as a workbook of one sheet. Users' text stays text in it."""

import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, Any

from ..text.spelling import has_arabic
from ..util.errors import InputError
from .xml import NOT_XML

_SHEET_ROWS = 1_048_576
_CELL_CHARS = 32_767
# Excel would read _x000D_ as the character that it names.
_SEEMING_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_RIGHT_TO_LEFT = 2


def _cell_text(text: str) -> str:
    text = _SEEMING_ESCAPE.sub("_x005F_", NOT_XML.sub(" ", text))
    if len(text) > _CELL_CHARS:
        raise InputError(f"a text has over {_CELL_CHARS:,} characters, which no cell holds: choose another format")
    return text


def write_workbook(file: Path | IO[bytes], name: str, rows: Iterable[Sequence[object]], widths: Sequence[int]) -> None:
    """The first row is the header."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(name)
    sheet.freeze_panes = "A2"
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    wrapped = Alignment(wrap_text=True, vertical="top")
    arabic = Alignment(wrap_text=True, vertical="top", horizontal="right", readingOrder=_RIGHT_TO_LEFT)

    def text_cell(text: str) -> Any:
        cell = WriteOnlyCell(sheet, _cell_text(text))
        cell.data_type = "s"
        cell.number_format = "@"
        cell.alignment = arabic if has_arabic(text) else wrapped
        return cell

    try:
        for number, row in enumerate(rows, 1):
            if number > _SHEET_ROWS:
                raise InputError("there are more rows than a worksheet holds: choose another format")
            sheet.append([text_cell(value) if isinstance(value, str) else value for value in row])
    finally:
        sheet.close()  # or openpyxl complains of it on the way out
    book.save(file)


def workbook(name: str, rows: Iterable[Sequence[object]], widths: Sequence[int]) -> bytes:
    data = io.BytesIO()
    write_workbook(data, name, rows, widths)
    return data.getvalue()
