"""لم يعد is "no longer" before a predicate, and "has not returned" with none."""

from itertools import pairwise, starmap, takewhile

from ..bitext.encoding import TokenType
from ..morphology.inflection import ARTICLE

_NO_LONGER = "no longer"
_RETURN = "return"
_PREDICATES = ("هناك", "ثمة", "لدى", "عند", "حاجة", "إمكان", "ممكن", "وسع")
# These say when or how someone returns, unless they are said of the time: لم يعد الوقت مبكرا.
_CIRCUMSTANCES = ("مبكر", "باكر", "متأخر", "سالم", "مسرع", "ليل", "صباح", "مساء")
_TIME = "وقت"


def is_return(token: TokenType) -> bool:
    return token.key == "عاد"


def _is_predicate(previous: TokenType, token: TokenType) -> bool:
    """As in لم يعد يعمل, لم يعد جزءا, لم يعد هناك and لم يعد من الممكن."""
    if token.lemma in _CIRCUMSTANCES:
        return previous.lemma == _TIME
    is_indefinite = not token.text.startswith(ARTICLE)
    if token.pos == "ADJ":
        return is_indefinite or previous.text == "من"
    is_accusative = token.pos == "NOUN" and is_indefinite and token.text.endswith("ا")
    return token.pos == "VERB" or is_accusative or token.lemma in _PREDICATES


def return_senses(before: list[TokenType], word: TokenType, after: list[TokenType]) -> dict[str, str]:
    """The sense that the verb cannot have here, with the one that it has."""
    is_negated = any(token.text in ("لم", "ما") for token in before)
    clause = takewhile(lambda token: token.pos not in ("PUNCT", "CCONJ", "SCONJ"), [word, *after])
    if is_negated and any(starmap(_is_predicate, pairwise(clause))):
        return {_RETURN: _NO_LONGER}
    return {_NO_LONGER: _RETURN}
