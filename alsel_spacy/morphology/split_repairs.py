"""Splits that the training data shows too seldom, or only as the Qur'an has them, settled by the lexicon."""

import re

from ..text.spelling import fold
from .analyzer import STANDARD, candidates
from .clitics import Split

_HAVE = re.compile("([وف]?)لدي(ك|كم|كما|كن|نا|ه|ها|هم|هما|هن)")


def is_false_question(word: str, following: str) -> bool:
    """ألم is "did not?" before an imperfect verb, and otherwise the noun "pain"."""
    noun = any(a.tag == "NN" and not a.prefix.spelling and a.lapse == STANDARD for a in candidates(word))
    return noun and not any("VERB_IMPERFECT" in a.stem.tags and not a.classical for a in candidates(following))


def mended(word: str, split: Split, verb: bool) -> Split:
    letters = fold(word)
    if have := _HAVE.fullmatch(letters):  # لديك is "you have" far more often than "for a cock"
        return Split(tuple(have[1]), (have[2],))
    verbs = [analysis.tag for analysis in candidates(word) if "VV" in analysis.tag] if verb and "س" in letters else []
    if verbs and all(tag.startswith("CONJ+" * len(split.before) + "FUT") for tag in verbs):
        return Split((*split.before, "س"), split.after)
    return split
