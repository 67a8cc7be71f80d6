"""One form for a token's vowels, whichever marks its source left out, and how they are put on the text as typed.

A vowelling is in Buckwalter's letters. It has every mark but the vowel of its last letter, which is the ending.
"""

import re
from collections.abc import Sequence
from itertools import starmap
from operator import add
from typing import NamedTuple

from ..ml.caching import cached_large
from ..text.buckwalter import from_buckwalter, to_buckwalter
from ..text.spelling import INVISIBLE, MARKS, normalize
from .vowels import SUKUN, TANWEEN, Letter, letters_of, written_letters

# The alef of tanween, and the one that is written as ى.
FINAL_ALEFS = ("A", "Y")
WASL = "A"
SHADDA = "~"
LONG_VOWELS = {"w": "u", "y": "i"}

_NEVER_MARKED = "AY|"
_AFTER_FATHA = "AYp"
_SUN_LETTERS = "tvd*rzs$SDTZln"
_DAGGER_ALEF = "\u0670"
_BARE_LETTERS = re.compile("[ء-غف-ي]+")
_CLUSTER = re.compile(f"(.[{MARKS}]*)([{MARKS}{INVISIBLE}\u0640]*)", re.DOTALL)


class Vowelled(NamedTuple):
    """`is_complete` is false if a letter was bare for no reason, and has been given a sukun."""

    vowelling: str
    ending: str
    is_complete: bool


def spelt(letters: Sequence[Letter]) -> str:
    return "".join([letter + SHADDA * is_doubled + vowel for letter, vowel, is_doubled in letters])


def _may_be_long(letters: Sequence[Letter], i: int) -> bool:
    """Whether a letter is a و or ي with no vowel of its own."""
    letter, vowel, is_doubled = letters[i]
    if i == 0 or letter not in LONG_VOWELS or is_doubled or vowel not in ("", SUKUN):
        return False
    rest = "".join([following.letter for following in letters[i + 1 :]])
    is_plural_ending = letter + rest == "wA"
    return is_plural_ending or not rest or rest[0] not in _AFTER_FATHA


def _inner_vowel(letters: Sequence[Letter], i: int, previous_vowel: str) -> str | None:
    """The mark of a letter that is not the last, or None if it is neither written nor implied."""
    letter, vowel, _ = letters[i]
    following = letters[i + 1]
    if letter in _NEVER_MARKED:
        return ""
    if _may_be_long(letters, i):
        return "" if previous_vowel == LONG_VOWELS[letter] else SUKUN
    if vowel:
        return "a" if vowel == "F" else vowel
    if letter == "<":
        return "i"
    if following.letter in _AFTER_FATHA:
        return "a"
    # A sukun on و or ي marks a diphthong, and أ never has a kasra.
    if _may_be_long(letters, i + 1) and (following.vowel == SUKUN or letter + following.letter == ">y"):
        return "a"
    if _may_be_long(letters, i + 1) or (following.letter == "y" and following.is_doubled):
        return LONG_VOWELS[following.letter]
    return None


def ending_in(letters: Sequence[Letter]) -> str:
    if letters[-1].letter not in FINAL_ALEFS:
        return letters[-1].vowel
    return "F" if len(letters) > 1 and letters[-2].vowel == "F" else ""


def completed(letters: Sequence[Letter]) -> Vowelled:
    """With the marks that writers and lexicons leave out as obvious."""
    full = []
    is_complete = True
    vowel: str | None = ""
    for i, letter in enumerate(letters[:-1]):
        vowel = _inner_vowel(letters, i, vowel or "")
        if vowel is None:
            is_complete = False
            vowel = SUKUN
        full.append(letter.with_vowel(vowel))
    full.append(letters[-1].with_vowel(""))
    is_long = _may_be_long(letters, len(letters) - 1) and vowel == LONG_VOWELS[letters[-1].letter]
    return Vowelled(spelt(full), "" if is_long else ending_in(letters), is_complete)


def with_ending(vowelling: str, ending: str) -> list[Letter]:
    letters = letters_of(vowelling)
    if letters[-1].letter not in FINAL_ALEFS:
        letters[-1] = letters[-1].with_vowel(ending)
    elif ending == "F" and len(letters) > 1:
        letters[-2] = letters[-2].with_vowel(ending)
    return letters


def with_article(letters: list[Letter], article: str) -> list[Letter]:
    """`article` is what is written of it: after ل it loses its alef, and before another ل its lam too."""
    first = letters[0]
    if first.letter in _SUN_LETTERS:
        lam_vowel = ""
        first = first._replace(is_doubled=True)
    else:
        lam_vowel = "i" if first.letter == WASL else SUKUN
    marked = [Letter(letter, lam_vowel if letter == "l" else "", False) for letter in article]
    return [*marked, first, *letters[1:]]


class Cluster(NamedTuple):
    """A character with its marks, and any tatweel or invisible characters after it. A ligature has several letters."""

    head: str
    tail: str
    letters: str


@cached_large
def _cluster(head: str, tail: str) -> Cluster:
    return Cluster(head, tail, to_buckwalter(normalize(head + tail)))


def clusters_of(text: str) -> list[Cluster]:
    return list(starmap(_cluster, _CLUSTER.findall(text)))


def _missing_marks(typed: Letter, wanted: Letter) -> str:
    """A shadda may join a typed tanween, as in سنوياً, but whoever typed a short vowel would have typed it too."""
    vowel = "" if typed.vowel else wanted.vowel
    needs_shadda = wanted.is_doubled and not typed.is_doubled and typed.vowel in ("", *TANWEEN)
    return from_buckwalter(vowel + SHADDA * needs_shadda)


@cached_large
def _all_marks(wanted: Letter) -> str:
    return _missing_marks(Letter(wanted.letter, "", False), wanted)


@cached_large
def _with_marks(cluster: Cluster, typed: Letter, wanted: Letter) -> str:
    head, tail, own_letters = cluster
    takes_marks = own_letters and _DAGGER_ALEF not in head + tail
    return head + _missing_marks(typed, wanted) + tail if takes_marks else head + tail


def marked(text: str, letters: Sequence[Letter]) -> str:
    """`text` with those marks of `letters` that it lacks. A ligature can take only its last letter's."""
    if _BARE_LETTERS.fullmatch(text) and len(text) == len(letters):
        return "".join(map(add, text, map(_all_marks, letters)))
    clusters = clusters_of(text)
    typed = written_letters(text)
    letter_count = sum([len(cluster.letters) for cluster in clusters])
    if not (letter_count and letter_count == len(typed) == len(letters)):  # as when a letter is stretched
        return text
    parts = []
    i = -1
    for cluster in clusters:
        i += len(cluster.letters)
        parts.append(_with_marks(cluster, typed[i], letters[i]))
    return "".join(parts)
