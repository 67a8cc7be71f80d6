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
    return len({has_arabic(cell) for cell in cells}) == 2 or (len(cells) > 1 and not has_arabic(line))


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
        "Tanzil": lambda row: VERSE_LINE.match(row) or row.startswith("#"),
        "Barred": lambda row: "|||" in row,
        "Table": (lambda row: "\t" in row) if alone else _is_mixed,
    }
    return next((name for name, test in tests.items() if 2 * sum(map(bool, map(test, rows))) > len(rows)), "Parallel")


def _is_swapped(sources: Iterable[str], targets: Iterable[str], options: Options) -> bool:
    lead = sum(map(has_arabic, sources)) - sum(map(has_arabic, targets))
    return options.languages.count("ar") == 1 and (lead < 0 if options.languages[0] == "ar" else lead > 0)


def _in_order(first: File, second: File, options: Options) -> tuple[File, File]:
    """Arabic is known by its script; other languages by a suffix such as .fr, or else by the order given."""
    by_name = [language_code(file.suffix[1:]) for file in (second, first)] == list(options.languages)
    by_script = "ar" in options.languages and _is_swapped(_head(first).split(), _head(second).split(), options)
    return (second, first) if by_script or (by_name and "ar" not in options.languages) else (first, second)


def _oriented(pairs: Iterator[Pair], options: Options, name: str) -> Iterator[Pair]:
    sample = list(islice(pairs, 500))
    if not sample:
        raise InputError(
            f"{name} has no segments in {' and '.join(options.languages)}: set --source-lang and --target-lang"
        )
    swapped = _is_swapped((pair.source for pair in sample), (pair.target for pair in sample), options)
    return (Pair(p.target, p.source, p.place) if swapped else p for p in chain(sample, pairs))


def read_pairs(
    *paths: str | Path,
    languages: tuple[str, str] = ("ar", "en"),
    columns: tuple[str, str] | None = None,
    sentence_align: bool = False,
    format: str | None = None,
) -> Iterator[Pair]:
    """(source, target, place) from bilingual files, and from files of one language taken two by two."""
    options = Options((language_code(languages[0]), language_code(languages[1])), columns)
    files = [file.rewindable() for path in paths for file in files_in(Path(path))]
    kinds = iter([(file, format or format_of(file, len(files) == 1)) for file in files])
    readers = []
    for file, kind in kinds:
        if kind in BILINGUAL:
            readers.append(partial(_read_one, kind, file, options))
            continue
        other, other_kind = next(kinds, (file, ""))
        if other_kind != kind:
            raise InputError(f"{file.name} has one language: give its translation next, in the same format")
        kind = "Documents" if sentence_align and kind == "Parallel" else kind
        readers.append(partial(PAIRED[kind], *_in_order(file, other, options), options))
    return chain.from_iterable(read() for read in readers)


def _read_one(kind: str, file: File, options: Options) -> Iterator[Pair]:
    return _oriented(BILINGUAL[kind](file, options), options, file.name)
