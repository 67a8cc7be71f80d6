"""What every bilingual reader takes and gives."""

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


def checked_length(pair: Pair) -> Pair:
    if max(len(pair.source), len(pair.target)) > MAX_SENTENCE_CHARS:
        raise InputError(
            f"{pair.place}: over {MAX_SENTENCE_CHARS:,} characters; put one sentence on a line, or use --sentence-align"
        )
    return pair
