"""A Doc as written words, each of one or more tokens, and those words in the spellings that people use."""

import random
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.tokens import Doc

from ..ml.batch import Batch
from ..ml.caching import ArrayCache
from ..text.spelling import LETTERS, fold, is_blank, normalize, vowelled
from .clitics import PROCLITICS
from .word_kernels import join_tokens

_ARABIC_WORD = re.compile(f"[{LETTERS}]")
_TRAITS = ArrayCache("bool", 3)
_NO_HAMZA = str.maketrans("أإآ", "ااا")
_CONFUSED = {"ى": "ي", "ي": "ى", "ة": "ه"}


class WrittenWord(NamedTuple):
    """The word that starts at token `start`: its text, its tokens' texts, and which of those is the stem."""

    start: int
    text: str
    pieces: tuple[str, ...]
    stem: int


def _traits(text: str) -> tuple[bool, bool, bool]:
    return not is_blank(text), _ARABIC_WORD.match(normalize(text)) is not None, fold(text) in PROCLITICS


class WrittenWords:
    """The written words of a batch that has ORTH and SPACY. Arabic tokens that touch are one, and blanks are none.

    Word `n` has the tokens `firsts[n]` to `ends[n]`, with the stem at `stems[n]`. Doc `d` starts at word `starts[d]`.
    Two words have the same key if they have the same tokens. `of_token` is each token's word, or -1.
    """

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        traits = _TRAITS(batch["ORTH"], lambda new: map(_traits, batch.texts("ORTH", new)))
        self.of_token, rows = numpy.empty(len(batch), "int64"), numpy.empty((4, len(batch)), "int64")
        count = join_tokens(batch["ORTH"].view("int64"), batch["SPACY"], traits, batch.starts, self.of_token, rows)
        self.firsts, self.stems, self.ends, self.keys = rows[:, :count]
        self.starts = self.firsts.searchsorted(batch.starts)

    def __len__(self) -> int:
        return len(self.firsts)

    def pieces(self, words: ndarray | slice) -> list[tuple[str, ...]]:
        """The texts of some words' tokens."""
        spans = zip(self.firsts[words].tolist(), self.ends[words].tolist(), strict=True)
        return [tuple(self.batch.tokens[first:end]) for first, end in spans]

    def texts(self, words: ndarray | slice) -> list[str]:
        return list(map("".join, self.pieces(words)))


def written_words(doc: Doc) -> list[WrittenWord]:
    words = WrittenWords(Batch([doc], "ORTH", "SPACY"))
    columns = words.firsts.tolist(), words.pieces(slice(None)), words.stems.tolist()
    return [WrittenWord(i, "".join(pieces), pieces, stem - i) for i, pieces, stem in zip(*columns, strict=True)]


def spellings(words: Sequence[str]) -> list[list[str]]:
    """A sentence as written, half vowelled, plain, and typed laxly; the usual ways more than once."""
    chance = random.Random(" ".join(words))
    plain = [normalize(word) or word for word in words]
    partly = ["".join(c for c in vowelled(word) if c.isalpha() or chance.random() < 0.3) or word for word in words]
    no_hamza = [word.translate(_NO_HAMZA) for word in plain]
    lax = [w[:-1] + _CONFUSED.get(w[-1], w[-1]) if chance.random() < 0.3 else w for w in no_hamza]
    partly = [half if _ARABIC_WORD.match(word) else word for half, word in zip(partly, plain, strict=True)]
    return [list(words), list(words), partly, plain, plain, plain, no_hamza, lax]


# In `doc.user_data`: a token of this Doc has no clitics left on it.
SPLIT = "alsel_clitics_are_split"
