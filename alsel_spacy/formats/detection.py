"""Tell which format a file of parallel text is in."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ..bitext.pairs import Options
from ..text.spelling import has_arabic
from ..util.errors import InputError
from .columns import bilingual_tables
from .files import File, files_in
from .registry import Format, all_formats
from .tanzil import VERSE_LINE
from .text import head_of
from .word_tables import holds_translations
from .wordfast import WORDFAST_LINE

# Suffixes that have no reader, and what to save such a file as.
_UNREAD = {
    ".xls": "XLSX",
    ".ods": "XLSX",
    ".pdf": "DOCX or text",
    ".sdltm": "TMX",
    ".json": "JSONL",
    ".tbx": "a table, or give it as --glossary",
}
_XML_ROOTS = {"tmx": "Tmx", "xliff": "Xliff", "quran": "Tanzil"}
_SUBTITLES_START = re.compile(r"\s*(WEBVTT|\[Script Info\]|\d+\s+[\d:,]+ --> )")
_SAMPLE_LINES = 200


def _has_tab(line: str) -> bool:
    return "\t" in line


def _has_both_scripts(line: str) -> bool:
    """Whether one of its cells has Arabic words, and another has other words."""
    cells = [cell for cell in line.split("\t") if re.search(r"[^\W\d_]{2}", cell)]
    return len({has_arabic(cell) for cell in cells}) == 2


def _name_by_lines(head: str, alone: bool) -> str:
    lines = [line for line in head.splitlines()[:_SAMPLE_LINES] if line.strip()]

    def most(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(line)) for line in lines) > len(lines)

    # Tanzil's files end in a long comment.
    starts_with_verse = bool(lines and VERSE_LINE.match(lines[0]))
    if most(lambda line: VERSE_LINE.match(line) or (starts_with_verse and line.startswith("#"))):
        return "Tanzil"
    if most(lambda line: "|||" in line):
        return "Barred"
    if most(_has_tab if alone else _has_both_scripts):
        return "Table"
    return "Parallel"


def _name_by_content(head: str, alone: bool) -> str:
    root = re.search(r"<(tmx|xliff|quran)\b", head)
    if root and head.lstrip().startswith("<"):
        return _XML_ROOTS[root[1]]
    if WORDFAST_LINE.match(head.lstrip()):
        return "Wordfast"
    if _SUBTITLES_START.match(head):
        return "Subtitles"
    if re.search(r'^msgid "', head, re.MULTILINE):
        return "Gettext"
    return _name_by_lines(head, alone)


def format_of(file: File, formats: dict[str, Format], options: Options, alone: bool) -> Format:
    """By suffix, or else by the first lines. A file that is given `alone` must hold both languages."""
    # The latest first, so that a user's format can take over one of our suffixes.
    for format in reversed(formats.values()):
        if file.suffix in format.suffixes:
            return format
    if file.is_word:
        return formats["WordTable" if holds_translations(file, options, alone) else "Parallel"]
    if file.suffix in _UNREAD:
        raise InputError(f"{file.name}: {file.suffix} files are not read; save it as {_UNREAD[file.suffix]}")
    return formats[_name_by_content(head_of(file), alone)]


def is_parallel_text(paths: Sequence[Path], encoding: str | None) -> bool:
    """Whether these are a corpus, and not one text. Standard input cannot be looked at twice, so - is a corpus."""
    if len(paths) > 1 or str(paths[0]) == "-":
        return True
    file, *others = files_in(paths[0], encoding)
    if others:
        return True
    if not paths[0].is_file():  # a pipe
        return False
    format = format_of(file, all_formats(), Options(), alone=False)
    if format.name != "Table" or file.suffix in (".xlsx", ".xlsm"):
        return not format.paired
    try:
        return any(bilingual_tables(file, Options()))
    except InputError:
        return False
