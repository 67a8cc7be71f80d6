"""A dictionary's entry, and the spelling that all sources are brought to: Buckwalter's letters and vowels."""

import re
from typing import NamedTuple

from alsel_spacy.morphology.tables import FOLD, headword, unvowelled

NOUN = "NOUN"
ADJECTIVE = "ADJ"
# What stands among an entry's plurals for the two sound ones.
FEMININE_PLURAL = "At"
MASCULINE_PLURAL = "uwn"
SOUND_PLURALS = (FEMININE_PLURAL, MASCULINE_PLURAL)

_GLOSS_FILLERS = {"the", "and", "for", "one", "who", "with", "that", "from"}


class Entry(NamedTuple):
    """A noun, an adjective or a name. `feminine` is an irregular one, such as حمراء."""

    lemma: str
    word_class: str
    gloss: str
    root: str = ""
    plurals: tuple[str, ...] = ()
    feminine: str = ""


class VerbStem(NamedTuple):
    """A perfect or imperfect stem, less a weak last radical. `conditions` are CAMeL Morph's, such as `u-#` and `#n`."""

    lemma: str
    form: str
    is_perfect: bool
    conditions: tuple[str, ...]
    gloss: str
    root: str = ""


def tidy(vowelled: str) -> str:
    """Put the shadda before its vowel, drop the fatha before an alef, and mark a first alef as silent."""
    vowelled = re.sub("([aiuFNK])~", r"~\1", vowelled)
    return re.sub("^A(?=[iu])", "{", vowelled.replace("aA", "A"))


def plain(lemma: str) -> str:
    return unvowelled(headword(lemma))


def folded(lemma: str) -> str:
    return plain(lemma).translate(FOLD)


def sound_of(lemma: str) -> str:
    """A lemma without the marks that dictionaries write in different ways."""
    word = re.sub("[o`]", "", headword(lemma)).replace("{", "A")
    return word.replace("iy", "y").replace("uw", "w").replace("aY", "Y").replace("ap", "p").removesuffix("~")


def share_a_sense(gloss: str, other: str) -> bool:
    """Whether two glosses have a word in common, give or take its ending."""
    return not _gloss_stems(gloss).isdisjoint(_gloss_stems(other))


def _gloss_stems(gloss: str) -> set[str]:
    words = set(re.findall("[a-z]{3,}", gloss.lower())) - _GLOSS_FILLERS
    return {word.removesuffix("s")[:4] for word in words}
