"""Splits that the training data shows too seldom, or only as the Qur'an has them, settled by the lexicon."""

import re
from collections.abc import Sequence

from ..text.spelling import fold, normalize
from .affix_search import STANDARD
from .analyzer import candidates
from .clitics import Split
from .special_words import ME, MY, PREPOSITIONS_BEFORE_PRONOUN, PRONOUNS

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
# The training data has بعيد only as "far". These are its splits as "with the feast".
FEAST_SPLITS = {"بعيد": Split(("ب",), ()), "وبعيد": Split(("و", "ب"), ()), "فبعيد": Split(("ف", "ب"), ())}
# In folded letters: how any feast's name starts, the names that leave no doubt, and the words of celebrating.
_FEAST_STARTS = ("ال", "ميلاد", "زواج", "راس")
_FEAST = re.compile("الفطر|الاضحي|الفصح|الام|الميلاد|ميلادي?")
_CELEBRATING = re.compile("حتفا?ل|هنئ|هنات|تهاني")
# How far before it a word of celebrating may stand.
FEAST_REACH = 3


def _may_be_bare_noun(word: str) -> bool:
    return any(a.tag == "NN" and not a.prefix.spelling and a.lapse == STANDARD for a in candidates(word))


def _may_be_imperfect(word: str) -> bool:
    return any("VERB_IMPERFECT" in a.stem.tags and not a.classical for a in candidates(word))


def is_false_question(word: str, following: str) -> bool:
    """Whether a noun only looks like a question. ألم is "did not?" before an imperfect verb, and otherwise "pain"."""
    return _may_be_bare_noun(word) and not _may_be_imperfect(following)


def is_feast(before: Sequence[str], following: str) -> bool:
    """Whether بعيد between these words has عيد, as in بعيد الفطر and احتفلت البلاد بعيد الاستقلال."""
    if "من" in before[-1:] or not fold(following).startswith(_FEAST_STARTS):
        return False
    is_celebrated = any(_CELEBRATING.search(fold(word)) for word in before)
    return is_celebrated or _FEAST.fullmatch(fold(following)) is not None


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
