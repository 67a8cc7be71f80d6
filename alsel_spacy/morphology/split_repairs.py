"""Splits that the training data shows too seldom, or only as the Qur'an has them, settled by the lexicon."""

import re

from ..text.spelling import fold, normalize
from .analyzer import STANDARD, candidates
from .clitics import Split
from .special_words import FEASTS, ME, MY, PREPOSITIONS_BEFORE_PRONOUN, PRONOUNS

_PREPOSITION_WITH_PRONOUN = re.compile(
    f"(?P<conjunction>[وف]?)(?:{'|'.join(PREPOSITIONS_BEFORE_PRONOUN)})(?P<pronoun>{'|'.join(PRONOUNS)})"
)
# With no hamza, it is the article and not a question before ل.
_ARTICLE_AS_CLITICS = re.compile("[وف]?ال")
_ANY_PRONOUN = (*PRONOUNS, ME, MY)
_FUTURE = "س"
# Only as in تالله.
_OATH = "ت"
_I_OR_THAT_WE = re.compile("(?P<conjunction>[وف]?)[أا]نا")
_SHADDA = "\u0651"
_FEAST = re.compile(f"(?:{'|'.join(FEASTS)})(?:{'|'.join(_ANY_PRONOUN)})?")
# The splits of words that are one adjective, unless the name of a feast follows.
SPLITS_BEFORE_FEAST = {"بعيد": Split(("ب",), ()), "وبعيد": Split(("و", "ب"), ())}


def _may_be_bare_noun(word: str) -> bool:
    return any(a.tag == "NN" and not a.prefix.spelling and a.lapse == STANDARD for a in candidates(word))


def _may_be_imperfect(word: str) -> bool:
    return any("VERB_IMPERFECT" in a.stem.tags and not a.classical for a in candidates(word))


def is_false_question(word: str, following: str) -> bool:
    """Whether a noun only looks like a question. ألم is "did not?" before an imperfect verb, and otherwise "pain"."""
    return _may_be_bare_noun(word) and not _may_be_imperfect(following)


def is_feast(word: str) -> bool:
    return _FEAST.fullmatch(normalize(word)) is not None


def _is_future(word: str, split: Split) -> bool:
    """Whether every reading of the word as a verb has the future marker after the proclitics of `split`."""
    start = "CONJ+" * len(split.before) + "FUT"
    verb_tags = [analysis.tag for analysis in candidates(word) if "VV" in analysis.tag]
    return bool(verb_tags) and all(tag.startswith(start) for tag in verb_tags)


def listed_split(word: str) -> tuple[Split, bool] | None:
    """The split of a word whose every analysis has the same proclitics and a pronoun, and whether it is a verb."""
    letters = fold(word)
    if not letters.endswith(_ANY_PRONOUN):
        return None
    outlines = {frame.tag for frame, _, lapse, _ in candidates(word) if lapse == STANDARD and not frame.classical}
    if len(outlines) != 1:
        return None
    tags = tuple(outlines.pop().split("+"))
    if len(tags) < 3 or tags[-2:] not in (("NN", "PRO"), ("VV", "PRO")):
        return None
    is_verb = "VV" in tags
    pronouns = (*PRONOUNS, ME) if is_verb else (*PRONOUNS, MY)
    pronoun = next((pronoun for pronoun in pronouns if letters.endswith(pronoun)), None)
    return (Split(tuple(letters[: len(tags) - 2]), (pronoun,)), is_verb) if pronoun else None


def mended(word: str, split: Split, is_verb: bool) -> Split:
    letters = fold(word)
    if match := _PREPOSITION_WITH_PRONOUN.fullmatch(letters):
        return Split(tuple(match["conjunction"]), (match["pronoun"],))
    if match := _I_OR_THAT_WE.fullmatch(normalize(word)):  # only a shadda makes أنا "that we"
        return Split(tuple(match["conjunction"]), ("ا",) if _SHADDA in word else ())
    if split.before[-1:] == (_OATH,) and not letters.endswith("الله"):
        return Split(split.before[:-1], split.after)
    if _ARTICLE_AS_CLITICS.fullmatch("".join(split.before)) and normalize(word).startswith("".join(split.before)):
        return Split(split.before[:-2], ())  # a word with the article has no pronoun
    if is_verb and _FUTURE in letters and _is_future(word, split):
        return Split((*split.before, _FUTURE), split.after)
    return split
