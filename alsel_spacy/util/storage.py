"""A corpus too large for memory. The files have no names, so a killed run leaves nothing behind."""

import mmap
import os
import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy
from numpy import ndarray


class GrowingArray:
    def __init__(self, dtype: str) -> None:
        self.dtype = dtype
        self.file = tempfile.TemporaryFile()  # noqa: SIM115 (the mapping outlives any block)

    def extend(self, values: ndarray) -> None:
        self.file.write(numpy.ascontiguousarray(values, self.dtype).data)

    def read(self) -> ndarray:
        """Everything written so far, mapped from the file. Nothing more can be added."""
        with self.file:
            self.file.flush()
            if not self.file.tell():
                return numpy.zeros(0, self.dtype)
            return numpy.asarray(numpy.memmap(self.file, self.dtype, mode="r+"))


def on_disk(values: ndarray) -> ndarray:
    stored = GrowingArray(values.dtype.str)
    stored.extend(values)
    return stored.read()


def release(*arrays: ndarray) -> None:
    """Give back the memory of those arrays that are mapped from a GrowingArray, until they are next read."""
    for values in arrays:
        owner: Any = values
        while isinstance(owner, ndarray):
            owner = owner.base
        if isinstance(owner, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
            owner.madvise(mmap.MADV_DONTNEED)


class StoredPairs(Sequence[tuple[str, str]]):
    """They are read and not mapped, since reading a few through a mapping brings most of it into memory."""

    def __init__(self, pairs: Iterable[tuple[str, str]] = ()) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (it is closed with this object)
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()
        self._ends = array("q", [0])
        for source, target in pairs:
            self.append(source, target)
        self._file.flush()

    def append(self, source: str, target: str) -> None:
        for text in (source, target):
            self._ends.append(self._ends[-1] + self._file.write(text.encode()))

    def _read(self, start: int, end: int) -> bytes:
        self._file.flush()
        if hasattr(os, "pread"):  # forked processes share the file's position
            return os.pread(self._file.fileno(), end - start, start)
        with self._lock:
            self._file.seek(start)
            data = self._file.read(end - start)
            self._file.seek(0, os.SEEK_END)
        return data

    def __len__(self) -> int:
        return len(self._ends) // 2

    def __getitem__(self, n: Any) -> Any:
        start, middle, end = self._ends[2 * n : 2 * n + 3]
        data = self._read(start, end)
        return data[: middle - start].decode(), data[middle - start :].decode()

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return map(self.__getitem__, range(len(self)))
