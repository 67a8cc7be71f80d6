"""How a treebank writes its tokens, where that differs from our own rules."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.tokens import Doc

from ..util import extensions
from ..util.counting import commonest
from .analyzer import candidates
from .clitics import VERBAL, restore, split_of
from .written_words import written_words

_SEPARATOR = re.compile(r"(?<=\d)[.,:/٫٬](?=\d)")


class _Piece(NamedTuple):
    """A piece as our rules restore it, and its keys in `Conventions.forms`, with and without the word's proclitics."""

    norm: str
    exact_key: str
    loose_key: str


def _standard_spelling(norm: str, is_verb: bool) -> str:
    """With the hamza and the dots that Buckwalter's lexicon gives it."""
    fitting = [a for a in candidates(norm) if ("VV" in a.tag) == is_verb and not a.classical]
    best = min(fitting, key=lambda a: a.lapse, default=None)
    return best.spelling if best else norm


def _described(word: str, pieces: tuple[str, ...], is_verb: bool) -> Iterator[_Piece]:
    split = split_of(pieces)
    for i, norm in enumerate(restore(word, pieces, is_verb)):
        is_stem = i == len(split.before)
        key = f"{norm} {is_verb} {bool(split.after)}" if is_stem else f"{norm} clitic"
        yield _Piece(norm, f"{key} {''.join(split.before)}", key)


def _separators(docs: Sequence[Doc]) -> str:
    """The marks at which numbers are cut more often than not."""
    votes: Counter[str] = Counter()
    for doc in docs:
        token_starts = {token.idx for token in doc}
        for match in _SEPARATOR.finditer(doc.text):
            votes[match[0]] += 1 if match.start() in token_starts else -1
    return "".join(sorted(mark for mark, count in votes.items() if count > 0))


@dataclass
class Conventions:
    """`forms` are the words of multiword tokens, and `corrects` says whether the treebank mends their spelling.

    `separators` are the marks at which it cuts a number.
    """

    forms: dict[str, str] = field(default_factory=dict)
    corrects: bool = False
    separators: str = ""

    @classmethod
    def learn(cls, docs: Sequence[Doc]) -> "Conventions":
        keyed_forms = []
        # How many more stems come out right with their spelling mended than without.
        gain = 0
        for doc in docs:
            for word in written_words(doc):
                if len(word.pieces) == 1:
                    continue
                is_verb = doc[word.start + word.stem].pos_ in VERBAL
                for i, piece in enumerate(_described(word.text, word.pieces, is_verb)):
                    token = doc[word.start + i]
                    form = extensions.get(token, "form") or token.norm_
                    keyed_forms += [(piece.exact_key, form), (piece.loose_key, form)]
                    if i == word.stem:
                        gain += _standard_spelling(piece.norm, is_verb) == form
                        gain -= piece.norm == form
        return cls(commonest(keyed_forms), gain > 0, _separators(docs))

    def forms_of(self, word: str, pieces: tuple[str, ...], is_verb: bool) -> Iterator[str]:
        for piece in _described(word, pieces, is_verb):
            if learned := self.forms.get(piece.exact_key) or self.forms.get(piece.loose_key):
                yield learned
            elif self.corrects:
                yield _standard_spelling(piece.norm, is_verb)
            else:
                yield piece.norm

    def number_pieces(self, word: str) -> tuple[str, ...]:
        if not (self.separators and word[0].isdigit() and word[-1].isdigit()):
            return (word,)
        return tuple(re.split(f"([{self.separators}])", word))
