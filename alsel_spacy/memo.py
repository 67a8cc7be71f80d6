"""A cache for work that is done once for each distinct word."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


SIZE = 100_000


class Bounded(dict[K, V]):
    """A cache that starts again when full, so memory stays flat over any length of text. It pickles empty."""

    def keep(self, key: K, value: V) -> V:
        if len(self) >= SIZE:
            self.clear()
        self[key] = value
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return Bounded, ()


class Memo(Bounded[K, V]):
    """A function's results by argument. Unlike `lru_cache` it can belong to an object and pickle with it."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self.function = function

    def __missing__(self, key: K) -> V:
        return self.keep(key, self.function(key))

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self.function,)
