"""Text in any plausible encoding, as a stream of chunks or of lines."""

import codecs
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import charset_normalizer

from ..errors import InputError
from .files import File, one_file

ENCODINGS = ["utf_8", "utf_16", "cp1256", "iso8859_6", "cp1252"]
MAX_LINE_CHARS = 1_000_000
_CHUNK = 1 << 20


def _encoding(head: bytes, name: str) -> str:
    # A longer file is judged by its start, cut at a line so as not to cut a character.
    sample = head if len(head) < _CHUNK or b"\0" in head else head[: max(head.rfind(b"\n"), head.rfind(b" ")) + 1]
    # The usual threshold rejects honest text that is dense with diacritics or punctuation.
    match = charset_normalizer.from_bytes(sample, cp_isolation=ENCODINGS, threshold=10).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name} is not text in an encoding that is read: save it as UTF-8")
    # UTF-8 with a bad byte or two is also valid Windows-1256, and would be read as nonsense.
    lenient = sample.decode("utf-8", "replace")
    mostly_utf8 = len(sample) - len(lenient) >= 3 * lenient.count("\ufffd")
    return "utf-8-sig" if mostly_utf8 and match.encoding != "utf_16" else match.encoding


def chunks(file: File) -> Iterator[str]:
    with file.open() as stream:
        head = stream.read(_CHUNK)
        encoding, line, blank = _encoding(head, file.name), 1, True
        decoder = codecs.getincrementaldecoder(encoding)()
        for data in chain([head], iter(lambda: stream.read(_CHUNK), b""), [b""]):
            try:
                text = decoder.decode(data, final=not data)
            except UnicodeDecodeError as error:
                line += error.object.count(b"\n", 0, error.start)
                raise InputError(f"{file.name}, line {line}: damaged, or not in the encoding of the rest") from error
            line, blank = line + text.count("\n"), blank and not text.strip()
            if not (blank and len(head) < _CHUNK):
                yield text
    if blank:
        raise InputError(f"{file.name} is empty")


def lines(path: Path | File | None) -> Iterator[str]:
    """The lines of a file, or of standard input. Only a line feed ends one, in a file that has any."""
    file = one_file(path)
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


def read_lines(path: Path | File | None) -> list[str]:
    return list(lines(path))
