"""What every bilingual reader takes and gives."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..util.errors import InputError

MAX_SENTENCE_CHARS = 20_000


class Pair(NamedTuple):
    """`place` says where it is, for messages."""

    source: str
    target: str
    place: str


class Draft(Pair):
    """A translation that nobody has confirmed. Its target is empty, so it teaches nothing; `full` has both sides."""

    full: Pair

    def __new__(cls, full: Pair) -> "Draft":
        draft = super().__new__(cls, full.source, "", full.place)
        draft.full = full
        return draft

    def __reduce__(self) -> tuple[type, tuple[Pair]]:
        return Draft, (self.full,)


def whole(pair: Pair) -> Pair:
    """Both sides, of a draft too."""
    return pair.full if isinstance(pair, Draft) else pair


def swapped(pair: Pair) -> Pair:
    if isinstance(pair, Draft):
        return Draft(swapped(pair.full))
    return Pair(pair.target, pair.source, pair.place)


def translated(original: str, translation: str, place: str, draft: bool = False) -> Pair:
    """A segment from a translation tool, where a copy of the original is no translation."""
    if translation == original:
        return Pair(original, "", place)
    pair = Pair(original, translation, place)
    return Draft(pair) if draft and original and translation else pair


class Options(NamedTuple):
    """`columns` are the source's and the target's in a table, by header, number or letter."""

    languages: tuple[str, str] = ("ar", "en")
    columns: tuple[str, str] | None = None


def as_pairs(pairs: Iterable[Sequence[str]]) -> Iterator[Pair]:
    """Pairs that are known to be of a length that can be aligned, each with its place."""
    for number, given in enumerate(pairs, 1):
        pair = given if isinstance(given, Pair) else Pair(given[0], given[1], f"line {number}")
        source, target, place = whole(pair)
        if max(len(source), len(target)) > MAX_SENTENCE_CHARS:
            advice = "put one sentence on a line, or use --sentence-align"
            raise InputError(f"{place}: over {MAX_SENTENCE_CHARS:,} characters; {advice}")
        yield pair
