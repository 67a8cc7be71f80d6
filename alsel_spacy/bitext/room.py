"""Between two steps on a large corpus, give back the memory that the first one used."""

import ctypes
import gc
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from ..ml.caching import forget_all
from ..util.storage import release
from .encoding import EncodedText

# A smaller corpus gains more from its caches than they cost. A larger one has more words than they hold.
MANY_TOKENS = 10_000_000
_ITEMS_BETWEEN = 10_000

T = TypeVar("T")


def _trim_heap() -> None:
    """glibc keeps what is freed in the middle of its heap until it is asked for it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))


def is_large(sides: Sequence[EncodedText]) -> bool:
    return sum(len(side.ids) for side in sides) >= MANY_TOKENS


def make_room(sides: Sequence[EncodedText]) -> None:
    if not is_large(sides):
        return
    for side in sides:
        release(side.ids, side.spans)
    forget_all()
    gc.collect()
    _trim_heap()


def making_room(items: Iterable[T], sides: Sequence[EncodedText]) -> Iterator[T]:
    """For a step that meets each word once, and would fill the caches for nothing."""
    for count, item in enumerate(items, 1):
        yield item
        if count % _ITEMS_BETWEEN == 0:
            make_room(sides)
