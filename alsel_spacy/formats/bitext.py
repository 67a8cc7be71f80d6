"""Sentence pairs from whatever files a user has."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from ..errors import InputError
from ..text.languages import language_code
from ..text.spelling import has_arabic
from .columns import read_table
from .documents import read_documents
from .files import File, files_in
from .gettext import read_gettext
from .pairs import Options, Pair
from .parallel import read_barred, read_parallel
from .subtitles import read_subtitles
from .tanzil import VERSE_LINE, read_tanzil
from .text import chunks
from .tmx import read_tmx
from .xliff import read_xliff

BILINGUAL: dict[str, Callable[[File, Options], Iterator[Pair]]] = {
    "Tmx": read_tmx,
    "Xliff": read_xliff,
    "Gettext": read_gettext,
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
    "Xliff": ".xlf .xliff .sdlxliff .mqxliff .mxliff",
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
}


def _head(file: File) -> str:
    return next(chunks(file))[:100_000]


def _is_mixed(line: str) -> bool:
    cells = [cell for cell in line.split("\t") if re.search(r"[^\W\d_]{2}", cell)]
    return len({has_arabic(cell) for cell in cells}) == 2


def format_of(file: File, alone: bool) -> str:
    """By suffix, and where that says nothing, by the first lines."""
    if file.suffix in _UNREAD:
        raise InputError(f"{file.name}: {file.suffix} files are not read; save it as {_UNREAD[file.suffix]}")
    if named := [name for name, suffixes in _SUFFIXES.items() if file.suffix in suffixes.split()]:
        return named[0]
    head = _head(file)
    if head.lstrip().startswith("<") and (root := re.search(r"<(tmx|xliff|quran)\b", head)):
        return {"tmx": "Tmx", "xliff": "Xliff", "quran": "Tanzil"}[root[1]]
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


def _is_arabic(file: File) -> bool:
    """By a fifth of its letters, as markup and timings are Latin in any file."""
    letters = re.findall(r"[^\W\d_]", re.sub(r"(?m)<!--[\s\S]*?-->|^#.*", "", _head(file)) or _head(file))
    return 5 * sum(map(has_arabic, letters)) > len(letters)


def _couples(files: list[File], options: Options) -> list[tuple[File, File]]:
    """Arabic is known by its script; other languages by a suffix such as .fr, or else by the order given."""
    sides = [[file for file in files if language_code(file.suffix[1:]) == lang] for lang in options.languages]
    if "ar" in options.languages:
        arabic = [file for file in files if _is_arabic(file)]
        sides = [arabic if lang == "ar" else [f for f in files if f not in arabic] for lang in options.languages]
    elif len(sides[0] + sides[1]) < len(files):
        sides = [files[::2], files[1::2]]
    if len(files) == 1:
        raise InputError(f"{files[0].name} has one language: give its translation next, in the same format")
    if len(sides[0]) != len(sides[1]):
        counts = " and ".join(f"{len(side)} for {lang}" for side, lang in zip(sides, options.languages, strict=True))
        raise InputError(f"{files[0].name} and the files like it do not pair up: there are {counts}")
    return list(zip(*sides, strict=True))


def _oriented(pairs: Iterator[Pair], options: Options, name: str) -> Iterator[Pair]:
    sample = list(islice(pairs, 500))
    if not sample:
        raise InputError(f"{name} has no segments, or none in {' and '.join(options.languages)}")
    swapped = _is_swapped((pair.source for pair in sample), (pair.target for pair in sample), options)
    return (Pair(p.target, p.source, p.place) if swapped else p for p in chain(sample, pairs))


def read_pairs(
    *paths: str | Path,
    languages: tuple[str, str] = ("ar", "en"),
    columns: tuple[str, str] | None = None,
    sentence_align: bool = False,
    format: str | None = None,
) -> Iterator[Pair]:
    """(source, target, place) from bilingual files, and from files of one language paired in order."""
    options = Options((language_code(languages[0]), language_code(languages[1])), columns)
    files = [file.rewindable() for path in paths for file in files_in(Path(path))]
    if format and format not in BILINGUAL | PAIRED:
        raise InputError(f"'{format}' is not one of the formats {', '.join(BILINGUAL | PAIRED)}")
    kinds = [format or format_of(file, len(files) == 1) for file in files]
    readers = []
    for n, (file, kind) in enumerate(zip(files, kinds, strict=True)):
        if kind in BILINGUAL:
            readers.append(partial(_read_one, kind, file, options))
        elif kind not in kinds[:n]:
            read = PAIRED["Documents" if sentence_align and kind == "Parallel" else kind]
            alike = [other for other, its_kind in zip(files, kinds, strict=True) if its_kind == kind]
            readers += [partial(read, *couple, options) for couple in _couples(alike, options)]
    return chain.from_iterable(read() for read in readers)


def _read_one(kind: str, file: File, options: Options) -> Iterator[Pair]:
    return _oriented(BILINGUAL[kind](file, options), options, file.name)
