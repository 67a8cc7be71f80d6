"""The class of a function word, which its neighbours often decide: لا negates, or forbids before a jussive."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from spacy.tokens import Token

from ...text.spelling import is_blank, normalize
from ..clitics import VERBAL
from .tables import rows

_ANY_WORD = "*"
_INFLECTED = ("NOUN", "ADJ", "PROPN")
_NEGATIVES = ("ما", "لا", "لم", "لن")
_PERSONAL_PRONOUN = "هو"
_QUESTION_MARKS = ("؟", "?")
_STOPS = (".", "!", *_QUESTION_MARKS)
# What may stand between the start of a question and its question word.
_BEFORE_QUESTION_WORD = ("CCONJ", "ADP")
# In tokens. It keeps the work for one token small in a text with no stops.
_LONGEST_QUESTION = 40
_NEAR = 4


class _Row(NamedTuple):
    name: str
    conditions: frozenset[str]


@cache
def _rows_by_word() -> dict[str, list[_Row]]:
    found = defaultdict(list)
    for name, conditions, words in rows("function_words"):
        for word in words.split():
            found[word].append(_Row(name, frozenset(conditions.split())))
    return dict(found)


def _before(token: Token) -> list[Token]:
    """The last few words before a token, the nearest first."""
    near = token.doc[max(0, token.i - _NEAR) : token.i]
    return [word for word in reversed(list(near)) if not is_blank(word.text)]


def _after(token: Token, count: int) -> list[Token]:
    return [word for word in token.doc[token.i + 1 : token.i + 1 + count] if not is_blank(word.text)]


def is_verb(token: Token) -> bool:
    """The future's س and سوف are auxiliaries too."""
    return token.pos_ in VERBAL and normalize(token.lemma_) not in ("س", "سوف")


def _opens_question(token: Token) -> bool:
    earlier = [word for word in _before(token) if word.pos_ not in _BEFORE_QUESTION_WORD]
    if earlier and earlier[0].pos_ != "PUNCT":
        return False
    stops = [word.text for word in _after(token, _LONGEST_QUESTION) if word.text in _STOPS]
    return bool(stops) and stops[0] in _QUESTION_MARKS


def _conditions(token: Token) -> set[str]:
    """All that holds of a token, in the words of the table. Its part of speech is one."""
    previous = next(iter(_before(token)), None)
    following = next(iter(_after(token, _NEAR)), None)
    previous_word = previous.norm_ if previous is not None else ""
    next_word = following.norm_ if following is not None else ""
    next_verb = list(following.morph) if following is not None and is_verb(following) else []
    is_personal = token.pos_ == "PRON" and (token.lemma_ == _PERSONAL_PRONOUN or "Person" in token.morph.to_dict())
    is_uninflected = not is_verb(token) and not is_personal and token.pos_ not in _INFLECTED
    holds = {
        token.pos_: True,
        "verb": is_verb(token),
        "nominal": token.pos_ in ("NOUN", "ADJ", "NUM", "ADV"),
        "uninflected": is_uninflected,
        "closed": is_uninflected and token.pos_ not in ("ADV", "NUM", "X"),
        "personal": is_personal,
        "active": "Voice=Pass" not in token.morph,
        "past": "Aspect=Perf" in token.morph,
        "negated": previous_word in _NEGATIVES,
        "after-ma": previous_word == "ما",
        "before-lam": next_word == "لم",
        "before-verb": following is not None and is_verb(following),
        "before-past": "Aspect=Perf" in next_verb,
        "before-present": "Aspect=Imp" in next_verb,
        "before-jussive": "Mood=Jus" in next_verb,
        "before-subjunctive": "Mood=Sub" in next_verb,
        "opens-question": token.pos_ in ("PRON", "DET") and _opens_question(token),
    }
    return {condition for condition, is_true in holds.items() if is_true}


def listed_class(token: Token) -> str:
    """The class that the table of function words gives a token, or nothing."""
    table = _rows_by_word()
    own_rows = table.get(token.norm_, []) + table.get(normalize(token.lemma_), [])
    if not own_rows and token.pos_ in (*_INFLECTED, *VERBAL):
        return ""
    conditions = _conditions(token)
    for row in own_rows + table[_ANY_WORD]:
        if row.conditions <= conditions:
            return row.name
    return ""
