"""Text in any plausible encoding, as a stream of chunks or of lines."""

import codecs
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import charset_normalizer

from ..errors import InputError
from .files import File, one_file

ENCODINGS = ["utf_8", "utf_16", "cp1256", "iso8859_6", "cp1252"]
# Any few bytes are some text in these, but real UTF-16 has a zero byte in each space and line end.
_UNMARKED_UTF16 = ["utf_16_le", "utf_16_be"]
MAX_LINE_CHARS = 1_000_000
_CHUNK = 1 << 20


def _detected(head: bytes, name: str) -> str:
    # A longer file is judged by its start, cut at a line so as not to cut a character.
    sample = head if len(head) < _CHUNK or b"\0" in head else head[: max(head.rfind(b"\n"), head.rfind(b" ")) + 1]
    candidates = ENCODINGS + _UNMARKED_UTF16 if b"\0" in head else ENCODINGS
    # The usual threshold rejects honest text that is dense with diacritics or punctuation.
    matches = charset_normalizer.from_bytes(sample, cp_isolation=candidates, threshold=10)
    best = matches.best()
    if best is None or "\0" in str(best):
        raise InputError(f"{name} is not text in an encoding that is read: save it as UTF-8, or give --encoding")
    if best.encoding.startswith("utf_16"):
        return best.encoding
    # UTF-8 with a bad byte or two is also valid Windows-1256, and would be read as nonsense.
    lenient = sample.decode("utf-8", "replace")
    if len(sample) - len(lenient) >= 3 * lenient.count("\ufffd"):
        return "utf_8"
    tied = [match.encoding for match in matches if (match.chaos, match.coherence) == (best.chaos, best.coherence)]
    if len(tied) > 1:
        raise InputError(f"{name} could be in {' or '.join(tied)}: save it as UTF-8, or give --encoding")
    return best.encoding


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # which also refuses the codecs that are not for text, such as base64
        return codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError) as error:
        raise InputError(f"'{encoding}' is not a text encoding: give a name such as utf-8, cp1256 or cp720") from error


def chunks(file: File) -> Iterator[str]:
    with file.open() as stream:
        head = stream.read(_CHUNK)
        encoding = file.encoding or _detected(head, file.name)
        decoder = _decoder(encoding)
        line = 1
        blank = True
        for data in chain([head], iter(lambda: stream.read(_CHUNK), b""), [b""]):
            try:
                text = decoder.decode(data, final=not data)
            except UnicodeError as error:
                if isinstance(error, UnicodeDecodeError):
                    line += error.object.count(b"\n", 0, error.start)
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


def head_of(file: File) -> str:
    """Enough of the start of a file to tell its format and language."""
    return next(chunks(file))[:100_000]


def lines(path: Path | File | None, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file, or of standard input. Only a line feed ends one, in a file that has any."""
    file = one_file(path, encoding)
    rest, newline, number = "", "", 0
    for text in chunks(file):
        newline = newline or ("\r" if "\r" in text.rstrip() and "\n" not in text.rstrip() else "\n")
        *whole, rest = (rest + text).split(newline)
        for offset, line in enumerate([*whole, rest], 1):
            if len(line) > MAX_LINE_CHARS:
                raise InputError(f"{file.name}, line {number + offset}: over {MAX_LINE_CHARS:,} characters")
        number += len(whole)
        yield from (line.removesuffix("\r") for line in whole)
    if rest.strip("\r\n"):
        yield rest.rstrip("\r\n")


def read_lines(path: Path | File | None, encoding: str | None = None) -> list[str]:
    return list(lines(path, encoding))
