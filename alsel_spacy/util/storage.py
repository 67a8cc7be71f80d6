"""A corpus too large for memory. The files have no names, so a killed run leaves nothing behind."""

import tempfile
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy
from numpy import ndarray


class GrowingArray:
    def __init__(self, dtype: str) -> None:
        self.dtype = dtype
        self.file = tempfile.TemporaryFile()  # noqa: SIM115 (the mapping outlives any block)

    def extend(self, values: ndarray | bytes) -> None:
        self.file.write(values if isinstance(values, bytes) else values.astype(self.dtype).tobytes())

    def read(self) -> ndarray:
        """Everything written so far, mapped from the file. Nothing more can be added."""
        with self.file:
            self.file.flush()
            if not self.file.tell():
                return numpy.zeros(0, self.dtype)
            return numpy.asarray(numpy.memmap(self.file, self.dtype, mode="c"))


class StoredPairs(Sequence[tuple[str, str]]):
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        data = GrowingArray("uint8")
        self.ends = array("q", [0])
        for source, target in pairs:
            for text in (source.encode(), target.encode()):
                data.extend(text)
                self.ends.append(self.ends[-1] + len(text))
        self.data = data.read().data

    def __len__(self) -> int:
        return len(self.ends) // 2

    def __getitem__(self, n: Any) -> Any:
        start, middle, end = self.ends[2 * n : 2 * n + 3]
        return str(self.data[start:middle], "utf-8"), str(self.data[middle:end], "utf-8")

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return map(self.__getitem__, range(len(self)))
