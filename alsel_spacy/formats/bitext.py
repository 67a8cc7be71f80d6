"""Sentence pairs from whatever files a user has."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from ..bitext.pairs import Options, Pair, swapped, whole
from ..text.languages import language_code
from ..text.spelling import has_arabic
from ..util.errors import InputError
from .columns import read_table
from .cues import read_cues
from .documents import read_documents
from .files import XLIFF_SUFFIXES, File, files_in, is_package
from .gettext import read_gettext
from .parallel import read_barred, read_parallel
from .subtitles import read_subtitles
from .tanzil import VERSE_LINE, read_tanzil
from .text import head_of
from .tmx import read_tmx
from .wordfast import WORDFAST_LINE, read_wordfast
from .xliff import read_xliff

BILINGUAL: dict[str, Callable[[File, Options], Iterator[Pair]]] = {
    "Tmx": read_tmx,
    "Xliff": read_xliff,
    "Gettext": read_gettext,
    "Wordfast": read_wordfast,
    "Table": read_table,
    "Barred": read_barred,
}
PAIRED: dict[str, Callable[[File, File, Options], Iterator[Pair]]] = {
    "Parallel": read_parallel,
    "Documents": read_documents,
    "Tanzil": read_tanzil,
    "Subtitles": read_subtitles,
}
_SUFFIXES = {
    "Tmx": ".tmx",
    "Xliff": " ".join(XLIFF_SUFFIXES),
    "Gettext": ".po .mo",
    "Table": ".csv .tsv .tab .xlsx .xlsm .jsonl .ndjson",
    "Subtitles": ".srt .vtt .ass .ssa",
}
_UNREAD = {
    ".xls": "XLSX",
    ".ods": "XLSX",
    ".doc": "text",
    ".docx": "text",
    ".pdf": "text",
    ".sdltm": "TMX",
    ".json": "JSONL",
    ".tbx": "a table, or give it as --glossary",
}


def _is_mixed(line: str) -> bool:
    cells = [cell for cell in line.split("\t") if re.search(r"[^\W\d_]{2}", cell)]
    return len({has_arabic(cell) for cell in cells}) == 2


def format_of(file: File, alone: bool) -> str:
    """By suffix, and where that says nothing, by the first lines."""
    if file.suffix in _UNREAD:
        raise InputError(f"{file.name}: {file.suffix} files are not read; save it as {_UNREAD[file.suffix]}")
    if named := [name for name, suffixes in _SUFFIXES.items() if file.suffix in suffixes.split()]:
        return named[0]
    head = head_of(file)
    if head.lstrip().startswith("<") and (root := re.search(r"<(tmx|xliff|quran)\b", head)):
        return {"tmx": "Tmx", "xliff": "Xliff", "quran": "Tanzil"}[root[1]]
    if WORDFAST_LINE.match(head.lstrip()):
        return "Wordfast"
    if re.match(r"\s*(WEBVTT|\[Script Info\]|\d+\s+[\d:,]+ --> )", head):
        return "Subtitles"
    if re.search(r'^msgid "', head, re.MULTILINE):
        return "Gettext"
    rows = [row for row in head.splitlines()[:200] if row.strip()]
    tests: dict[str, Callable[[str], object]] = {
        "Tanzil": lambda row: VERSE_LINE.match(row) or (row.startswith("#") and VERSE_LINE.match(rows[0])),
        "Barred": lambda row: "|||" in row,
        "Table": (lambda row: "\t" in row) if alone else _is_mixed,
    }
    return next((name for name, test in tests.items() if 2 * sum(map(bool, map(test, rows))) > len(rows)), "Parallel")


def _is_swapped(sources: Iterable[str], targets: Iterable[str], options: Options) -> bool:
    lead = sum(map(has_arabic, sources)) - sum(map(has_arabic, targets))
    return options.languages.count("ar") == 1 and (lead < 0 if options.languages[0] == "ar" else lead > 0)


def _is_arabic(file: File, kind: str) -> bool:
    """By a fifth of its letters, as markup is Latin in any file."""
    if kind == "Subtitles":
        text = " ".join(cue.text for cue in read_cues(file))
    else:
        head = head_of(file)
        text = re.sub(r"(?m)<!--[\s\S]*?-->|^#.*", "", head) or head
    letters = re.findall(r"[^\W\d_]", text)
    return 5 * sum(map(has_arabic, letters)) > len(letters)


def _title(file: File, options: Options) -> tuple[str, ...]:
    """The words of a file's name, less those that name a language."""
    words = re.split(r"[\W_]+", file.name)
    return tuple(word for word in words if language_code(word) not in options.languages)


