"""Rows of text from CSV, TSV, XLSX, JSONL and DOCX."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..text.spelling import has_arabic
from ..util.errors import InputError, summary
from .docx import read_docx
from .files import WORD_SUFFIXES, File, check_archive
from .text import MAX_LINE_CHARS, lines, read_lines

# Each row with its number in the file.
Table = list[tuple[int, list[str]]]

_EXCEL_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff])_")
_EXCEL_ERRORS = {"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"}


def _parse(rows: list[str], delimiter: str, strict: bool) -> Table:
    csv.field_size_limit(MAX_LINE_CHARS)
    reader = csv.reader(
        (row.replace("\r", " ") + "\n" for row in rows),
        delimiter=delimiter,
        strict=strict,
        skipinitialspace=delimiter != "\t",
    )
    table = []
    line = 1
    for cells in reader:
        table.append((line, cells))
        line = reader.line_num + 1
    return table


def _regularity(rows: list[str], delimiter: str) -> tuple[int, int]:
    """How many of the first rows it cuts, and into one number of cells; then, how few cells mix two scripts."""
    table = [cells for _, cells in _parse(rows[:200], delimiter, strict=False) if len(cells) > 1]
    sizes = [len(cells) for cells in table]
    arabic_cells = [cell for cells in table for cell in cells if has_arabic(cell)]
    mixed = sum(bool(re.search("[A-Za-z]", cell)) for cell in arabic_cells)
    return (len(sizes) + max(map(sizes.count, set(sizes)), default=0), -mixed)


def _ragged_rows(table: Table) -> int:
    """How many rows have another number of cells than most."""
    sizes = Counter(len(cells) for _, cells in table if any(cells))
    return sizes.total() - max(sizes.values(), default=0)


def _delimiter(rows: list[str]) -> str:
    sample = [row for row in rows[:200] if row]
    if 2 * sum("\t" in row for row in sample) > len(sample):
        return "\t"
    return max(";,|\t=", key=lambda delimiter: _regularity(rows, delimiter))


def _unmatched_quotes(name: str, rows: list[str]) -> InputError:
    message = f"{name}: a cell's quotation marks do not match"
    for number, row in enumerate(rows, 1):
        if row.count('"') % 2:
            return InputError(f"{message}, perhaps on line {number}")
    return InputError(message)


def delimited_tables(file: File) -> Iterator[tuple[str, Table]]:
    rows = read_lines(file)
    if declared := re.fullmatch(r"sep=(.)", rows[0]):  # which Excel understands
        rows[0] = ""
    delimiter = declared[1] if declared else _delimiter(rows)
    plain = [(number, row.split(delimiter)) for number, row in enumerate(rows, 1)]
    try:
        table = _parse(rows, delimiter, strict=True)
    except csv.Error as error:
        if delimiter != "\t":
            raise _unmatched_quotes(file.name, rows) from error
        table = plain
    # Most TSV has no quoting, and there a sentence's opening quotation mark would swallow the rows after it.
    quoted_tabs = delimiter == "\t" and any("\t" in cell for _, cells in table for cell in cells)
    if quoted_tabs and _ragged_rows(plain) <= _ragged_rows(table):
        table = plain
    yield file.name, table


def _cell_text(value: object) -> str:
    """Excel writes a control character as an escape such as _x000D_, and a failed formula as #N/A or the like."""
    if value is None or value in _EXCEL_ERRORS:
        return ""
    text = _EXCEL_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), str(value))
    return re.sub(r"\r+\n?", "\n", text)


def workbook_tables(file: File) -> Iterator[tuple[str, Table]]:
    import openpyxl

    with file.open() as stream:
        data = io.BytesIO(stream.read())
    try:
        check_archive(file.name, zipfile.ZipFile(data))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles, which are not read
            book = openpyxl.load_workbook(data, read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()
            sheets = [(sheet.title, list(sheet.iter_rows(values_only=True))) for sheet in book.worksheets]
    except InputError:
        raise
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError) as error:
        raise InputError(f"{file.name} is not an Excel workbook: {summary(error)}") from error
    for title, rows in sheets:
        table = [(n, list(map(_cell_text, row))) for n, row in enumerate(rows, 1)]
        yield f"{file.name}, sheet {title}", table


def _flatten(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flatten(item, f"{name} {key}".strip())
    else:  # JSON may hold half a surrogate pair, which is not text
        yield name, "" if value is None else str(value).encode(errors="replace").decode()


def jsonl_tables(file: File) -> Iterator[tuple[str, Table]]:
    records = []
    for number, line in enumerate(lines(file), 1):
        if not line.strip():
            continue
        try:
            record = dict(_flatten(json.loads(line, strict=False)))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{file.name}, line {number}: not one JSON value") from error
        records.append((number, record))
    names = list(dict.fromkeys(name for _, record in records for name in record))
    table = [(0, names)]  # the keys are a header that has no line
    for number, record in records:
        table.append((number, [record.get(name, "") for name in names]))
    yield file.name, table


def document_tables(file: File) -> Iterator[tuple[str, Table]]:
    body, *_ = read_docx(file)
    if not body.tables:
        raise InputError(f"{file.name} has no table")
    for number, rows in enumerate(body.tables, 1):
        yield f"{file.name}, table {number}", list(enumerate(rows, 1))


def _has_text(cells: list[str]) -> bool:
    """A table copied from Markdown comes between lines of backticks."""
    return not re.fullmatch(r"(```\w*)?", "".join(cells).strip())


def tables_of(file: File) -> list[tuple[str, Table]]:
    """The file's tables that have any text, each with a name for messages, and without their empty rows."""
    read = {".xlsx": workbook_tables, ".xlsm": workbook_tables, ".jsonl": jsonl_tables, ".ndjson": jsonl_tables}
    read |= dict.fromkeys(WORD_SUFFIXES, document_tables)
    tables = []
    for name, table in read.get(file.suffix, delimited_tables)(file):
        rows = [(number, [cell.strip() for cell in cells]) for number, cells in table if _has_text(cells)]
        if rows:
            tables.append((name, rows))
    return tables
