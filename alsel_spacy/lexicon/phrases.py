"""The runs of tokens that have the shape of a term, and which of them recur."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.strings import get_string_id

from ..bitext.encoding import EncodedText, TokenType
from ..ml.bits import Bits
from ..ml.caching import distinct
from ..ml.hashing import find, hash_table
from ..text.spelling import has_arabic
from ..util.parts import positions_of
from .arabic_citation import IMPERSONAL_PARTICIPLES, is_feminine
from .prefix_words import PREFIX_WORDS, PrefixFlags, PrefixWord, may_be_verbal_noun
from .token_roles import (
    ADJECTIVE,
    ARTICLE,
    DIGITS,
    HYPHEN,
    LINKER,
    NEGATOR,
    NOUN,
    PARTICLE,
    VERB,
    TokenRoles,
    is_in_capitals,
    is_linking,
    is_nominal,
)

_LONGEST_WITH_A_VERB = 3
_PRIME = numpy.uint64(0x100000001B3)
# The negators that a term may start with, as it may not with "not" or لم.
_NOMINAL_NEGATORS = ("غير", "عدم", "عديم", "non")
# A phrase that starts with one of these is no term, nor is one such as العديد من البلدان.
_QUANTIFIERS = frozenset(
    """few many several numerous various most عده معظم بضع بضعه two three four five six seven eight nine ten
    eleven twelve fifteen twenty thirty forty fifty sixty seventy eighty ninety""".split()
)
_DEGREE_WORDS = ("more", "less", "most", "أكثر", "أقل")
_PARTITIVES = ("عديد", "كثير")
# These translate an English auxiliary, so يمكن استعادة is no phrase for "restore".
_MODALS = ("امكن", "وجب", "انبغي", "استطاع", "تم")


def _may_open_construct(token: TokenType) -> bool:
    return token.pos == "NOUN" and has_arabic(token.text) and not token.text.startswith("ال")


def _is_masculine(token: TokenType) -> bool:
    return token.pos == "NOUN" and "Sing" in token.grammar and not is_feminine(token)


def _is_arabic_noun(token: TokenType) -> bool:
    return token.pos == "NOUN" and has_arabic(token.text) and not token.lemma.startswith(("م", "غير"))


def _is_singular_noun(token: TokenType) -> bool:
    return token.pos == "NOUN" and "Sing" in token.grammar


def _cannot_follow_singular(verb: TokenType) -> bool:
    """Whether an English verb has a form that a singular subject does not take."""
    return verb.text.isascii() and (verb.text == verb.lemma or verb.text.endswith("ing"))


class PhraseFinder(TokenRoles):
    """Finds and compares the phrases of one side of a corpus."""

    def __init__(self, text: EncodedText) -> None:
        super().__init__(text)
        self._key_hashes = numpy.array([get_string_id(token.key) for token in text.types], "uint64")
        self._lexeme_hashes = numpy.array([get_string_id(token.lexeme) for token in text.types], "uint64")

    @cached_property
    def _is_cut_after(self) -> Bits:
        """Whether each token is an Arabic noun that the next one completes, as in انتقال الفيروس."""
        is_completed = (self.all_at(1) == NOUN) | numpy.roll(self.is_attached_pronoun.unpacked(), -1)
        return Bits(self.text.column(_may_open_construct, "bool") & is_completed)

    @cached_property
    def _is_cut_before(self) -> Bits:
        """Whether an Arabic phrase that starts at each token would have an adjective without its noun."""
        disagrees = numpy.roll(self._is_cut_after.unpacked(), 1)
        disagrees &= self.text.column(_is_masculine, "bool")
        disagrees &= numpy.roll(self.text.column(lambda token: token.text.endswith("ة"), "bool"), -1)
        is_arabic = self.text.column(lambda token: has_arabic(token.text), "bool")
        return Bits(is_arabic & (self.all_at(1) == ADJECTIVE) & ((self.roles == ADJECTIVE) | disagrees))

    @cached_property
    def _is_quantity(self) -> Bits:
        is_partitive = self.text.column(lambda token: token.lexeme in _PARTITIVES, "bool")
        is_partitive &= numpy.roll(self.roles, -1) == LINKER
        is_quantifier = self.text.column(lambda token: token.lexeme in _QUANTIFIERS, "bool")
        return Bits(is_partitive | (is_quantifier & (self.all_at(1) != HYPHEN)))

    @cached_property
    def _is_degree_word(self) -> Bits:
        return self.flags(lambda token: token.text in _DEGREE_WORDS)

    @cached_property
    def _is_noun_in_disguise(self) -> Bits:
        """Whether each English verb ends a noun phrase: "alcohol-based", "difficulty breathing", "community spread"."""
        follows_singular = numpy.roll(self.text.column(_is_singular_noun, "bool"), 1)
        has_object = is_nominal(self.all_at(1)) | (self.all_at(1) == ARTICLE)
        is_headless = self.text.column(_cannot_follow_singular, "bool") & follows_singular & ~has_object
        return Bits((self.roles == VERB) & (is_headless | (self.all_at(-1) == HYPHEN)))

    @cached_property
    def _is_nominal_negator(self) -> Bits:
        return Bits((self.roles == NEGATOR) & self.text.column(lambda token: token.key in _NOMINAL_NEGATORS, "bool"))

    @cached_property
    def is_arabic_noun(self) -> Bits:
        """A participle in م is left out, since it may be an adjective whatever its tag."""
        return self.flags(_is_arabic_noun)

    @cached_property
    def may_be_verbal_noun(self) -> Bits:
        return self.flags(may_be_verbal_noun)

    @cached_property
    def prefix_flags(self) -> dict[PrefixWord, PrefixFlags]:
        return {prefix: PrefixFlags.of(self.text, prefix) for prefix in PREFIX_WORDS}

    @cached_property
    def is_acronym(self) -> Bits:
        return self.flags(is_in_capitals)

    @cached_property
    def inner_ands(self) -> ndarray:
        """The conjunctions that may be inside a name, as in "Food and Drug Administration" and إدارة الغذاء والدواء."""
        lower_case = {token.text for token in self.text.types if token.text.islower()}

        def may_be_joined(token: TokenType) -> bool:
            if has_arabic(token.text):
                return token.pos in ("NOUN", "ADJ") and token.text.startswith("ال")
            return token.text.istitle() and token.text.lower() in lower_case

        is_and = self.text.column(lambda token: token.pos == "CCONJ" and token.key in ("and", "و"), "bool")
        is_joinable = self.text.column(may_be_joined, "bool")
        return positions_of(is_and & numpy.roll(is_joinable, 1) & numpy.roll(is_joinable, -1))

    @cached_property
    def is_modal(self) -> Bits:
        return self.flags(lambda token: token.pos == "VERB" and token.lexeme in _MODALS)

    @cached_property
    def is_of_manner(self) -> Bits:
        return self.flags(lambda token: token.text == "ب")

    @cached_property
    def is_impersonal_participle(self) -> Bits:
        return self.flags(lambda token: token.key in IMPERSONAL_PARTICIPLES)

    @cached_property
    def is_past_participle(self) -> Bits:
        return self.flags(lambda token: token.pos == "VERB" and token.text.endswith("ed"))

    def is_whole(self, firsts: ndarray, lasts: ndarray) -> ndarray:
        return (firsts == lasts) | ~(self._is_cut_before[firsts] | self._is_cut_after[lasts])

    def _can_start(self, size: int) -> ndarray:
        can_start = is_nominal(self.roles) | self._is_nominal_negator.unpacked()
        if size <= _LONGEST_WITH_A_VERB:
            can_start |= self.roles == VERB
        can_start &= ~self._is_quantity.unpacked()
        can_start &= ~self.is_modal.unpacked()
        can_start &= ~self._is_cut_before.unpacked()
        # No phrase parts a compound.
        can_start &= numpy.roll(self.roles, 1) != HYPHEN
        return can_start

    def _is_noun_like(self) -> ndarray:
        return is_nominal(self.roles) | ((self.roles == DIGITS) & numpy.roll(self.binds.unpacked(), 1))

    def _can_continue(self) -> ndarray:
        can_continue = self._is_noun_like() | self._is_nominal_negator.unpacked() | is_linking(self.roles)
        can_continue |= self._is_noun_in_disguise.unpacked() & (numpy.roll(self.roles, 1) == HYPHEN)
        can_continue[self.inner_ands] = True
        return can_continue & ~self.opens_sentence[:-1]

    def _can_end(self, size: int) -> ndarray:
        can_end = self._is_noun_like() | self._is_noun_in_disguise.unpacked()
        if size == 2:
            can_end |= (self.roles == PARTICLE) & (numpy.roll(self.roles, 1) == VERB)
        can_end &= numpy.roll(self.roles, -1) != HYPHEN
        can_end &= ~self._is_cut_after.unpacked()
        can_end &= ~self._is_degree_word.unpacked()
        return can_end & ~self.opens_sentence[:-1]

    def starts(self, size: int) -> ndarray:
        """The first tokens of the phrases of `size` tokens: noun phrases, and verbs with a noun or a particle."""
        can_start = self._can_start(size)
        can_continue = self._can_continue()
        for offset in range(1, size):
            fits = self._can_end(size) if offset == size - 1 else can_continue
            can_start[:-offset] &= fits[offset:]
            can_start[-offset:] = False
        return positions_of(can_start)

    def groups(self, tokens: ndarray, *, by_lexeme: bool = False) -> ndarray:
        """A small number for each token, which is the same for those with one key, or with one lexeme."""
        hashes = self._lexeme_hashes if by_lexeme else self._key_hashes
        return hashes.astype("uint16")[self.text.ids[tokens]]

    def lexeme_hashes(self, tokens: ndarray) -> ndarray:
        """Unlike a key's, these tell "ventilator" from "ventilation"."""
        return self._lexeme_hashes[self.text.ids[tokens]]

    def hashes(self, firsts: ndarray, sizes: ndarray | int) -> ndarray:
        """One number for each run of tokens. Runs with the same keys have the same number."""
        hashes = numpy.zeros(len(firsts), "uint64")
        for offset in range(numpy.max(sizes, initial=0)):
            types = self.text.ids.take(firsts + offset, mode="clip")
            numpy.copyto(hashes, extend_hashes(hashes, self._key_hashes[types]), where=offset < sizes)
        return hashes

    def content_hashes(self, firsts: ndarray, sizes: ndarray) -> ndarray:
        """The same for runs that differ only in order and in linking words: "spread of disease", "disease spread"."""
        hashes = numpy.zeros(len(firsts), "uint64")
        for offset in range(numpy.max(sizes, initial=0)):
            types = self.text.ids.take(firsts + offset, mode="clip")
            is_counted = (offset < sizes) & ~is_linking(self.roles.take(firsts + offset, mode="clip"))
            numpy.add(hashes, self._key_hashes[types], out=hashes, where=is_counted)
        return hashes


