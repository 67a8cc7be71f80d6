"""The negations of a segment: those that it states, and the words that may stand for one."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from ..bitext.encoding import TokenType
from ..text.negative_words import is_negative_in_sense, negated_base
from ..text.spelling import fold, normalize
from .idioms import is_idiom, needs_a_negator


def _folded(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split()))


NEGATORS = _folded(
    """not n't n’t no never cannot without neither nor unless none nothing nobody nowhere non
    لا لم لن ليس لست ليست ليسوا ليسو لسن لسنا لستم ليسا غير عدم دون بدون بلا لئلا كيلا"""
)
_NEAR_NEGATORS = frozenset("hardly barely scarcely ألا ألم ألن أليس أليست ألست".split())
# Before one of these, غير means "however" or "other".
_AFTER_OTHER = _folded("أن ه ها هم هما هن ك كم ي نا ذلك")
# Before one of these, إلا means "unless".
_CONDITIONS = _folded("إذا إن لو عند عندما")
_COORDINATORS = _folded("و أو or")
_BINDING_NEGATORS = _folded("ما لا لم لن ألا")


class Strength(IntEnum):
    """The other side must have a STATED negation too. A CLEAR one may be a word of any shape there.

    A POSSIBLE one is a word with a negative sense, or a negator that may not negate.
    """

    POSSIBLE = 0
    CLEAR = 1
    STATED = 2


class Negation(NamedTuple):
    position: int
    strength: Strength

    @property
    def is_stated(self) -> bool:
        return self.strength is Strength.STATED


def _next_word(tokens: Sequence[TokenType], n: int) -> str:
    return fold(tokens[n + 1].text) if n + 1 < len(tokens) else ""


def _abbreviates_number(tokens: Sequence[TokenType], n: int) -> bool:
    following = _next_word(tokens, n)
    if n == 0:
        return following in (".", ":") and _next_word(tokens, n + 1)[:1].isdigit()
    return tokens[n - 1].content and (following in (".", ":", "") or following[0].isdigit())


def _is_negator(tokens: Sequence[TokenType], n: int) -> bool:
    token = tokens[n]
    if token.text in ("غير", "الغير", "دون"):
        return token.pos != "VERB"
    if token.text in ("No", "NO") and _abbreviates_number(tokens, n):
        return False
    if token.text == "لم":  # or else it is "why"
        following = tokens[n + 1 : n + 2]
        return any(word.text[0] in "أآاتني" and word.pos not in ("PRON", "NOUN") for word in following)
    if fold(token.text) == "الا" and normalize(token.text) != "إلا":  # at the start of a sentence it asks or calls
        return 0 < n < len(tokens) - 1 and tokens[n - 1].pos != "PUNCT" and tokens[n + 1].text != "و"
    return fold(token.text) in NEGATORS


def _is_clearly_negative(tokens: Sequence[TokenType], n: int) -> bool:
    word = tokens[n].text.lower()
    if word == "yet" or tokens[n].lemma in ("fail", "failure"):
        return _next_word(tokens, n) == "to"
    if word == "free":
        return tokens[n - 1].text == "-" or _next_word(tokens, n) in ("of", "from")
    if word == "كلا":  # or else it is "both"
        return not _next_word(tokens, n).isalpha()
    if word == "إلا":
        return _next_word(tokens, n) in _CONDITIONS
    if word == "ما":
        starts_a_clause = n == 0 or tokens[n - 1].pos in ("CCONJ", "PUNCT")
        return starts_a_clause and any("Perf" in token.grammar for token in tokens[n + 1 : n + 2])
    return word in _NEAR_NEGATORS or bool(negated_base(word))


def _may_be_negative(tokens: Sequence[TokenType], n: int) -> bool:
    token = tokens[n]
    if token.text == "ما":  # which the tagger often takes for "what"
        is_whether = _next_word(tokens, n) == "اذا"
        return not is_whether and (token.pos == "PART" or n == 0 or tokens[n - 1].pos in ("CCONJ", "PUNCT"))
    is_taken_for_a_verb = token.text in ("دون", "غير")
    return is_taken_for_a_verb or is_negative_in_sense(token.lemma) or is_negative_in_sense(token.text)


def _is_another_word(tokens: Sequence[TokenType], n: int) -> bool:
    """غير as "other", and لا or دون at the start of a foreign name."""
    word = tokens[n].text
    if word == "الغير" or (word == "غير" and _next_word(tokens, n) in _AFTER_OTHER):
        return True
    return word in ("لا", "دون") and any(token.pos == "PROPN" for token in tokens[n + 1 : n + 2])


def _only_asks(tokens: Sequence[TokenType], n: int) -> bool:
    """As in "…, can't you?" and ألا تثق به؟, which may as well be asked with no negation."""
    if n == 0:
        return False
    is_inverted = tokens[n - 1].pos == "AUX" and (n == 1 or tokens[n - 2].text == ",")
    return tokens[n - 1].text == "أ" or (is_inverted and tokens[-1].text == "?")


def negations_in(tokens: Sequence[TokenType], other_side: str) -> Iterator[Negation]:
    """The second negator of "neither … nor" or لا … ولا is not stated, as "not … or" has none."""
    words = [fold(token.text) for token in tokens]
    has_stated = False
    for n, token in enumerate(tokens):
        if _is_negator(tokens, n) and _only_asks(tokens, n):
            yield Negation(n, Strength.CLEAR)
        elif _is_negator(tokens, n):
            goes_on = has_stated and (token.text == "nor" or fold(tokens[n - 1].text) in _COORDINATORS)
            is_stated = not (goes_on or _is_another_word(tokens, n) or is_idiom(words, n, other_side))
            has_stated = has_stated or is_stated
            yield Negation(n, Strength.STATED if is_stated else Strength.POSSIBLE)
        elif _is_clearly_negative(tokens, n):
            yield Negation(n, Strength.CLEAR)
        elif _may_be_negative(tokens, n):
            yield Negation(n, Strength.POSSIBLE)


def unbound_words(arabic: Sequence[TokenType], english: str) -> Iterator[int]:
    """The positions of words that have lost the negator of their idiom."""
    words = [fold(token.text) for token in arabic]
    for n, word in enumerate(words):
        if _BINDING_NEGATORS.isdisjoint(words[max(n - 2, 0) : n]) and needs_a_negator(word, english):
            yield n
