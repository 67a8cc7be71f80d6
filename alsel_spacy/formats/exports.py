"""The lexicon in the formats that spreadsheets and terminology tools open. Users' text stays text in each."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..lexicon.decisions import FORBIDDEN
from ..lexicon.lexicon import Entry, Translation
from ..util.errors import InputError
from .tbx import write_tbx
from .tsv import as_text, tsv_line
from .workbook import workbook

HEADER = ("headword", "pos", "translation", "count", "probability", "ambiguous")
_NO_TRANSLATION = Translation("", 0, 0.0)
_LINE_ENDING = re.compile("[\x85\u2028\u2029]")


def _further_columns(entries: Sequence[Entry]) -> list[str]:
    """Those that some entry needs. Without its status, a forbidden translation would pass for an accepted one."""
    columns = ["origin", "example"] if any(entry.example for entry in entries) else []
    if any(entry.note for entry in entries):
        columns.append("note")
    if any(translation.status == FORBIDDEN for entry in entries for translation in entry.translations):
        columns.append("status")
    return columns


def _rows(entries: Sequence[Entry]) -> Iterator[tuple]:
    """In a job's glossary, the count is the job's."""
    columns = _further_columns(entries)
    yield *HEADER, *columns
    for entry in entries:
        ambiguous = "yes" if entry.ambiguous else ""
        for translation in entry.translations or [_NO_TRANSLATION]:
            count = entry.count if entry.example else translation.count
            probability = round(translation.probability, 3) if translation.text else None
            values = {
                "origin": entry.origin,
                "example": entry.example,
                "note": entry.note,
                "status": translation.status,
            }
            further = [values[column] for column in columns]
            yield entry.headword, entry.pos, translation.text, count, probability, ambiguous, *further


def _translation_record(translation: Translation) -> dict[str, Any]:
    return {
        "text": translation.text,
        "count": translation.count,
        "probability": round(translation.probability, 4),
        "examples": [usage._asdict() for usage in translation.examples],
        "status": translation.status,
    }


def entry_record(entry: Entry) -> dict[str, Any]:
    in_the_job = {"origin": entry.origin, "example": entry.example} if entry.example else {}
    return {
        "headword": entry.headword,
        **in_the_job,
        "pos": entry.pos,
        "count": entry.count,
        "ambiguous": entry.ambiguous,
        "translations": [_translation_record(translation) for translation in entry.translations],
        "forms": entry.forms,
        "note": entry.note,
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
    return workbook("lexicon", _rows(entries), widths=(32, 8, 32, 8, 11, 11, 12, 70, 40))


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