def extend_hashes(hashes: ndarray, values: ndarray) -> ndarray:
    return hashes * _PRIME + values.astype("uint64", copy=False)


def hash_of(keys: Sequence[str | int]) -> int:
    """What `PhraseFinder.hashes` gives for tokens with these keys. A key may be a hash already."""
    value = 0
    for key in keys:
        value = (value * int(_PRIME) + get_string_id(key)) % 2**64
    return value


def counts_of_each(hashes: ndarray) -> ndarray:
    """How often the value at each position occurs."""
    _, _, numbers = distinct(hashes)
    return numpy.bincount(numbers)[numbers]


class Repeats(NamedTuple):
    """Where the values that recur are, which of those values is at each position, and how often each occurs."""

    positions: ndarray
    numbers: ndarray
    counts: ndarray


def find_repeats(hashes: ndarray, least: int) -> Repeats:
    """The values that occur at `least` so many times."""
    values, counts = numpy.unique(hashes, return_counts=True)
    repeated = values[counts >= least].view("int64")
    numbers = numpy.empty(len(hashes), "int64")
    find(repeated, hash_table(repeated), hashes.view("int64"), numbers)
    positions = numpy.flatnonzero(numbers >= 0)
    return Repeats(positions, numbers[positions], counts[counts >= least])
