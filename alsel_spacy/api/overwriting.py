"""Keep a command from writing over its own input, or over a file of another kind than it writes."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from zipfile import BadZipFile

from ..util.errors import InputError

_HEAD_BYTES = 4096
_HEADER = rb"headword\Wpos\Wtranslation\Wcount\Wprobability\Wambiguous(\W(origin|example|note|status))*\r?\n"
_CONVERTED_HEADER = rb"(id|key)(\t[A-Za-z]{2,3}(-\w+)*){2}\n"
_EXPORTS = {
    "tsv": _HEADER,
    "csv": rb"(\xef\xbb\xbf)?" + _HEADER,
    "jsonl": rb'\{"headword": ',
    "tbx": rb"<\?xml.*Learned from parallel text by alsel_spacy",
}
_JOBS_MARK = rb'[^\n]*\Worigin\W|<\?xml.*type="context"'
_FINDINGS = {
    "table": rb"[^\t\n]+, \w+ \d+\t[a-z]+\t([^\t\n]*\t){4}(error|warning)\t",
    "jsonl": rb'\{"source": [^\n]*, "place": [^\n]*, "term": ',
    "html": rb"<!DOCTYPE html>.*: findings of the check</title>",
}


def _opens_with(path: Path, pattern: bytes) -> bool:
    with path.open("rb") as file:
        return re.match(pattern, file.read(_HEAD_BYTES), re.DOTALL) is not None


def _workbook_header(path: Path, sheet: str) -> tuple:
    """The first row of a workbook that has only this sheet."""
    import openpyxl

    with path.open("rb") as file:
        try:
            book = openpyxl.load_workbook(file, read_only=True)
        except (BadZipFile, KeyError, OSError):
            return ()
        return next(book[sheet].values, ()) if book.sheetnames == [sheet] else ()


def is_export(path: Path, format: str, *, of_a_job: bool) -> bool:
    """A job's terms are another kind of file than a lexicon."""
    from ..formats.exports import HEADER

    if format == "xlsx":
        header = _workbook_header(path, "lexicon")
        return header[: len(HEADER)] == HEADER and ("origin" in header) == of_a_job
    return _opens_with(path, _EXPORTS[format]) and _opens_with(path, _JOBS_MARK) == of_a_job


def is_findings(path: Path, format: str) -> bool:
    from ..formats.findings import HEADER, SHEET

    if format == "xlsx":
        return _workbook_header(path, SHEET) == HEADER
    return _opens_with(path, _FINDINGS[format])


def is_conversion(path: Path) -> bool:
    from ..formats.table_writer import SHEET
    from ..formats.tmx_writer import CREATION_TOOL

    if path.suffix.lower() == ".tmx":
        return _opens_with(path, rf'<\?xml.*<header creationtool="{CREATION_TOOL}"'.encode())
    if path.suffix.lower() == ".xlsx":
        header = "\t".join(map(str, _workbook_header(path, SHEET)))
        return re.match(_CONVERTED_HEADER, f"{header}\n".encode()) is not None
    return _opens_with(path, _CONVERTED_HEADER)


def is_review_page(path: Path) -> bool:
    return _opens_with(path, rb"<!DOCTYPE html>.*: lexicon review</title>")


def is_segment_table(path: Path) -> bool:
    from ..mt.desegmenter import SegmentTable

    try:
        SegmentTable.load(path)
    except InputError:
        return False
    return True


def _check_not_input(output: Path, inputs: Iterable[Path | str | None]) -> None:
    for path in (Path(name) for name in inputs if name):
        if path.exists() and output.exists() and path.samefile(output):
            raise InputError(f"{output} is an input of this command: choose another output, or give --force")


def check_file(output: Path, inputs: Iterable[Path | None], kind: str, is_of_kind: Callable[[Path], bool]) -> None:
    if not output.is_file():
        return
    _check_not_input(output, inputs)
    if output.stat().st_size and not is_of_kind(output):
        raise InputError(f"{output} exists and is not {kind}: choose another output, or give --force")


def check_folder(output: Path, inputs: list[Path | str | None]) -> None:
    from ..pipeline.loading import is_pipeline
    from .saving import own_files

    _check_not_input(output, inputs)
    for name in own_files(output):
        _check_not_input(output / name, inputs)
    if is_pipeline(output) and b"alsel_proposer" not in (output / "config.cfg").read_bytes():
        raise InputError(f"{output} holds a pipeline that has no lexicon: choose another output, or give --force")
