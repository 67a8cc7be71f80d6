"""Rows of text from CSV, TSV, XLSX, JSONL and DOCX. All but the last are read as streams."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain, islice
from typing import Any

from ..text.spelling import has_arabic
from ..util.errors import InputError
from .docx import read_docx
from .files import File
from .text import MAX_LINE_CHARS, lines
from .workbook_reader import open_workbook

# A row's number in the file, and its cells.
Row = tuple[int, list[str]]
Table = list[Row]
# A table's name for messages, and its rows, which can be read once.
TableStream = tuple[str, Iterator[Row]]

# How many rows a table's columns are found from.
SAMPLE_ROWS = 2000
_DELIMITER_LINES = 200
# A first line that names the delimiter, which Excel understands.
_DECLARATION = re.compile(r"sep=(.)")


def _parse(texts: Iterable[str], delimiter: str, strict: bool) -> Iterator[Row]:
    csv.field_size_limit(MAX_LINE_CHARS)
    reader = csv.reader(
        (text.replace("\r", " ") + "\n" for text in texts),
        delimiter=delimiter,
        strict=strict,
        skipinitialspace=delimiter != "\t",
    )
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def _regularity(head: list[str], delimiter: str) -> tuple[int, int]:
    """How many of the first rows it cuts, and into one number of cells; then, how few cells mix two scripts."""
    table = [cells for _, cells in _parse(head, delimiter, strict=False) if len(cells) > 1]
    sizes = [len(cells) for cells in table]
    arabic_cells = [cell for cells in table for cell in cells if has_arabic(cell)]
    mixed = sum(bool(re.search("[A-Za-z]", cell)) for cell in arabic_cells)
    return (len(sizes) + max(map(sizes.count, set(sizes)), default=0), -mixed)


def _delimiter(file: File) -> str:
    head = list(islice(lines(file), _DELIMITER_LINES))
    if declared := _DECLARATION.fullmatch(head[0]):
        return declared[1]
    filled = [line for line in head if line]
    if 2 * sum("\t" in line for line in filled) > len(filled):
        return "\t"
    return max(";,|\t=", key=lambda delimiter: _regularity(head, delimiter))


def _table_lines(file: File) -> Iterator[str]:
    for number, line in enumerate(lines(file), 1):
        yield "" if number == 1 and _DECLARATION.fullmatch(line) else line


def _quoted_rows(file: File, delimiter: str) -> Iterator[Row]:
    return _parse(_table_lines(file), delimiter, strict=True)


def _plain_tsv_rows(file: File) -> Iterator[Row]:
    for number, line in enumerate(_table_lines(file), 1):
        yield number, line.split("\t")


def _ragged_rows(rows: Iterable[Row]) -> int:
    """How many rows have another number of cells than most."""
    sizes = Counter(len(cells) for _, cells in rows if any(cells))
    return sizes.total() - max(sizes.values(), default=0)


def _is_quoted_tsv(file: File) -> bool:
    """Most TSV has no quoting, and there a sentence's opening quotation mark would swallow the rows after it.

    The first such mark may come anywhere, so no sample can tell, and this reads the file through.
    """
    try:
        quoted_tabs = sum("\t" in cell for _, cells in _quoted_rows(file, "\t") for cell in cells)
    except csv.Error:
        return False
    return not quoted_tabs or _ragged_rows(_quoted_rows(file, "\t")) < _ragged_rows(_plain_tsv_rows(file))


def _unmatched_quotes(file: File) -> InputError:
    message = f"{file.name}: a cell's quotation marks do not match"
    for number, line in enumerate(lines(file), 1):
        if line.count('"') % 2:
            return InputError(f"{message}, perhaps on line {number}")
    return InputError(message)


def _delimited_rows(file: File) -> Iterator[Row]:
    delimiter = _delimiter(file)
    if delimiter == "\t" and not _is_quoted_tsv(file):
        yield from _plain_tsv_rows(file)
        return
    try:
        yield from _quoted_rows(file, delimiter)
    except csv.Error as error:
        raise _unmatched_quotes(file) from error


def _flatten(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flatten(item, f"{name} {key}".strip())
    else:  # JSON may hold half a surrogate pair, which is not text
        yield name, "" if value is None else str(value).encode(errors="replace").decode()


def _records(file: File) -> Iterator[tuple[int, dict[str, str]]]:
    for number, line in enumerate(lines(file), 1):
        if not line.strip():
            continue
        try:
            record = dict(_flatten(json.loads(line, strict=False)))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{file.name}, line {number}: not one JSON value") from error
        yield number, record


def _jsonl_rows(file: File) -> Iterator[Row]:
    records = _records(file)
    sample = list(islice(records, SAMPLE_ROWS))
    names = list(dict.fromkeys(name for _, record in sample for name in record))
    yield 0, names  # the keys are a header that has no line
    for number, record in chain(sample, records):
        cells = [record.pop(name, "") for name in names]
        yield number, [*cells, *record.values()]  # keys that the sample lacks are columns with no header


def _document_tables(file: File) -> list[TableStream]:
    body, *_ = read_docx(file)
    if not body.tables:
        raise InputError(f"{file.name} has no table")
    return [(f"{file.name}, table {number}", enumerate(rows, 1)) for number, rows in enumerate(body.tables, 1)]


def _open_by_suffix(file: File) -> AbstractContextManager[list[TableStream]]:
    if file.suffix in (".xlsx", ".xlsm"):
        return open_workbook(file)
    if file.is_word:
        return nullcontext(_document_tables(file))
    if file.suffix in (".jsonl", ".ndjson"):
        return nullcontext([(file.name, _jsonl_rows(file))])
    return nullcontext([(file.name, _delimited_rows(file))])


def _has_text(cells: list[str]) -> bool:
    """A table copied from Markdown comes between lines of backticks."""
    return not re.fullmatch(r"(```\w*)?", "".join(cells).strip())


def _filled_rows(rows: Iterable[Row]) -> Iterator[Row]:
    for number, cells in rows:
        if _has_text(cells):
            yield number, [cell.strip() for cell in cells]


@contextmanager
def open_tables(file: File) -> Iterator[list[TableStream]]:
    """The file's tables that have any text, without their empty rows. The file must be rewindable."""
    with _open_by_suffix(file) as tables:
        filled: list[TableStream] = []
        for name, all_rows in tables:
            rows = _filled_rows(all_rows)
            if first := next(rows, None):
                filled.append((name, chain([first], rows)))
        yield filled


def tables_of(file: File) -> list[tuple[str, Table]]:
    """The same tables, read whole."""
    with open_tables(file) as tables:
        return [(name, list(rows)) for name, rows in tables]
