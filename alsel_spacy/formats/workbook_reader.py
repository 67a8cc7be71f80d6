"""The sheets of a workbook, row by row.

openpyxl's read-only mode keeps something of every row that it has read, so this calls the parsers underneath it.
"""

import re
import shutil
import tempfile
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from ..util.errors import InputError, summary
from .files import File, check_archive

# Each row's number in the sheet, and its cells.
Sheet = Iterator[tuple[int, list[str]]]

_EXCEL_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff])_")
_EXCEL_ERRORS = {"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"}


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, SyntaxError, OSError) as error:
        raise InputError(f"{name} is not an Excel workbook: {summary(error)}") from error


def _cell_text(value: object) -> str:
    """Excel writes a control character as an escape such as _x000D_, and a failed formula as #N/A or the like."""
    if value is None or value in _EXCEL_ERRORS:
        return ""
    text = _EXCEL_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), str(value))
    return re.sub(r"\r+\n?", "\n", text)


def _texts(cells: list[dict[str, Any]]) -> list[str]:
    """A sheet leaves its empty cells out."""
    values = {cell["column"]: cell["value"] for cell in cells}
    return [_cell_text(values.get(column)) for column in range(1, max(values, default=0) + 1)]


def _row_elements(source: IO[bytes]) -> Iterator[Any]:
    from openpyxl.worksheet._reader import DATA_TAG, ROW_TAG
    from openpyxl.xml.functions import iterparse

    events = iterparse(source, events=("start", "end"))
    sheet_data = next((element for _, element in events if element.tag == DATA_TAG), None)
    if sheet_data is None:
        return
    for event, element in events:
        if event == "end" and element.tag == ROW_TAG:
            yield element
            sheet_data.clear()


def _rows(name: str, reader: Any, path: str) -> Sheet:
    from openpyxl.worksheet._reader import WorkSheetParser

    with _refusing_damage(name), reader.archive.open(path) as source:
        parser = WorkSheetParser(
            source,
            reader.shared_strings,
            data_only=True,
            epoch=reader.wb.epoch,
            date_formats=reader.wb._date_formats,
            timedelta_formats=reader.wb._timedelta_formats,
        )
        for element in _row_elements(source):
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # about a date that is out of range
                number, cells = parser.parse_row(element)
            parser.row_dimensions.clear()
            yield number, _texts(cells)


def _sheets(name: str, data: IO[bytes]) -> list[tuple[str, Sheet]]:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet

    with _refusing_damage(name), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles, which only tell dates from numbers here
        check_archive(name, zipfile.ZipFile(data))
        reader = ExcelReader(data, keep_links=False)
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        return [
            (f"{name}, sheet {sheet.name}", _rows(name, reader, part.target))
            for sheet, part in reader.parser.find_sheets()
            if part.target in reader.valid_files and "chartsheet" not in part.Type
        ]


@contextmanager
def open_workbook(file: File) -> Iterator[list[tuple[str, Sheet]]]:
    """Each sheet, with a name for messages."""
    # A zip is read out of order, which a file inside a gzip cannot be.
    with tempfile.TemporaryFile() as copy:
        with file.open() as stream:
            shutil.copyfileobj(stream, copy)
        yield _sheets(file.name, copy)
