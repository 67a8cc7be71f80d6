"""Text in any plausible encoding or in a Word document, as a stream of chunks or of lines."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import charset_normalizer

from ..util.errors import InputError
from .files import File, one_file

ENCODINGS = ["utf_8", "utf_16", "cp1256", "iso8859_6", "cp1252", "cp720"]
# Any few bytes are some text in these, but real UTF-16 has a zero byte in each space and line end.
_UNMARKED_UTF16 = ["utf_16_le", "utf_16_be"]
_MIXED_WORD = re.compile("[A-Za-zÀ-ÿ][\u0621-\u0652]|[\u0621-\u0652][A-Za-zÀ-ÿ]")
MAX_LINE_CHARS = 1_000_000
_CHUNK = 1 << 20
_ZIP_START = b"PK\x03\x04"
_OTHER_DOCUMENTS = (".doc", ".rtf", ".odt")
# UTF-32's marks come first, since one of them starts with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


def _detected(head: bytes, name: str) -> str:
    # A longer file is judged by its start, cut at a line so as not to cut a character.
    sample = head
    if len(head) >= _CHUNK and b"\0" not in head:
        last_break = max(head.rfind(b"\n"), head.rfind(b" "))
        sample = head[: last_break + 1]
    candidates = ENCODINGS + _UNMARKED_UTF16 if b"\0" in head else ENCODINGS
    # The usual threshold rejects honest text that is dense with diacritics or punctuation.
    matches = charset_normalizer.from_bytes(sample, cp_isolation=candidates, threshold=10)
    best = matches.best()
    if best is None or "\0" in str(best):
        cause = " (it has zero bytes)" if b"\0" in head else ""
        raise InputError(f"{name} is not text in an encoding that is read{cause}: save it as UTF-8, or give --encoding")
    if best.encoding.startswith("utf_16"):
        return best.encoding
    # UTF-8 with a bad byte or two is also valid Windows-1256, and would be read as nonsense.
    lenient = sample.decode("utf-8", "replace")
    if len(sample) - len(lenient) >= 3 * lenient.count("\ufffd"):
        return "utf_8"
    best_fit = (best.chaos, best.coherence)
    tied = [match.encoding for match in matches if (match.chaos, match.coherence) == best_fit]
    if len(tied) == 1:
        return best.encoding
    # A few words fit several code pages. Windows-1256 is by far the commonest, if it makes words of them.
    if "cp1256" in tied and not _MIXED_WORD.search(sample.decode("cp1256")):
        return "cp1256"
    raise InputError(f"{name} could be in {' or '.join(tied)}: save it as UTF-8, or give --encoding")


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # which also refuses the codecs that are not for text, such as base64
        return codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError) as error:
        raise InputError(f"'{encoding}' is not a text encoding: give a name such as utf-8, cp1256 or cp720") from error


def _is_utf8(head: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head, final=len(head) < _CHUNK)
    except UnicodeDecodeError:
        return False
    return b"\0" not in head  # which unmarked UTF-16 has


def prefer_unicode(file: File) -> File:
    """Overrule the named encoding if the file is plainly Unicode, as a glossary beside a legacy text often is."""
    if not file.encoding:
        return file
    _decoder(file.encoding)  # a misspelt name is still refused
    with file.open() as stream:
        head = stream.read(_CHUNK)
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return replace(file, encoding=encoding)
    return replace(file, encoding="utf-8") if _is_utf8(head) else file


def _decoded_chunks(file: File) -> Iterator[str]:
    with file.open() as stream:
        head = stream.read(_CHUNK)
        if head.startswith(_ZIP_START):
            raise InputError(f"{file.name} is a zip or an Office file: give it by a name that ends in its own suffix")
        encoding = file.encoding or _detected(head, file.name)
        decoder = _decoder(encoding)
        line = 1
        blank = True
        for data in chain([head], iter(lambda: stream.read(_CHUNK), b""), [b""]):
            try:
                text = decoder.decode(data, final=not data)
                text.encode()  # which refuses half a surrogate pair, as UTF-7 can give
            except UnicodeError as error:
                if isinstance(error, UnicodeDecodeError):
                    line += error.object.count(b"\n", 0, error.start)
                elif isinstance(error, UnicodeEncodeError):
                    line += error.object.count("\n", 0, error.start)
                expected = file.encoding or "the encoding of the rest"
                raise InputError(f"{file.name}, line {line}: damaged, or not in {expected}") from error
            if blank:
                text = text.lstrip("\ufeff")
            line += text.count("\n")
            blank = blank and not text.strip()
            if not (blank and len(head) < _CHUNK):
                yield text
    if blank:
        raise InputError(f"{file.name} is empty")


def chunks(file: File) -> Iterator[str]:
    from .docx import docx_text  # which reads its XML through this function

    if file.suffix in _OTHER_DOCUMENTS:
        raise InputError(f"{file.name}: {file.suffix} files are not read; save it as DOCX")
    if file.is_word:
        yield docx_text(file)
    else:
        yield from _decoded_chunks(file)


def head_of(file: File) -> str:
    """Enough of the start of a file to tell its format and language."""
    return next(chunks(file))[:100_000]


def _line_end(text: str) -> str:
    """A line feed, unless most lines end in a carriage return alone. The other is then part of a line."""
    lone_returns = len(re.findall(r"\r(?![\r\n])", text))
    return "\r" if lone_returns > text.count("\n") else "\n"


def lines(path: str | Path | File | None, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file, or of standard input."""
    file = one_file(path, encoding)
    rest = ""
    newline = ""
    number = 0
    for text in chunks(file):
        newline = newline or _line_end(text.rstrip())
        *whole, rest = (rest + text).split(newline)
        for offset, line in enumerate([*whole, rest], 1):
            if len(line) > MAX_LINE_CHARS:
                raise InputError(f"{file.name}, line {number + offset}: over {MAX_LINE_CHARS:,} characters")
        number += len(whole)
        yield from (line.removesuffix("\r") for line in whole)
    if rest.strip("\r\n"):
        yield rest.rstrip("\r\n")


def lines_with_ends(path: Path | File | None, encoding: str | None = None) -> Iterator[str]:
    """Lines that make up the whole text again, each with whatever ends it."""
    file = one_file(path, encoding)
    rest = ""
    for text in chunks(file):
        *whole, rest = (rest + text).splitlines(keepends=True) or [""]
        if any(len(line) > MAX_LINE_CHARS for line in [*whole, rest]):
            raise InputError(f"{file.name}: a line has over {MAX_LINE_CHARS:,} characters")
        yield from whole
    if rest:
        yield rest


def read_lines(path: str | Path | File | None, encoding: str | None = None) -> list[str]:
    """The lines of a text file or of standard input, or the paragraphs of a Word document."""
    return list(lines(path, encoding))