def _couples(files: list[File], kind: str, options: Options) -> list[tuple[File, File]]:
    """Arabic is known by its script; other languages by a suffix such as .fr, or else by the order given."""
    sides = [[file for file in files if language_code(file.suffix[1:]) == lang] for lang in options.languages]
    if "ar" in options.languages:
        arabic = [file for file in files if _is_arabic(file, kind)]
        sides = [arabic if lang == "ar" else [f for f in files if f not in arabic] for lang in options.languages]
    elif len(sides[0] + sides[1]) < len(files):
        sides = [files[::2], files[1::2]]
    if len(files) == 1:
        raise InputError(f"{files[0].name} has one language: give its translation next, in the same format")
    if len(sides[0]) != len(sides[1]):
        counts = " and ".join(f"{len(side)} for {lang}" for side, lang in zip(sides, options.languages, strict=True))
        raise InputError(f"{files[0].name} and the files like it do not pair up: there are {counts}")
    sources, targets = sides
    titles = [_title(file, options) for file in sources]
    by_title = {_title(file, options): file for file in targets}
    if sorted(titles) == sorted(by_title):
        targets = [by_title[title] for title in titles]
    return list(zip(sources, targets, strict=True))


def _read_bilingual(kind: str, file: File, options: Options) -> Iterator[Pair]:
    """The file's pairs, with Arabic on the side that `options` has it."""
    pairs = BILINGUAL[kind](file, options)
    sample = list(islice(pairs, 500))
    if not sample:
        raise InputError(f"{file.name} has no segments, or none in {' and '.join(options.languages)}")
    sources = [whole(pair).source for pair in sample]
    targets = [whole(pair).target for pair in sample]
    if _is_swapped(sources, targets, options):
        yield from map(swapped, chain(sample, pairs))
    else:
        yield from chain(sample, pairs)


def _read_package(path: Path, files: list[File], options: Options) -> Iterator[Pair]:
    """A package also holds each document untranslated, and in the project's other languages."""
    found = False
    for file in files:
        if any(whole(pair).source and whole(pair).target for pair in read_xliff(file, options)):
            found = True
            yield from _read_bilingual("Xliff", file, options)
    if not found:
        raise InputError(f"{path} has no translated segments in {' and '.join(options.languages)}")


def read_pairs(
    *paths: str | Path,
    languages: tuple[str, str] = ("ar", "en"),
    columns: tuple[str, str] | None = None,
    sentence_align: bool = False,
    format: str | None = None,
    encoding: str | None = None,
) -> Iterator[Pair]:
    """(source, target, place) from bilingual files, and from files of one language paired in order.

    A translation that is not confirmed comes as a `Draft`: its target is empty, and its `full` has both sides.
    """
    options = Options((language_code(languages[0]), language_code(languages[1])), columns)
    if format and format not in BILINGUAL | PAIRED:
        raise InputError(f"'{format}' is not one of the formats {', '.join(BILINGUAL | PAIRED)}")
    inputs = [(path, [file.rewindable() for file in files_in(path, encoding)]) for path in map(Path, paths)]
    loose = [file for path, files in inputs if not is_package(path) for file in files]
    kinds = {file: format or format_of(file, alone=len(loose) == 1) for file in loose}
    readers = []
    for path, files in inputs:
        if is_package(path):
            readers.append(_read_package(path, files, options))
            continue
        for file in files:
            kind = kinds[file]
            if kind in BILINGUAL:
                readers.append(_read_bilingual(kind, file, options))
                continue
            alike = [other for other in loose if kinds[other] == kind]
            if file is alike[0]:
                read = PAIRED["Documents" if sentence_align and kind == "Parallel" else kind]
                readers += [read(*couple, options) for couple in _couples(alike, kind, options)]
    return chain.from_iterable(readers)
