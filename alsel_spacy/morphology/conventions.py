"""How a treebank writes its tokens, where that differs from our own rules."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from spacy.tokens import Doc

from ..util import extensions
from ..util.counting import commonest
from .analyzer import candidates
from .clitics import VERBAL, restore, split_of
from .written_words import written_words

_SEPARATOR = re.compile(r"(?<=\d)[.,:/٫٬](?=\d)")


def _standard(norm: str, verb: bool) -> str:
    """With the hamza and the dots that Buckwalter's lexicon gives it."""
    found = [a for a in candidates(norm) if ("VV" in a.tag) == verb and not a.classical]
    best = min(found, key=lambda a: a.lapse, default=None)
    return best.spelling if best else norm


def _described(word: str, pieces: tuple[str, ...], verb: bool) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each piece as our rules restore it, and its two keys, the more exact first."""
    before, after = split_of(pieces)
    for i, norm in enumerate(restore(word, pieces, verb)):
        key = f"{norm} {verb} {bool(after)}" if i == len(before) else f"{norm} clitic"
        yield norm, (f"{key} {''.join(before)}", key)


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
        seen, gain, cuts = [], 0, Counter[str]()
        for doc in docs:
            starts = {token.idx for token in doc}
            for match in _SEPARATOR.finditer(doc.text):
                cuts[match[0]] += 1 if match.start() in starts else -1
            for start, text, pieces, stem in (word for word in written_words(doc) if len(word.pieces) > 1):
                verb = doc[start + stem].pos_ in VERBAL
                for i, (norm, keys) in enumerate(_described(text, pieces, verb), start):
                    form = extensions.get(doc[i], "form") or doc[i].norm_
                    seen += [(key, form) for key in keys]
                    gain += (_standard(norm, verb) == form) - (norm == form) if i == start + stem else 0
        return cls(commonest(seen), gain > 0, "".join(sorted(mark for mark, n in cuts.items() if n > 0)))

    def forms_of(self, word: str, pieces: tuple[str, ...], verb: bool) -> Iterator[str]:
        for norm, (exact, loose) in _described(word, pieces, verb):
            yield self.forms.get(exact) or self.forms.get(loose) or (_standard(norm, verb) if self.corrects else norm)

    def number_pieces(self, word: str) -> tuple[str, ...]:
        if not (self.separators and word[0].isdigit() and word[-1].isdigit()):
            return (word,)
        return tuple(re.split(f"([{self.separators}])", word))
