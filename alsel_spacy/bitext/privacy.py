"""What may be learned when no examples are kept: only what recurs in distinct segments of the redacted corpus."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy
from numpy import ndarray

from ..text.redaction import REDACTED, redact
from ..text.spelling import fold
from ..util.errors import InputError
from ..util.storage import StoredPairs
from .encoding import MASKED, EncodedText, TokenType

NOTHING_RECURS = "no word is in two different segments, and without examples only such words are kept"


def redacted_pairs(pairs: Iterable[tuple[str, str]]) -> StoredPairs:
    return StoredPairs((redact(source), redact(target)) for source, target in pairs)


def _fingerprint(text: str) -> int:
    """The same for a text with other spacing, case, diacritics, punctuation or numbers. It is never saved."""
    folded = "".join(map(fold, text.split()))
    return hash("".join(filter(str.isalpha, folded)))


class Segments:
    """Tells a corpus's pairs apart. Two are distinct segments only if they differ on both sides."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        fingerprints = (_fingerprint(text) for pair in pairs for text in pair)
        self.fingerprints = numpy.fromiter(fingerprints, "int64").reshape(-1, 2)

    def among(self, is_chosen: ndarray) -> "Segments":
        """For a corpus of only these pairs."""
        chosen = Segments([])
        chosen.fingerprints = self.fingerprints[is_chosen]
        return chosen

    def recurring(self, items: ndarray, pairs: ndarray, size: int) -> ndarray:
        """Whether each number below `size` is in two distinct segments. `items[n]` is in the pair `pairs[n]`."""
        found = numpy.ones(size, "bool")
        for fingerprints in self.fingerprints.T:
            own = fingerprints[pairs]
            any_one = numpy.zeros(size, "int64")
            any_one[items] = own
            has_another = numpy.zeros(size, "bool")
            has_another[items[own != any_one[items]]] = True
            found &= has_another
        return found

    def recurring_texts(self, uses: Iterable[tuple[str, int]]) -> set[str]:
        """The texts that are in two distinct segments, from each use's text and pair."""
        numbers: dict[str, int] = {}
        numbered = ((numbers.setdefault(text, len(numbers)), pair) for text, pair in uses)
        items, pairs = numpy.fromiter(numbered, numpy.dtype(("int64", 2))).T
        found = self.recurring(items, pairs, len(numbers))
        return {text for text, n in numbers.items() if found[n]}


def _recurring_names(side: EncodedText, segments: Segments, name: Callable[[TokenType], str]) -> set[str]:
    numbers: dict[str, int] = {}
    items = side.numbered(name, numbers)
    pairs = numpy.arange(len(side), dtype="int32").repeat(numpy.diff(side.starts))
    found = segments.recurring(items, pairs, len(numbers))
    return {text for text, n in numbers.items() if found[n]}


def masked(side: EncodedText, segments: Segments) -> EncodedText:
    """A lemma that does not recur becomes `MASKED`, and an inflection that does not recur becomes its lemma."""
    lemmas = _recurring_names(side, segments, lambda word: fold(word.lemma))
    forms = _recurring_names(side, segments, lambda word: fold(word.text))

    def shown(word: TokenType) -> TokenType:
        if REDACTED in word.text or fold(word.lemma) not in lemmas:
            return TokenType(text=MASKED, lemma=MASKED, key=MASKED, pos=word.pos, root="", grammar="", content=False)
        if fold(word.text) not in forms:
            return word._replace(text=word.lemma)
        return word

    types = list(map(shown, side.types))
    if not any(word.content for word in types):
        raise InputError(NOTHING_RECURS)
    # Sorted, because a vocabulary in the corpus's order would spell out its first sentences.
    numbers = {word: n for n, word in enumerate(sorted(set(types)))}
    renumbered = numpy.array([numbers[word] for word in types], "int32")
    return replace(side, types=list(numbers), ids=renumbered[side.ids])
