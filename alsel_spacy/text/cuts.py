"""What a tokeniser makes of one written word."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

# The names that `explain` gives to pieces. The first four are spaCy's.
TOKEN = "TOKEN"
PREFIX = "PREFIX"
SUFFIX = "SUFFIX"
SPECIAL = "SPECIAL"
LISTED = "LISTED"
DIALECT = "DIALECT"


class Known(NamedTuple):
    """What the tokeniser knows of a token. `form` is its spelling on its own, and `msa` its standard Arabic."""

    form: str = ""
    norm: str = ""
    pos: str = ""
    lemma: str = ""
    root: str = ""
    msa: str | None = None
    tag: str = ""
    morph: str = ""


class Cut(NamedTuple):
    """A word's pieces, the rule that made each, and what is known of some of them, by position."""

    pieces: tuple[str, ...]
    rules: tuple[str, ...]
    known: tuple[tuple[int, Known], ...] = ()


class Tokens(NamedTuple):
    """A text's tokens, whether a space follows each, and what is known of some of them, by position."""

    texts: list[str]
    spaces: list[bool]
    known: list[tuple[int, Known]]


def uncut(word: str) -> Cut:
    return Cut((word,), (TOKEN,))


@cache
def rules_around(stem: int, piece_count: int, stem_rule: str = TOKEN) -> tuple[str, ...]:
    """The rules of a stem and its clitics."""
    return (PREFIX,) * stem + (stem_rule,) + (SUFFIX,) * (piece_count - stem - 1)


def concatenated(cuts: Sequence[Cut]) -> Cut:
    """One word's cut, from those of its parts."""
    if len(cuts) == 1:
        return cuts[0]
    tokens = tokens_of(cuts, [False] * len(cuts))
    rules = [rule for cut in cuts for rule in cut.rules]
    return Cut(tuple(tokens.texts), tuple(rules), tuple(tokens.known))


@cache
def _no_spaces_inside(piece_count: int) -> tuple[bool, ...]:
    return (False,) * (piece_count - 1)


def tokens_of(cuts: Iterable[Cut], word_spaces: Iterable[bool]) -> Tokens:
    texts: list[str] = []
    spaces: list[bool] = []
    known: list[tuple[int, Known]] = []
    for cut, space in zip(cuts, word_spaces, strict=True):
        if cut.known:
            for i, values in cut.known:
                known.append((len(texts) + i, values))
        texts += cut.pieces
        spaces += _no_spaces_inside(len(cut.pieces))
        spaces.append(space)
    return Tokens(texts, spaces, known)
