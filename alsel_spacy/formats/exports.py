"""The lexicon in the formats that spreadsheets and terminology tools open. Users' text stays text in each."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..lexicon.lexicon import Entry, Translation
from ..util.errors import InputError
from .tbx import write_tbx
from .tsv import as_text, tsv_line
from .xml import NOT_XML

HEADER = ("headword", "pos", "translation", "count", "probability", "ambiguous")
_XLSX_ROWS = 1_048_576
_LINE_ENDING = re.compile("[\x85\u2028\u2029]")


def _rows(entries: Sequence[Entry]) -> Iterator[tuple]:
    yield HEADER
    for entry in entries:
        ambiguous = "yes" if entry.ambiguous else ""
        for translation in entry.translations:
            probability = round(translation.probability, 3)
            yield entry.headword, entry.pos, translation.text, translation.count, probability, ambiguous


def _translation_record(translation: Translation) -> dict[str, Any]:
    return {
        "text": translation.text,
        "count": translation.count,
        "probability": round(translation.probability, 4),
        "examples": [usage._asdict() for usage in translation.examples],
    }


def entry_record(entry: Entry) -> dict[str, Any]:
    return {
        "headword": entry.headword,
        "pos": entry.pos,
        "count": entry.count,
        "ambiguous": entry.ambiguous,
        "translations": [_translation_record(translation) for translation in entry.translations],
        "forms": entry.forms,
    }


def json_line(record: dict[str, Any]) -> str:
    """One line even for a reader that also breaks at Unicode's other line endings."""
    text = json.dumps(record, ensure_ascii=False)
    return _LINE_ENDING.sub(lambda ending: f"\\u{ord(ending[0]):04x}", text) + "\n"


def _tsv(entries: Sequence[Entry], languages: Sequence[str]) -> bytes:
    return "".join(map(tsv_line, _rows(entries))).encode()


def _csv(entries: Sequence[Entry], languages: Sequence[str]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(as_text, row) for row in _rows(entries))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as a legacy code page


def _jsonl(entries: Sequence[Entry], languages: Sequence[str]) -> bytes:
    return "".join(json_line(entry_record(entry)) for entry in entries).encode()


def _xlsx(entries: Sequence[Entry], languages: Sequence[str]) -> bytes:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    if sum(len(entry.translations) for entry in entries) >= _XLSX_ROWS:
        raise InputError("the lexicon has more rows than a worksheet holds: raise --min-count, or use CSV")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("lexicon")
    sheet.freeze_panes = "A2"
    sheet.column_dimensions["A"].width = sheet.column_dimensions["C"].width = 32

    def text_cell(text: str) -> Any:
        cell = WriteOnlyCell(sheet, NOT_XML.sub(" ", text))
        cell.data_type = "s"
        cell.number_format = "@"
        return cell

    for row in _rows(entries):
        sheet.append([text_cell(value) if isinstance(value, str) else value for value in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


FORMATS: dict[str, Callable[[Sequence[Entry], Sequence[str]], bytes]] = {
    "tsv": _tsv,
    "csv": _csv,
    "xlsx": _xlsx,
    "jsonl": _jsonl,
    "tbx": write_tbx,
}


def export(entries: Sequence[Entry], format: str = "tsv", languages: Sequence[str] = ("ar", "en")) -> bytes:
    """The bytes of a file that holds `entries`."""
    if format not in FORMATS:
        raise InputError(f"'{format}' is not one of the formats {', '.join(FORMATS)}")
    return FORMATS[format](entries, languages)
