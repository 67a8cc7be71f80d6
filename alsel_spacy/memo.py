"""A cache for work that is done once for each distinct word."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


SIZE = 100_000


class Memo(dict[K, V]):
    """A function's results by argument. Unlike `lru_cache` it can belong to an object, and pickles with it, empty.

    It starts again when full, so memory stays flat over any length of text.
    """

    def __init__(self, function: Callable[[K], V]) -> None:
        self.function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= SIZE:
            self.clear()
        value = self[key] = self.function(key)
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self.function,)
