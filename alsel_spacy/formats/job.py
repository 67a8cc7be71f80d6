"""The text that is to be translated, from whatever files a job comes in."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..bitext.pairs import Options, Pair, segment_of
from ..text.spelling import has_arabic
from ..util.errors import InputError
from .cues import read_cues
from .detection import format_of
from .files import File, files_in, is_package
from .registry import Format, all_formats
from .tables import open_tables
from .text import lines


def _cells(file: File) -> Iterator[str]:
    with open_tables(file) as tables:
        for _, rows in tables:
            for _, cells in rows:
                yield from cells


def _texts(file: File, format: Format, options: Options) -> Iterable[str]:
    """In either language, if its script can tell."""
    if format.name == "Subtitles":
        return [cue.text for cue in read_cues(file)]
    if format.paired or file.is_word:
        return lines(file)
    if format.name == "Table":
        return _cells(file)
    sides = 2 if "ar" in options.languages else 1
    rows = format.read(file, options)
    both_sides = (segment_of(row)[1:] if isinstance(row, Pair) else row[:2] for row in rows)
    return [text for texts in both_sides for text in dict.fromkeys(texts[:sides])]


def _is_in_source_script(text: str, options: Options) -> bool:
    if "ar" not in options.languages:
        return True
    letters = list(filter(str.isalpha, text))
    is_arabic = 5 * sum(map(has_arabic, letters)) > len(letters)
    return bool(letters) and is_arabic == (options.languages[0] == "ar")


def read_job(
    *paths: str | Path, languages: tuple[str, str] = ("ar", "en"), encoding: str | None = None
) -> Iterator[str]:
    """The paragraphs, cells or segments that are in the first of `languages`."""
    options = Options(languages)
    formats = all_formats()
    for path in map(Path, paths):
        is_empty = True
        for file in (file.rewindable() for file in files_in(path, encoding)):
            format = formats["Xliff"] if is_package(path) else format_of(file, formats, options, alone=False)
            for text in _texts(file, format, options):
                if _is_in_source_script(text, options):
                    is_empty = False
                    yield text
        if is_empty:
            raise InputError(f"{path} has no text in '{languages[0]}', which this pipeline translates from")
