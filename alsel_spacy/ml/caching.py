"""Every cache that grows with the text, and their limits, which keep memory flat over any length of it.

`cached` is for a function, `Memo` for a method, and `ArrayCache` for a batch of keys at a time. What is cached for a
closed set, such as a table's categories, needs no limit and uses `functools.cache`.
"""

import threading
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

import numpy
from numpy import ndarray

from . import hashing

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

LIMIT = 100_000
# For values of a kilobyte or so, such as all of a word's analyses.
LIMIT_OF_LARGE = 20_000

cached = lru_cache(maxsize=LIMIT)
cached_large = lru_cache(maxsize=LIMIT_OF_LARGE)

_HALF = numpy.uint64(29)


def mixed(*columns: ndarray) -> ndarray:
    """One 64-bit key for each row of some integer columns."""
    keys = numpy.zeros(columns[0].shape, "uint64")
    for column in columns:
        keys ^= column.astype("uint64", copy=False)
        keys *= hashing.MIX
        keys ^= keys >> _HALF
    return keys


def distinct(keys: ndarray) -> tuple[ndarray, ndarray, ndarray]:
    """The distinct keys in the order that they come, where each first comes, and each key's place among them."""
    found = numpy.empty(len(keys), "int64")
    firsts = numpy.empty(len(keys), "int32")
    numbers = numpy.empty(len(keys), "int32")
    count = hashing.number(keys.astype("int64"), hashing.empty_slots(len(keys)), found, firsts, numbers)
    return found[:count], firsts[:count], numbers


class ArrayCache:
    """Rows of `width` values, or single values. It starts again when full, and it pickles empty."""

    def __init__(self, dtype: str, width: int | None = None) -> None:
        self.dtype = dtype
        self.width = width
        self._lock = threading.Lock()
        self._size = 0
        self._keys = numpy.zeros(0, "int64")
        self._slots = numpy.full(1, -1, "int32")
        self._values = numpy.zeros((0,) if width is None else (0, width), dtype)

    def __call__(self, keys: ndarray, make: Callable[[ndarray], Iterable[Any]]) -> ndarray:
        """Each key's value. `make` takes a position in `keys` for each one that is new, and gives their values."""
        keys = keys.astype("int64")
        found = numpy.empty(len(keys), "int64")
        with self._lock:
            if self._size > LIMIT:
                self._size = 0
                self._slots[:] = -1
            if hashing.find(self._keys, self._slots, keys, found):
                missing = numpy.flatnonzero(found < 0)
                new, firsts, numbers = distinct(keys[missing])
                found[missing] = self._size + numbers
                self._add(new, list(make(missing[firsts])))
            return self._values.take(found, axis=0)

    def _add(self, keys: ndarray, values: list[Any]) -> None:
        first = self._size
        last = first + len(keys)
        if last > len(self._keys):
            self._keys = numpy.resize(self._keys, 2 * last)
            self._values = numpy.resize(self._values, (2 * last, *self._values.shape[1:]))
            self._slots = hashing.empty_slots(2 * last)
            hashing.insert(self._keys, self._slots, 0, first)
        self._keys[first:last] = keys
        self._values[first:last] = numpy.fromiter(values, self.dtype) if self.width is None else values
        self._size = last
        hashing.insert(self._keys, self._slots, first, last)

    def __reduce__(self) -> tuple[Any, ...]:
        return ArrayCache, (self.dtype, self.width)


class Memo(dict[K, V]):
    """A function's results by argument. Unlike `lru_cache` it can belong to an object, and pickles with it, empty.

    It starts again when full, so memory stays flat over any length of text.
    """

    def __init__(self, function: Callable[[K], V]) -> None:
        self.function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= LIMIT:
            self.clear()
        value = self[key] = self.function(key)
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self.function,)
