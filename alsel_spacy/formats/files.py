"""Input as streams of bytes, out of any gzip or zip around them."""

import gzip
import io
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from ..util.errors import InputError, summary

# Text packs to about a fifth. An archive may unpack to this many times its size, or to the minimum.
MAX_RATIO = 200
MIN_ALLOWANCE = 100_000_000
STDIN = "standard input"
XLIFF_SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
WORD_SUFFIXES = (".docx", ".docm", ".dotx", ".dotm")
# Translation tools' zips, which hold XLIFF among settings, skeletons and the original documents.
PACKAGE_SUFFIXES = (".sdlppx", ".sdlrpx", ".wsxz", ".mqxlz", ".xlz")
_OPUS_EXTRA = re.compile(r"(.+\.\w+-\w+)\.(?:xml|scores)")


def _allowance(packed: int) -> int:
    return max(MIN_ALLOWANCE, MAX_RATIO * packed)


def _too_large(name: str) -> InputError:
    return InputError(f"{name} unpacks to over {MAX_RATIO} times its size and over 100 MB, which no real text does")


def check_archive(name: str, archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    packed = sum(member.compress_size for member in members)
    unpacked = sum(member.file_size for member in members)
    if unpacked > _allowance(packed):
        raise _too_large(name)


class _Limited(io.RawIOBase):
    def __init__(self, stream: Any, name: str, packed: int) -> None:
        self.stream = stream
        self.name = name
        self.left = _allowance(packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self.stream.readinto(buffer)
        self.left -= size
        if self.left < 0:
            raise _too_large(self.name)
        return size


@dataclass(frozen=True)
class File:
    """`name` is for messages, and ends in the suffix of what is inside any gzip. `encoding` is the user's word."""

    name: str
    opener: Callable[[], Any]
    packed: int | None = None
    encoding: str | None = None

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name.lower().removesuffix(".gz")).suffix

    @property
    def is_word(self) -> bool:
        return self.suffix in WORD_SUFFIXES

    def rewindable(self) -> "File":
        """A pipe can be read only once, and a file's format is found by reading its start."""
        if self.name != STDIN and not Path(self.name).is_fifo():
            return self
        with self.opener() as stream:
            return replace(self, opener=partial(io.BytesIO, stream.read()))

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                if self.packed is None:
                    yield stream
                else:
                    yield io.BufferedReader(_Limited(gzip.GzipFile(fileobj=stream), self.name, self.packed))
        except (gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise InputError(f"{self.name} is damaged or cut short: {summary(error)}") from error


def _file(name: str, opener: Callable[[], Any], size: int) -> File:
    return File(name, opener, size if name.lower().endswith(".gz") else None)


@contextmanager
def _member(path: Path, name: str) -> Iterator[IO[bytes]]:
    with zipfile.ZipFile(path) as archive, archive.open(name) as stream:
        yield stream


def _is_data(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    notes = path.stem.upper() in ("README", "LICENSE", "LICENCE") or path.suffix.lower() in (".md", ".ids", ".pdf")
    hidden = any(part.startswith((".", "__MACOSX")) for part in path.parts)
    return not (member.is_dir() or notes or hidden)


def _is_opus_extra(name: str, names: list[str]) -> bool:
    """Whether it is the links or scores that OPUS packs beside a corpus's two sides."""
    extra = _OPUS_EXTRA.fullmatch(name)
    if not extra:
        return False
    return sum(other.startswith(f"{extra[1]}.") for other in names) > 2


def is_package(path: Path) -> bool:
    return path.suffix.lower() in PACKAGE_SUFFIXES


def _archived_files(path: Path) -> list[File]:
    try:
        with zipfile.ZipFile(path) as archive:
            check_archive(str(path), archive)
            members = sorted(filter(_is_data, archive.infolist()), key=lambda member: member.filename)
    except zipfile.BadZipFile as error:
        raise InputError(f"{path} is not a zip file, or is cut short") from error
    names = [member.filename for member in members]
    members = [member for member in members if not _is_opus_extra(member.filename, names)]
    if is_package(path):
        members = [member for member in members if member.filename.lower().endswith(XLIFF_SUFFIXES)]
    if not members:
        raise InputError(f"{path} {'holds no XLIFF' if is_package(path) else 'is empty'}")
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{path} needs a password: unpack it first")
    files = []
    for member in members:
        opener = partial(_member, path, member.filename)
        files.append(_file(f"{path}/{member.filename}", opener, member.compress_size))
    return files


def files_in(path: Path | None, encoding: str | None = None) -> list[File]:
    """A file, the files in a zip, or standard input."""
    if path is None or str(path) == "-":
        files = [File(STDIN, lambda: sys.stdin.buffer)]
    elif not path.exists():
        raise InputError(f"{path}: No such file or directory")
    elif path.is_dir():
        raise InputError(f"{path}: Is a directory")
    elif path.suffix.lower() == ".zip" or is_package(path):
        files = _archived_files(path)
    else:
        files = [_file(str(path), partial(path.open, "rb"), path.stat().st_size)]
    return [replace(file, encoding=encoding) for file in files]


def one_file(path: str | Path | File | None, encoding: str | None = None) -> File:
    if isinstance(path, File):
        return path
    first, *others = files_in(None if path is None else Path(path), encoding)
    if others:
        raise InputError(f"{path} holds {len(others) + 1} files, where one is wanted")
    return first
