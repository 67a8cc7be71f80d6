"""Sentence pairs from whatever files a user has."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from ..bitext.pairs import Options, Pair, swapped, whole
from ..text.languages import language_code
from ..text.spelling import has_arabic
from ..util.errors import InputError
from .cues import read_cues
from .detection import format_of
from .documents import read_documents
from .files import File, files_in, is_package
from .registry import Format, all_formats
from .text import head_of

_SAMPLE_PAIRS = 500
_DOCUMENT_SUFFIX = re.compile(r"\.(txt|do[ct][xm])$", re.IGNORECASE)


def _is_swapped(sample: list[Pair], options: Options) -> bool:
    arabic_sources = sum(has_arabic(whole(pair).source) for pair in sample)
    arabic_targets = sum(has_arabic(whole(pair).target) for pair in sample)
    return options.is_backward(arabic_sources, arabic_targets)


def _is_arabic(file: File, format: Format) -> bool:
    """By a fifth of its letters, as markup is Latin in any file."""
    if format.name == "Subtitles":
        text = " ".join(cue.text for cue in read_cues(file))
    else:
        head = head_of(file)
        text = re.sub(r"(?m)<!--[\s\S]*?-->|^#.*", "", head) or head
    letters = re.findall(r"[^\W\d_]", text)
    return 5 * sum(map(has_arabic, letters)) > len(letters)


def _title(file: File, options: Options) -> tuple[str, ...]:
    """The words of a file's name, less those that name a language or a kind of document."""
    words = re.split(r"[\W_]+", _DOCUMENT_SUFFIX.sub("", file.name))
    return tuple(word for word in words if language_code(word) not in options.languages)


def _sources_and_targets(files: list[File], format: Format, options: Options) -> tuple[list[File], list[File]]:
    """Arabic is known by its script; other languages by a suffix such as .fr, or else by the order given."""
    source_lang, target_lang = options.languages
    if "ar" in options.languages:
        arabic = [file for file in files if _is_arabic(file, format)]
        others = [file for file in files if file not in arabic]
        sources = arabic if source_lang == "ar" else others
        targets = arabic if target_lang == "ar" else others
        return sources, targets
    sources = [file for file in files if language_code(file.suffix[1:]) == source_lang]
    targets = [file for file in files if language_code(file.suffix[1:]) == target_lang]
    if len(sources) + len(targets) < len(files):
        return files[::2], files[1::2]
    return sources, targets


def _couples(files: list[File], format: Format, options: Options) -> list[tuple[File, File]]:
    """Each source file with its translation: by their names if those match, or else in order."""
    sources, targets = _sources_and_targets(files, format, options)
    if len(files) == 1:
        raise InputError(f"{files[0].name} has one language: give its translation next, in the same format")
    if len(sources) != len(targets):
        source_lang, target_lang = options.languages
        counts = f"{len(sources)} for {source_lang} and {len(targets)} for {target_lang}"
        raise InputError(f"{files[0].name} and the files like it do not pair up: there are {counts}")
    titles = [_title(file, options) for file in sources]
    by_title = {_title(file, options): file for file in targets}
    if sorted(titles) == sorted(by_title):
        targets = [by_title[title] for title in titles]
    return list(zip(sources, targets, strict=True))


def _with_places(rows: Iterable[Sequence[str]], format: Format, file: File) -> Iterator[Pair]:
    """A reader may yield plain tuples, with or without a place."""
    for number, row in enumerate(rows, 1):
        if isinstance(row, Pair):
            yield row
            continue
        place = f"{file.name}, pair {number}"
        is_row = isinstance(row, tuple | list) and len(row) in (2, 3)
        if not is_row or not all(isinstance(text, str) for text in row):
            raise InputError(f"{place}: the {format.name} reader must yield a source and a target, as strings")
        yield Pair(row[0], row[1], row[2] if len(row) == 3 else place)


def _read_bilingual(format: Format, file: File, options: Options) -> Iterator[Pair]:
    """The file's pairs, with Arabic on the side that `options` has it."""
    pairs = _with_places(format.read(file, options), format, file)
    sample = list(islice(pairs, _SAMPLE_PAIRS))
    if not sample:
        raise InputError(f"{file.name} has no segments, or none in {' and '.join(options.languages)}")
    if _is_swapped(sample, options):
        yield from map(swapped, chain(sample, pairs))
    else:
        yield from chain(sample, pairs)


def _read_package(xliff: Format, path: Path, files: list[File], options: Options) -> Iterator[Pair]:
    """A package also holds each document untranslated, and in the project's other languages."""
    found = False
    for file in files:
        pairs = map(whole, _with_places(xliff.read(file, options), xliff, file))
        if any(pair.source and pair.target for pair in pairs):
            found = True
            yield from _read_bilingual(xliff, file, options)
    if not found:
        raise InputError(f"{path} has no translated segments in {' and '.join(options.languages)}")


def _read_paired(format: Format, files: list[File], options: Options) -> list[Iterator[Pair]]:
    readers = []
    for source, target in _couples(files, format, options):
        # A Word document has no lines to keep in step.
        has_word = format.name == "Parallel" and (source.is_word or target.is_word)
        read = read_documents if has_word else format.read
        readers.append(_with_places(read(source, target, options), format, source))
    return readers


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
    formats = all_formats()
    if format and format not in formats:
        raise InputError(f"'{format}' is not one of the formats {', '.join(formats)}")

    inputs = []
    loose_files = []
    for path in map(Path, paths):
        files = [file.rewindable() for file in files_in(path, encoding)]
        inputs.append((path, files))
        if not is_package(path):
            loose_files += files

    file_formats = {}
    for file in loose_files:
        found = formats[format] if format else format_of(file, formats, options, alone=len(loose_files) == 1)
        if sentence_align and found.name == "Parallel":
            found = formats["Documents"]
        file_formats[file] = found

    readers = []
    for path, files in inputs:
        if is_package(path):
            readers.append(_read_package(formats["Xliff"], path, files, options))
            continue
        for file in files:
            found = file_formats[file]
            if not found.paired:
                readers.append(_read_bilingual(found, file, options))
                continue
            # All the files of a paired format are read when the first of them is met.
            alike = [other for other in loose_files if file_formats[other] is found]
            if file is alike[0]:
                readers += _read_paired(found, alike, options)
    return chain.from_iterable(readers)
