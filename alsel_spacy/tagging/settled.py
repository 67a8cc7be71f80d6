"""Words whose part of speech a rule settles from their neighbours, because the network's training data misleads it."""

import re

from ..morphology.analyzer import analyze
from ..morphology.special_words import NOUNS_LIKE_QUESTIONS
from ..morphology.split_repairs import is_false_question
from ..morphology.verbal_nouns import verb_of
from ..text.english import ACRONYMS_LIKE_PRONOUNS, is_acronym
from ..text.spelling import fold

# In folded letters. No verb follows these without أن, but a verbal noun may: تم حذف الملف, يمكنك حذف الملف.
_TAKES_VERBAL_NOUN = re.compile(
    "[وف]?(?:تم|تعذر|الرجاء|عند|[سل]?(?:"
    "يتم|يجب|ينبغي|يرجي|يتعذر|يمكن(?:ني|نا|كما|كم?|ها?|هم)?|[انتي](?:ريد|ستطيع)(?:ين|ون)?"
    "))"
)
# A word that is a noun less often than this opens a new clause, as in كل ما تريد حصل.
_MIN_NOUN_SHARE = 0.1
# After these, "left" is a direction and no form of "leave".
_VERBS_OF_DIRECTION = "turn turned turning go goes going went swipe swiped swiping scroll keep veer veered".split()


def may_be_settled(word: str) -> bool:
    return word in NOUNS_LIKE_QUESTIONS or word in ACRONYMS_LIKE_PRONOUNS or word.lower() == "left"


def takes_verbal_noun(word: str) -> bool:
    return _TAKES_VERBAL_NOUN.fullmatch(fold(word)) is not None


def _is_often_a_noun(word: str) -> bool:
    analyses = analyze(word)
    as_noun = sum(analysis.frequency for analysis in analyses if analysis.tag == "NN")
    return as_noun > _MIN_NOUN_SHARE * sum(analysis.frequency for analysis in analyses)


def is_verbal_noun(previous_word: str, stem: str) -> bool:
    """Though it may be spelt like its verb, as حذف and بث are."""
    if "ريد" in previous_word and stem.startswith("ت"):  # in speech, تريد تدخل has two verbs
        return False
    has_verb = len(stem) == 2 or bool(verb_of(stem))
    return takes_verbal_noun(previous_word) and has_verb and _is_often_a_noun(stem)


def settled_pos(lang: str, before: list[str], word: str, after: list[str], *, clitics_are_split: bool) -> str | None:
    """`before` and `after` hold the neighbouring word, if there is one."""
    if word in NOUNS_LIKE_QUESTIONS and clitics_are_split and is_false_question(word, "".join(after)):
        return "NOUN"
    if lang == "en" and is_acronym(word, before, after):
        return "PROPN"
    if lang == "en" and word.lower() == "left" and "".join(before).lower() in _VERBS_OF_DIRECTION:
        return "ADV"
    return "PRON" if lang == "en" and word == "WHO" else None
