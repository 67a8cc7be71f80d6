"""The endings of the imperative, the stems that they and the passive's follow, and the vowels where they join."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from . import tables
from .tables import Morpheme


class _Ending(NamedTuple):
    """`bound` is the ending before a pronoun."""

    subject: str
    vowelled: str
    bound: str
    stem_categories: tuple[str, ...]


_BEFORE_VOWEL = ("CV", "CV-n", "CV_V", "CV_doubled")
# By category.
_IMPERATIVE_ENDINGS = {
    "CVSuff-o": _Ending("2MS", "o", "o", ("CV", "CV-n", "CV_C", "CV_0wy")),
    "CVSuff-a": _Ending("2MS", "a", "a", ("CV_doubled",)),
    "CVSuff-y": _Ending("2FS", "iy", "iy", (*_BEFORE_VOWEL, "CV_0wy", "CV_y")),
    "CVSuff-A": _Ending("2D", "A", "A", (*_BEFORE_VOWEL, "CV_An")),
    "CVSuff-|": _Ending("2D", "", "", ("CV-|",)),
    "CVSuff-w": _Ending("2MP", "uwA", "uw", (*_BEFORE_VOWEL, "CV_0wy", "CV_w")),
    "CVSuff-n": _Ending("2FP", "ona", "ona", ("CV", "CV_C", "CV_An")),
    "CVSuff-~n": _Ending("2FP", "~a", "~a", ("CV-n", "CV_Cn")),
}
_WITH_OBJECT = "+object"
_BEFORE_IMPERATIVE = ("Pref-0", "Pref-Wa")
_SUBJECT_GLOSSES = {"2MS": "you", "2FS": "you [fem.sg.]", "2D": "you [du.]", "2MP": "you [pl.]", "2FP": "you [fem.pl.]"}


class Object(NamedTuple):
    person: str
    vowelled: str
    gloss: str


THIRD_PERSON_OBJECTS = (
    Object("3MS", "hu", "it/him"),
    Object("3FS", "hA", "it/them/her"),
    Object("3D", "humA", "them (both)"),
    Object("3MP", "hum", "them"),
    Object("3FP", "hun~a", "them [fem.]"),
)
_OBJECTS = (*THIRD_PERSON_OBJECTS, Object("1S", "niy", "me"), Object("1P", "nA", "us"))

# Passive categories that the tables lack, by the listed category that takes the same endings.
_PASSIVES_LIKE = {"PV-t_intr": "PV-t_Pass", "PV_Cn_intr": "PV_Cn_Pass", "PV_Ct_intr": "PV_Ct_Pass"}
# By their vowel, the prefixes of the imperfect that between them take every stem.
_MODEL_PREFIXES = {
    "a": ("IVPref-hw-ya", "IVPref-Anta-ta", "IVPref-hm-ya"),
    "u": ("IVPref-hw-yu", "IVPref-Anta-tu", "IVPref-hm-yu"),
}
# The tables leave the vowels off these pronouns after an imperfect.
_BARE_PRONOUNS = {"h": "hu", "hmA": "humA", "hm": "hum", "hn~a": "hun~a"}

# In order, what happens where a stem meets its suffix, which is at the +.
_JOINS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"a\+uw", "awo+"),  # يَنْسَوْنَ
        (r"a\+iy", "ayo+"),  # تَنْسَيْنَ
        (r"A\+iy$", "A+ya"),  # مُسْتَشْفَايَ
        (r"[aiu]\+(?=[aiu])", "+"),  # يَرْمُونَ, سَعَتْ
        (r"(?<=[aiu])\+o|(?<=iy|uw)\+o", "+"),  # اِرْمِ, نَسِيتُ
    )
]
_PRONOUN_AFTER_I = re.compile(r"(i|iy|ayo?)hu(?=(mA?|n~a)?$)")


def imperative_suffixes() -> Iterator[Morpheme]:
    for category, ending in _IMPERATIVE_ENDINGS.items():
        subject = f"CVSUFF_SUBJ:{ending.subject}"
        gloss = _SUBJECT_GLOSSES[ending.subject]
        yield Morpheme(tables.unvowelled(ending.vowelled), ending.vowelled, category, gloss, (subject,))
        for pronoun in _OBJECTS:
            vowelled = ending.bound + pronoun.vowelled
            tags = (subject, f"CVSUFF_DO:{pronoun.person}")
            spelling = tables.unvowelled(vowelled)
            yield Morpheme(spelling, vowelled, category + _WITH_OBJECT, f"{gloss} + {pronoun.gloss}", tags)


def completed(listed: list[Morpheme]) -> list[Morpheme]:
    """The listed suffixes with all their vowels, and the whole imperative in place of the part that is listed."""
    suffixes = []
    for suffix in listed:
        if suffix.category == "IVSuff-h":
            suffixes.append(suffix._replace(vowelled=_BARE_PRONOUNS.get(suffix.vowelled, suffix.vowelled)))
        elif not suffix.category.startswith("CV"):
            suffixes.append(suffix)
    return [*suffixes, *imperative_suffixes()]


def commands(prefixes: list[Morpheme]) -> Iterator[Morpheme]:
    """The ل of a command loses its vowel after و and ف: فَلْيَكْتُبْ."""
    for prefix in prefixes:
        if prefix.tags[:2] == ("CONJ", "SUBJUNC"):
            yield prefix._replace(vowelled=prefix.vowelled.replace("li", "lo", 1))


def _in_every_person(prefix: str, suffix: str) -> frozenset[str]:
    """The tables keep some stems from some persons, so that they lack لم أستطع and لم يُقَلْ."""
    listed = tables.stem_categories(prefix, suffix)
    if not listed or not prefix.startswith("IVPref") or prefix.endswith("|"):
        return listed
    models = _MODEL_PREFIXES[prefix[-1]]
    categories = listed.union(*(tables.stem_categories(model, suffix) for model in models))
    if prefix.startswith("IVPref-AnA"):  # whose hamza merges with a stem's
        return frozenset(category for category in categories if "no-Pref-A" not in category)
    return categories


@cache
def stem_categories(prefix: str, suffix: str) -> frozenset[str]:
    """The categories of stem, listed or derived, that may stand between two categories of affix."""
    ending = _IMPERATIVE_ENDINGS.get(suffix.removesuffix(_WITH_OBJECT))
    if ending is None:
        listed = _in_every_person(prefix, suffix)
        return listed | {passive for model, passive in _PASSIVES_LIKE.items() if model in listed}
    if prefix not in _BEFORE_IMPERATIVE:
        return frozenset()
    transitive = frozenset(ending.stem_categories)
    if suffix.endswith(_WITH_OBJECT):
        return transitive
    return transitive | {f"{category}_intr" for category in transitive}


def joined(stem: str, suffix: str) -> str:
    """A vowelled stem and suffix as one."""
    if not suffix or not (stem[-1] in "aiuwyA" or "hu" in suffix):
        return stem + suffix
    word = f"{stem}+{suffix}"
    for pattern, replacement in _JOINS:
        word = pattern.sub(replacement, word)
    word = word.replace("+", "")
    return _PRONOUN_AFTER_I.sub(r"\1hi", word) if "hu" in suffix else word
