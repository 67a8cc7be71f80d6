"""The runs of tokens that have the shape of a term, and which of them recur."""

from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.strings import get_string_id

from ..bitext.encoding import MASKED, EncodedText, TokenType
from ..ml.hashing import find, hash_table

# The roles that a token can have in a phrase.
OTHER, NOUN, ADJECTIVE, VERB, LINKER, ARTICLE, PUNCTUATION = range(7)
_CONTENT_ROLES = {"NOUN": NOUN, "PROPN": NOUN, "X": NOUN, "ADJ": ADJECTIVE, "VERB": VERB}
_ARTICLES = ("the", "a")
_LONGEST_WITH_A_VERB = 3
_PRIME = numpy.uint64(0x100000001B3)


def role_of(token: TokenType) -> int:
    if token.key == MASKED:  # so that no term runs across it
        return PUNCTUATION
    if token.content:
        return _CONTENT_ROLES.get(token.pos, OTHER)
    if token.pos == "ADP" or token.text == "-":
        return LINKER
    if token.key in _ARTICLES:
        return ARTICLE
    return PUNCTUATION if token.pos == "PUNCT" else OTHER


def is_nominal(roles: ndarray) -> ndarray:
    return (roles == NOUN) | (roles == ADJECTIVE)


class PhraseFinder:
    """Finds and compares the phrases of one side of a corpus."""

    def __init__(self, text: EncodedText) -> None:
        self.text = text
        self.roles = text.column(role_of, "int8")
        self._key_hashes = numpy.array([get_string_id(token.key) for token in text.types], "uint64")

    def starts(self, size: int) -> ndarray:
        """The first tokens of the noun phrases, and of the verbs with a noun, that have `size` tokens."""
        roles = self.roles
        can_start = is_nominal(roles)
        if size <= _LONGEST_WITH_A_VERB:
            can_start |= roles == VERB
        can_end = is_nominal(roles)
        can_continue = can_end | (roles == LINKER) | (roles == ARTICLE)
        sentence_starts = self.text.starts[self.text.starts < len(roles)]
        can_end[sentence_starts] = False
        can_continue[sentence_starts] = False
        for offset in range(1, size):
            fits = can_end if offset == size - 1 else can_continue
            can_start[:-offset] &= fits[offset:]
            can_start[-offset:] = False
        return numpy.flatnonzero(can_start)

    def hashes(self, firsts: ndarray, sizes: ndarray | int) -> ndarray:
        """One number for each run of tokens. Runs with the same keys have the same number."""
        hashes = numpy.zeros(len(firsts), "uint64")
        for offset in range(numpy.max(sizes, initial=0)):
            types = self.text.ids.take(firsts + offset, mode="clip")
            numpy.copyto(hashes, extend_hashes(hashes, self._key_hashes[types]), where=offset < sizes)
        return hashes


def extend_hashes(hashes: ndarray, values: ndarray) -> ndarray:
    return hashes * _PRIME + values.astype("uint64", copy=False)


class Repeats(NamedTuple):
    """Where the values that recur are, which of those values is at each position, and how often each occurs."""

    positions: ndarray
    numbers: ndarray
    counts: ndarray


def find_repeats(hashes: ndarray) -> Repeats:
    values, counts = numpy.unique(hashes, return_counts=True)
    repeated = values[counts > 1].view("int64")
    numbers = numpy.empty(len(hashes), "int64")
    find(repeated, hash_table(repeated), hashes.view("int64"), numbers)
    positions = numpy.flatnonzero(numbers >= 0)
    return Repeats(positions, numbers[positions], counts[counts > 1])
