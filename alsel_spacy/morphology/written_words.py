"""A Doc as written words, each of one or more tokens, and those words in the spellings that people use."""

import random
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from spacy.tokens import Doc

from ..component import get_columns
from ..text.spelling import LETTERS, is_blank, normalize, vowelled
from .clitics import split_of

_ARABIC_WORD = re.compile(f"[{LETTERS}]")
_NO_HAMZA = str.maketrans("أإآ", "ااا")
_CONFUSED = {"ى": "ي", "ي": "ى", "ة": "ه"}


class WrittenWord(NamedTuple):
    """The word that starts at token `start`: its text, its tokens' texts, and which of those is the stem."""

    start: int
    text: str
    pieces: tuple[str, ...]
    stem: int


@lru_cache(maxsize=100_000)
def _is_arabic(text: str) -> bool | None:
    return None if is_blank(text) else _ARABIC_WORD.match(normalize(text)) is not None


@lru_cache(maxsize=100_000)
def _joined(pieces: tuple[str, ...]) -> tuple[str, tuple[str, ...], int]:
    return "".join(pieces), pieces, len(split_of(pieces).before) if len(pieces) > 1 else 0


def written_words(doc: Doc) -> list[WrittenWord]:
    """Arabic tokens that touch are one word, and blank tokens are none."""
    orths, spaces = get_columns(doc, "ORTH", "SPACY")
    texts = tuple(map(doc.vocab.strings.__getitem__, orths))
    arabic = [*map(_is_arabic, texts), None]
    words, start = [], 0
    for i, space in enumerate(spaces):
        if space or not (arabic[i] and arabic[i + 1]):
            if arabic[i] is not None:
                words.append(tuple.__new__(WrittenWord, (start, *_joined(texts[start : i + 1]))))
            start = i + 1
    return words


def spellings(words: Sequence[str]) -> list[list[str]]:
    """A sentence as written, half vowelled, plain, and typed laxly; the usual ways more than once."""
    chance = random.Random(" ".join(words))
    plain = [normalize(word) or word for word in words]
    partly = ["".join(c for c in vowelled(word) if c.isalpha() or chance.random() < 0.3) or word for word in words]
    no_hamza = [word.translate(_NO_HAMZA) for word in plain]
    lax = [w[:-1] + _CONFUSED.get(w[-1], w[-1]) if chance.random() < 0.3 else w for w in no_hamza]
    partly = [half if _ARABIC_WORD.match(word) else word for half, word in zip(partly, plain, strict=True)]
    return [list(words), list(words), partly, plain, plain, plain, no_hamza, lax]
