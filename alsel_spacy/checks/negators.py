"""The negations of a segment: those that it states, and the words that may stand for one."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from ..bitext.encoding import TokenType
from ..text.negative_words import is_negative_in_sense, negated_base
from ..text.spelling import fold, normalize


def _folded(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split()))


_NEGATORS = _folded(
    """not n't n’t no never cannot without neither nor none nothing nobody nowhere non
    لا لم لن ليس لست ليست ليسوا ليسو لسن لسنا لستم ليسا غير عدم دون بدون بلا لئلا كيلا"""
)
_NEAR_NEGATORS = frozenset("hardly barely scarcely كلا ألا ألم ألن أليس أليست ألست".split())
# In these a negator is a part of a phrase that need not be negative. "_" stands for it.
_IDIOMS = re.compile(
    r"""
    _\ (until|doubt|matter|wonder|(more|less|later|fewer)\ than|but|least|to\ mention|[.]\ \d+|\d+)\b
    | \b(or|if|why|whether|ام|او)\ _\ ([^\w\s]|$) | \b(including|include)\ but\ _
    | _\ ([يتنا]?زا?ل(ت|وا|نا|ون)?|سيما|بد|شك|ريب|باس|غني|محاله|ذلك|غير)\b
    | _\ [يت](زيد|تجاوز|تعدي|لبث|قل(?!\ (ب|ل|ان\w*|هذا|ذلك|شيئا|ابدا)\b))\b
    | \bلا\ _\ ([^\w\s]|$) | \bمن\ _\ ه\b | \b(لولا|[يت]حول|حال|حالت|الحيلوله)\ _
    """,
    re.VERBOSE,
)
# Where one of these follows, a negator means "only".
_EXCEPTIVE = re.compile(r"[^;؛.:]*\b(الا(?! ان)|سوي)\b")
# Where one of these follows غير, it means "however" or "other".
_AFTER_OTHER = _folded("أن ه ها هم هما هن ك كم ي نا")
_COORDINATORS = _folded("و أو or")
_IDIOM_WIDTH = 2
# Arabic phrases that mean the English only with a negator before them.
_BOUND_PHRASES = (
    (re.compile("[يت]زال|[يت]زالون|زال(ت|وا)?"), re.compile(r"\b(still|remain|continu|yet|under|await|ongoing)")),
    (re.compile("سيما"), re.compile("")),
    (re.compile("[يت]قل"), re.compile(r"\b(at least|minimum)")),
    (re.compile("[يت](زيد|تجاوز|تعدي)"), re.compile(r"\b(at most|maximum|up to)")),
)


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


def _is_negator(tokens: Sequence[TokenType], n: int) -> bool:
    token = tokens[n]
    if fold(token.text).removeprefix("ال") in ("غير", "دون"):
        return token.pos != "VERB"
    if token.text == "لم":  # or else it is "why"
        return any(word.text.startswith(tuple("أآاتني")) and word.pos != "PRON" for word in tokens[n + 1 : n + 2])
    if fold(token.text) == "الا" and normalize(token.text) != "إلا":  # at the start of a sentence it asks or calls
        return 0 < n < len(tokens) - 1 and tokens[n - 1].pos != "PUNCT" and tokens[n + 1].text != "و"
    return fold(token.text) in _NEGATORS


def _is_clearly_negative(tokens: Sequence[TokenType], n: int) -> bool:
    word = tokens[n].text.lower()
    if word == "yet":
        return [token.text for token in tokens[n + 1 : n + 2]] == ["to"]
    if word == "ما":
        starts_a_clause = n == 0 or tokens[n - 1].pos in ("CCONJ", "PUNCT")
        return starts_a_clause and any("Perf" in token.grammar for token in tokens[n + 1 : n + 2])
    return word in _NEAR_NEGATORS or bool(negated_base(word))


def _may_be_negative(tokens: Sequence[TokenType], n: int) -> bool:
    token = tokens[n]
    if token.text == "ما":  # which the tagger often takes for "what"
        is_whether = [word.text for word in tokens[n + 1 : n + 2]] == ["إذا"]
        return not is_whether and (token.pos == "PART" or n == 0 or tokens[n - 1].pos in ("CCONJ", "PUNCT"))
    is_taken_for_a_verb = token.text in ("دون", "غير")
    return is_taken_for_a_verb or is_negative_in_sense(token.lemma) or is_negative_in_sense(token.text)


def _is_idiom(tokens: Sequence[TokenType], n: int) -> bool:
    words = [fold(token.text) for token in tokens]
    before = " ".join(words[max(n - _IDIOM_WIDTH, 0) : n])
    after = " ".join(words[n + 1 : n + 1 + _IDIOM_WIDTH])
    is_other = words[n] == "غير" and not _AFTER_OTHER.isdisjoint(words[n + 1 : n + 2])
    starts_a_name = words[n] in ("لا", "دون") and [token.pos for token in tokens[n + 1 : n + 2]] == ["PROPN"]
    return (
        is_other
        or starts_a_name
        or bool(_IDIOMS.search(f"{before} _ {after}") or _EXCEPTIVE.match(" ".join(words[n + 1 :])))
    )


def _only_asks(tokens: Sequence[TokenType], n: int) -> bool:
    """As in "…, can't you?" and ألا تثق به؟, which may as well be asked with no negation."""
    if n == 0:
        return False
    is_inverted = tokens[n - 1].pos == "AUX" and (n == 1 or tokens[n - 2].text == ",")
    return tokens[n - 1].text == "أ" or (is_inverted and tokens[-1].text == "?")


def negations_in(tokens: Sequence[TokenType]) -> Iterator[Negation]:
    """The second negator of "neither … nor" or لا … ولا is not stated, as "not … or" has none."""
    has_stated = False
    for n, token in enumerate(tokens):
        if _is_negator(tokens, n) and _only_asks(tokens, n):
            yield Negation(n, Strength.CLEAR)
        elif _is_negator(tokens, n):
            goes_on = has_stated and (token.text == "nor" or fold(tokens[n - 1].text) in _COORDINATORS)
            is_stated = not goes_on and not _is_idiom(tokens, n)
            has_stated = has_stated or is_stated
            yield Negation(n, Strength.STATED if is_stated else Strength.POSSIBLE)
        elif _is_clearly_negative(tokens, n):
            yield Negation(n, Strength.CLEAR)
        elif _may_be_negative(tokens, n):
            yield Negation(n, Strength.POSSIBLE)


def unbound_phrases(arabic: Sequence[TokenType], english: str) -> Iterator[int]:
    """The positions of words that have lost their negator, as يزال has if it translates "still"."""
    for n, token in enumerate(arabic):
        is_negated = any(fold(before.text) in ("ما", "لا", "لم", "لن", "الا") for before in arabic[max(n - 2, 0) : n])
        for phrase, meaning in _BOUND_PHRASES:
            if not is_negated and phrase.fullmatch(fold(token.text)) and meaning.search(english.lower()):
                yield n
