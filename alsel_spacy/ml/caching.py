"""Every cache that grows with the text, and their limits, which keep memory flat over any length of it.

`cached` is for a function, `Memo` for a method, `BatchMemo` for a function of many values at once, and `ArrayCache` and
`tabulated` for arrays of keys. What is cached for a closed set, such as a table's categories, needs no limit and uses
`functools.cache` or `Numbering`.

Memory stops growing only when the last cache is full, so the limits are low enough that all fill early. A full cache
keeps its size: caches that emptied at different times would add up to a new peak now and then.
"""

import sys
import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy
from numpy import ndarray
from numpy.typing import DTypeLike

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
_MEMOS: WeakValueDictionary[int, "Memo | ArrayCache"] = WeakValueDictionary()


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
    """One 64-bit key for each row of some integer columns, which have one shape."""
    keys = numpy.zeros(columns[0].shape, "uint64")
    flat_keys = keys.ravel()
    for column in columns:
        hashing.mix_into(flat_keys, column.astype("uint64").reshape(keys.size))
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

    def __init__(self, dtype: DTypeLike, width: int | None = None, limit: int | None = None) -> None:
        self.limit = limit
        self.dtype = dtype
        self.width = width
        self._lock = threading.Lock()
        self.clear()

    def clear(self) -> None:
        with self._lock:
            self._size = 0
            self._keys = numpy.zeros(0, "int64")
            self._slots = numpy.full(1, -1, "int32")
            self._values = numpy.zeros((0,) if self.width is None else (0, self.width), self.dtype)

    def __call__(self, keys: ndarray, make: Callable[[ndarray], Iterable[Any]]) -> ndarray:
        """Each key's value. `make` takes a position in `keys` for each one that is new, and gives their values."""
        keys = keys.astype("int64")
        found = numpy.empty(len(keys), "int64")
        with self._lock:
            if self._size > (self.limit or LIMIT):
                self._size = 0
                self._slots[:] = -1
            if missing := hashing.find(self._keys, self._slots, keys, found):
                self._add(keys, found, missing, make)
            return self._values.take(found, axis=0)

    def _add(self, keys: ndarray, found: ndarray, missing: int, make: Callable[[ndarray], Iterable[Any]]) -> None:
        first = self._size
        if first + missing > len(self._keys):
            self._keys = _with_room(self._keys[:first], 2 * first + missing)
            self._slots = hashing.empty_slots(len(self._keys))
            hashing.insert(self._keys, self._slots, 0, first)
        firsts = numpy.empty(missing, "int64")
        # Until it has the new keys' values it counts as full, so that it starts again if `make` fails.
        self._size = sys.maxsize
        last = hashing.add_missing(self._keys, self._slots, first, keys, found, firsts)
        values = make(firsts[: last - first])
        if not isinstance(values, ndarray):
            values = numpy.fromiter(values, self.dtype) if self.width is None else list(values)
        if last > len(self._values):
            self._values = _with_room(self._values[:first], 2 * last)
        self._values[first:last] = values
        self._size = last

    def __reduce__(self) -> tuple[Any, ...]:
        return ArrayCache, (self.dtype, self.width, self.limit)


def tabulated(
    dtype: DTypeLike, width: int | None = None, limit: int | None = None
) -> Callable[[Callable[..., Any]], Callable[..., ndarray]]:
    """Make a function of some integers take columns of them. It is called once for each distinct row."""

    def over_columns(function: Callable[..., Any]) -> Callable[..., ndarray]:
        results = ArrayCache(dtype, width, limit)
        _MEMOS[id(results)] = results

        def look_up(*columns: ndarray) -> ndarray:
            keys = mixed(*columns) if len(columns) > 1 else columns[0]
            return results(keys, lambda new: map(function, *[column[new].tolist() for column in columns]))

        return look_up

    return over_columns


class Numbering(dict[K, int]):
    """A number for each value of a closed set, in the order that they are asked for."""

    def __init__(self) -> None:
        self._values: list[K] = []
        self._lock = threading.Lock()

    def __missing__(self, value: K) -> int:
        with self._lock:
            self._values.append(value)
            return self.setdefault(value, len(self._values) - 1)

    def value(self, number: int) -> K:
        return self._values[number]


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

    def _make_room(self) -> None:
        limit = self.limit or LIMIT
        if len(self) >= limit:
            for key in list(self)[: limit // 20 + 1]:  # many at once, because finding them takes a pass over the keys
                self.pop(key, None)  # another thread may have been first

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self.function, self.limit)


class BatchMemo(Memo[K, V]):
    """For a function that takes a list of arguments and gives a result for each."""

    def __init__(self, function: Callable[[list[K]], Iterable[V]], limit: int | None = None) -> None:
        super().__init__(lambda key: next(iter(function([key]))), limit)
        self._batch_function = function

    def many(self, keys: Sequence[K]) -> list[V]:
        """Those that are new are worked out together."""
        results: dict[K, Any] = {key: self.get(key) for key in keys}
        new = [key for key, result in results.items() if result is None]
        if new:
            for key, result in zip(new, self._batch_function(new), strict=True):
                self._make_room()
                self[key] = results[key] = result
        return [results[key] for key in keys]

    def __reduce__(self) -> tuple[Any, ...]:
        return BatchMemo, (self._batch_function, self.limit)
