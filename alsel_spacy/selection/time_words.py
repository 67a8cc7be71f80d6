"""اليوم is "today" or "the day" by its grammar, which the counts of its neighbours seldom show."""

from ..bitext.encoding import TokenType
from ..morphology.inflection import ARTICLE

# What each means as a noun, and as an adverb.
_SENSES = {"اليوم": ("day", "today"), "الليلة": ("night", "tonight")}
# The lemmas that show one to be a noun, as in ذلك اليوم, قضيت اليوم and اليوم الذي.
_BEFORE_NOUN = ("ذلك", "تلك", "طوال", "قضى", "أمضى")
_RELATIVES = ("الذي", "التي")
# These do so only with a pronoun: اليوم نفسه.
_EMPHASISING = ("كل", "نفس", "ذات")
# It may be the subject of these.
_VERBS_OF_TIME = ("كان", "مضى", "مر", "انتهى", "بدأ", "حل", "جاء", "أتى")


def is_time_word(token: TokenType) -> bool:
    return token.text in _SENSES


def _is_noun(before: list[TokenType], after: list[TokenType]) -> bool:
    if any(token.lemma in _BEFORE_NOUN for token in before):
        return True
    if not after:
        return False
    following, *rest = after
    is_attribute = following.pos in ("ADJ", "NUM") and following.text.startswith(ARTICLE)
    is_emphasis = following.lemma in _EMPHASISING and any(token.pos == "PRON" for token in rest[:1])
    return is_attribute or is_emphasis or following.lemma in _RELATIVES


def _may_govern(token: TokenType) -> bool:
    """Then either sense is possible: في اليوم and حتى اليوم, نهاية اليوم and أخبار اليوم."""
    opens_construct = token.pos == "NOUN" and not token.text.startswith(ARTICLE)
    return opens_construct or token.pos in ("ADP", "DET") or token.lemma in _VERBS_OF_TIME


def time_senses(before: list[TokenType], word: TokenType, after: list[TokenType]) -> dict[str, str]:
    """The sense that the word cannot have here, if any, with the one that it has."""
    noun, adverb = _SENSES[word.text]
    if _is_noun(before, after):
        return {adverb: noun}
    return {} if any(map(_may_govern, before)) else {noun: adverb}
