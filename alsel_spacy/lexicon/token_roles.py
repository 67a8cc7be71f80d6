"""What each token of a side can be in a phrase, and which tokens a hyphen binds together."""

import re
from collections.abc import Callable

import numpy
from numpy import ndarray

from ..bitext.encoding import MASKED, EncodedText, TokenType
from ..ml.bits import Bits
from ..text.negation import PREFIXES, is_negator, without_negative_affix
from ..util.parts import places_in, positions_of
from ..util.storage import release

OTHER, NOUN, ADJECTIVE, VERB, ADVERB, LINKER, ARTICLE, PUNCTUATION, HYPHEN, NEGATOR, PARTICLE, DIGITS = range(12)
_CONTENT_ROLES = {"NOUN": NOUN, "PROPN": NOUN, "X": NOUN, "ADJ": ADJECTIVE, "VERB": VERB, "ADV": ADVERB}
_ARTICLES = ("the", "a", "an")
_HYPHENS = frozenset("-\u2010\u2011\u2013")
PARTICLES = ("up", "out", "off", "down", "away", "back")
PREPOSITIONS_LIKE_PARTICLES = ("in", "on")
# After any other verb, "in" is a preposition.
_VERBS_WITH_IN = ("log", "sign", "check", "zoom", "plug", "opt")
# A word that touches one of these is a piece of a placeholder, a path or an address.
_CODE_MARK = re.compile(r"[%$@#=_\\{}<>|]|^\.$")
_WORD = re.compile(r"[^\W\d_][^\W_]*(?:['’-][^\W_]+)*|(?:[^\W\d_]\.){2,}")


def role_of(token: TokenType) -> int:
    if token.key == MASKED:  # so that no phrase runs across it
        return PUNCTUATION
    if token.text in _HYPHENS:
        return HYPHEN
    if is_negator(token.lemma):
        return NEGATOR
    if token.key in PARTICLES and token.pos in ("ADP", "ADV", "PART"):
        return PARTICLE
    if token.text.isdecimal():
        return DIGITS
    if token.content:
        return _CONTENT_ROLES.get(token.pos, OTHER) if is_word(token) else PUNCTUATION
    if token.pos == "ADP":
        return LINKER
    if token.key in _ARTICLES:
        return ARTICLE
    return PUNCTUATION if token.pos in ("PUNCT", "SYM") else OTHER


def is_word(token: TokenType) -> bool:
    return _WORD.fullmatch(token.text) is not None


def is_in_capitals(token: TokenType) -> bool:
    """As an acronym is."""
    return len(token.text) > 1 and token.text.isalpha() and token.text.isupper()


def is_nominal(roles: ndarray) -> ndarray:
    return (roles == NOUN) | (roles == ADJECTIVE)


def is_content(roles: ndarray) -> ndarray:
    return (roles >= NOUN) & (roles <= ADVERB)


def is_linking(roles: ndarray) -> ndarray:
    return (roles == LINKER) | (roles == ARTICLE) | (roles == HYPHEN)


def has_any(tokens: ndarray, firsts: ndarray, ends: ndarray) -> ndarray:
    """Whether each run from a first to an end token has one of `tokens`, which are in order."""
    return places_in(tokens, ends) > places_in(tokens, firsts)


def _makes_a_code(token: TokenType) -> bool:
    """Whether a compound with this part is one word, as COVID-19 and non-infected are, and drug-resistant is not."""
    has_digit = any(map(str.isdigit, token.text))
    return has_digit or token.text.lower() in PREFIXES or token.pos == "PROPN" or token.text.isupper()


class TokenRoles:
    """Flags for the tokens of one side of a corpus."""

    def __init__(self, text: EncodedText) -> None:
        self.text = text
        self.roles = text.column(role_of, "int8")
        self.opens_sentence = numpy.zeros(len(text.ids) + 1, "bool")
        self.opens_sentence[text.starts] = True
        # Whether each token touches the one before it.
        touches = numpy.zeros(len(text.ids) + 1, "bool")
        touches[1:-1] = text.spans[1:, 0] == text.spans[:-1, 1]
        release(text.spans)
        touches &= ~self.opens_sentence
        self.touches = Bits(touches[:-1])
        self.is_attached_pronoun = Bits(touches[:-1] & text.column(lambda token: token.pos == "PRON", "bool"))

        takes_in = text.column(lambda token: token.key in _VERBS_WITH_IN and token.pos == "VERB", "bool")
        self.roles[numpy.roll(takes_in, 1) & text.column(lambda token: token.key == "in", "bool")] = PARTICLE
        self.binds = self._binding_hyphens(touches)
        self._mark_pieces_of_codes(touches)

        has_negative_affix = text.column(lambda token: bool(without_negative_affix(token.lemma)), "bool")
        self.has_negative_affix = Bits(has_negative_affix)
        self.negators = positions_of(self.roles == NEGATOR)
        self.negatives = positions_of(has_negative_affix | (self.roles == NEGATOR))

    def flags(self, is_so: Callable[[TokenType], bool]) -> Bits:
        return Bits(self.text.column(is_so, "bool"))

    def _binding_hyphens(self, touches: ndarray) -> Bits:
        """A hyphen that joins nothing becomes punctuation."""
        is_hyphen = self.roles == HYPHEN
        joins = is_hyphen & touches[:-1] & touches[1:]
        self.roles[is_hyphen & ~joins] = PUNCTUATION
        makes_a_code = self.text.column(_makes_a_code, "bool")
        return Bits(joins & (numpy.roll(makes_a_code, 1) | numpy.roll(makes_a_code, -1)))

    def _mark_pieces_of_codes(self, touches: ndarray) -> None:
        is_mark = self.text.column(lambda token: _CODE_MARK.search(token.text) is not None, "bool")
        follows_mark = numpy.roll(is_mark, 1) & touches[:-1]
        is_letter = self.text.column(lambda token: len(token.text) == 1 and token.text.isascii(), "bool")
        ends_number = is_letter & (numpy.roll(self.roles, 1) == DIGITS) & touches[:-1]  # 229E
        self.roles[(follows_mark | ends_number) & is_content(self.roles)] = PUNCTUATION

    def all_at(self, step: int) -> ndarray:
        """`at` for every token."""
        roles = numpy.roll(self.roles, -step)
        roles[self.opens_sentence[1:] if step > 0 else self.opens_sentence[:-1]] = PUNCTUATION
        return roles

    def at(self, tokens: ndarray, step: int) -> ndarray:
        """The roles of the tokens that are one `step` to the left or right. Past a sentence it is punctuation."""
        is_outside = self.opens_sentence.take(tokens + (step > 0), mode="clip")
        return numpy.where(is_outside, PUNCTUATION, self.roles.take(tokens + step, mode="clip"))

    def is_in_one_sentence(self, firsts: ndarray, lasts: ndarray) -> ndarray:
        return self.text.sentence_of(firsts) == self.text.sentence_of(lasts)

    def is_bound(self, tokens: ndarray, step: int) -> ndarray:
        """Whether a hyphen on that side makes each token one word with the next."""
        return self.binds[tokens + step]

    def has_negator(self, tokens: ndarray, before: int, after: int = 0) -> ndarray:
        """Whether there is one within so many tokens, in the same sentence."""
        sentences = self.text.sentence_of(tokens)
        firsts = numpy.maximum(tokens - before, self.text.starts[sentences])
        ends = numpy.minimum(tokens + after + 1, self.text.starts[sentences + 1])
        return has_any(self.negators, firsts, ends)
