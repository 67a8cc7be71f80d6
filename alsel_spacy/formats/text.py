"""Plain text: one file of lines, or two line-parallel files."""

import sys
from pathlib import Path

import charset_normalizer

from ..errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1256", "iso8859_6"]


def decode(data: bytes, name: str) -> str:
    # The usual threshold rejects honest text that is dense with diacritics or punctuation.
    match = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=10).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name} is not text in UTF-8, UTF-16, Windows-1256 or ISO-8859-6")
    return str(match)


def read_lines(path: Path | None) -> list[str]:
    """The lines of a file, or of standard input. Only a line feed ends one, in a file that has any."""
    name = str(path or "standard input")
    text = decode(path.read_bytes() if path else sys.stdin.buffer.read(), name)
    if not text.strip():
        raise InputError(f"{name} is empty")
    newline = "\n" if "\n" in text.rstrip() else "\r"
    return [line.removesuffix("\r") for line in text.removesuffix("\n").removesuffix("\r").split(newline)]


def read_parallel(source: Path, target: Path) -> list[tuple[str, str]]:
    """Pair two files line by line. Blank lines at the end of the longer one do not count."""
    sources, targets = read_lines(source), read_lines(target)
    shared = min(len(sources), len(targets))
    if any(line.strip() for line in sources[shared:] + targets[shared:]):
        raise InputError(
            f"{source} has {len(sources)} lines and {target} has {len(targets)}: "
            "line-parallel files need the same number"
        )
    return list(zip(sources, targets, strict=False))
