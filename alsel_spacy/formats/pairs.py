"""What every bilingual reader takes and gives."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..errors import InputError

MAX_SENTENCE_CHARS = 20_000


class Pair(NamedTuple):
    """`place` says where it is, for messages."""

    source: str
    target: str
    place: str


class Options(NamedTuple):
    """`columns` are the source's and the target's in a table, by header, number or letter."""

    languages: tuple[str, str] = ("ar", "en")
    columns: tuple[str, str] | None = None


def as_pairs(pairs: Iterable[Sequence[str]]) -> Iterator[Pair]:
    """Pairs that are known to be of a length that can be aligned, each with its place."""
    for number, pair in enumerate(pairs, 1):
        place = pair.place if isinstance(pair, Pair) else f"line {number}"
        if max(len(pair[0]), len(pair[1])) > MAX_SENTENCE_CHARS:
            advice = "put one sentence on a line, or use --sentence-align"
            raise InputError(f"{place}: over {MAX_SENTENCE_CHARS:,} characters; {advice}")
        yield Pair(pair[0], pair[1], place)
