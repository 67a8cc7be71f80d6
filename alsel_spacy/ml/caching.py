"""Every cache that grows with the text, and their limits, which keep memory flat over any length of it.

`cached` is for a function, `Memo` for a method, and `ArrayCache` for a batch of keys at a time. What is cached for a
closed set, such as a table's categories, needs no limit and uses `functools.cache`.

Memory stops growing only when the last cache is full, so the limits are low enough that all fill early. A full cache
keeps its size: caches that emptied at different times would add up to a new peak now and then.
"""

import threading
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy
from numpy import ndarray

from . import hashing

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])

# About as many distinct words as a long book has.
LIMIT = 70_000
# For values of a kilobyte or so, such as all of a word's analyses, and for what stands behind another cache.
LIMIT_OF_LARGE = 20_000
# For large values that few words need, such as a name's spellings, which would be slow to fill any other.
LIMIT_OF_RARE = 4_000

# For `forget_all`, by their ids.
_FUNCTIONS: WeakValueDictionary[int, Any] = WeakValueDictionary()
_MEMOS: WeakValueDictionary[int, "Memo"] = WeakValueDictionary()


def _cached(function: F, limit: int) -> F:
    wrapper: Any = lru_cache(maxsize=limit)(function)
    _FUNCTIONS[id(wrapper)] = wrapper
    return wrapper


def cached(function: F) -> F:
    return _cached(function, LIMIT)


def cached_large(function: F) -> F:
    """With the lower limit, `LIMIT_OF_LARGE`."""
    return _cached(function, LIMIT_OF_LARGE)


def forget_all() -> None:
    """Empty the caches of every function and method, for work that needs the memory more."""
    for function in list(_FUNCTIONS.values()):
        function.cache_clear()
    for memo in list(_MEMOS.values()):
        memo.clear()


def mixed(*columns: ndarray) -> ndarray:
    """One 64-bit key for each row of some integer columns."""
    keys = numpy.zeros(columns[0].shape, "uint64")
    for column in columns:
        keys ^= column.astype("uint64", copy=False)
        keys *= hashing.MIX
        keys ^= keys >> hashing.HALF
    return keys


def distinct(keys: ndarray) -> tuple[ndarray, ndarray, ndarray]:
    """The distinct keys in the order that they come, where each first comes, and each key's place among them."""
    found = numpy.empty(len(keys), "int64")
    firsts = numpy.empty(len(keys), "int32")
    numbers = numpy.empty(len(keys), "int32")
    count = hashing.number(keys.astype("int64"), hashing.empty_slots(len(keys)), found, firsts, numbers)
    return found[:count], firsts[:count], numbers


def _with_room(rows: ndarray, room: int) -> ndarray:
    """The spare rows are not written, so the system gives them no memory until they are used."""
    larger = numpy.empty((room, *rows.shape[1:]), rows.dtype)
    larger[: len(rows)] = rows
    return larger


class ArrayCache:
    """Rows of `width` values, or single values. When full it starts again over its old rows. It pickles empty.

    Its `limit` is LIMIT unless given.
    """

    def __init__(self, dtype: str, width: int | None = None, limit: int | None = None) -> None:
        self.limit = limit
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
            if self._size > (self.limit or LIMIT):
                self._size = 0
                self._slots[:] = -1
            if hashing.find(self._keys, self._slots, keys, found):
                missing = numpy.flatnonzero(found < 0)
                new, firsts, numbers = distinct(keys[missing])
                found[missing] = self._size + numbers
                self._add(new, make(missing[firsts]))
            return self._values.take(found, axis=0)

    def _add(self, keys: ndarray, values: Iterable[Any]) -> None:
        values = values if isinstance(values, ndarray) else list(values)
        first = self._size
        last = first + len(keys)
        if last > len(self._keys):
            self._keys = _with_room(self._keys[:first], 2 * last)
            self._values = _with_room(self._values[:first], 2 * last)
            self._slots = hashing.empty_slots(2 * last)
            hashing.insert(self._keys, self._slots, 0, first)
        self._keys[first:last] = keys
        self._values[first:last] = numpy.fromiter(values, self.dtype) if self.width is None else values
        self._size = last
        hashing.insert(self._keys, self._slots, first, last)

    def __reduce__(self) -> tuple[Any, ...]:
        return ArrayCache, (self.dtype, self.width, self.limit)


class Memo(dict[K, V]):
    """A function's results by argument. Unlike `lru_cache` it can belong to an object, and pickles with it, empty.

    When full it forgets its oldest results. Its `limit` is LIMIT unless given.
    """

    def __init__(self, function: Callable[[K], V], limit: int | None = None) -> None:
        self.function = function
        self.limit = limit
        _MEMOS[id(self)] = self

    def __missing__(self, key: K) -> V:
        self._make_room()
        value = self[key] = self.function(key)
        return value

    def keep(self, keys: Iterable[K], values: Iterable[V]) -> None:
        """Results that were worked out together."""
        for key, value in zip(keys, values, strict=True):
            self._make_room()
            self[key] = value

    def _make_room(self) -> None:
        limit = self.limit or LIMIT
        if len(self) >= limit:
            for key in list(self)[: limit // 20 + 1]:  # many at once, because finding them takes a pass over the keys
                self.pop(key, None)  # another thread may have been first

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self.function, self.limit)
