"""Words as their sounds, in Buckwalter's letters, and what weak and doubled radicals do to a pattern's sounds.

Every hamza is ', every long a is A, a doubled letter is written twice, and there is no sukun: مُدَّة is muddap.
A pattern has a digit for each radical: مَفْعُول is ma12uw3.
"""

import re
from functools import cache
from typing import NamedTuple

from ...ml.caching import cached
from ...text.buckwalter import from_buckwalter, to_buckwalter
from ...text.spelling import vowelled
from .tables import rows

SHORT_VOWELS = "aiu"
HAMZA = "'"
WEAK = "wy"

_RESPELLINGS = (
    ("[oNK]|(?<=p)F", ""),
    ("F(?=~?Y)|(?<=Y)F", ""),
    ("a?AF$|F(~?)A$", r"\1F"),
    (r"(.)([aiu]?)~", r"\1\1\2"),
    (r"\|", "'A"),
    ("<(?![aiu])", "'i"),
    ("[><&}]", HAMZA),
    ("^A[aiu]|a?[AY]`?|a?`", "A"),
    ("(?<![aA])p", "ap"),
)
_CONSONANT = "[^aiuA]"


class _Change(NamedTuple):
    roots: re.Pattern[str]
    old: re.Pattern[str]
    new: str


@cached
def sounds_of(word: str) -> str:
    """An adverb ends in F, however its tanween is written."""
    sounds = to_buckwalter(vowelled(word))
    for old, new in _RESPELLINGS:
        sounds = re.sub(old, new, sounds)
    return sounds


def root_sounds(root: str) -> str:
    return re.sub("[><&}A]", HAMZA, to_buckwalter(root))


def spelling_of(sounds: str) -> str:
    """Sounds in Arabic letters, with their marks. Each hamza gets the seat that it has in a pattern."""
    text = re.sub(f"({_CONSONANT})\\1", r"\1~", sounds)
    text = re.sub("(?<!i)y(?![aiuA~]|$)|(?<!u)w(?![aiuA~]|$)|[^aiuAwy~](?![aiuA~]|$)", r"\g<0>o", text)
    text = re.sub("(?<=.)A", "aA", text)
    text = re.sub("^A", "Ai", text)
    text = re.sub("^'i", "<i", text)
    text = re.sub("^'|'(?=a)", ">", text)
    text = re.sub("'(?=i)", "}", text)
    return vowelled(from_buckwalter(text))


@cache
def _changes() -> list[_Change]:
    return [_Change(re.compile(roots), re.compile(old), new) for roots, old, new, _ in rows("sound_changes")]


def changes_for(root: str) -> tuple[int, ...]:
    """The numbers of the changes that a root may undergo. Few roots differ in these."""
    return tuple(number for number, change in enumerate(_changes()) if change.roots.fullmatch(root))


def changed(pattern: str, numbers: tuple[int, ...]) -> list[str]:
    """A pattern, and all that some changes may make of it. Each has its exceptions, so none is forced."""
    shapes = [pattern]
    for number in numbers:
        change = _changes()[number]
        shapes += [change.old.sub(change.new, shape) for shape in shapes]
        shapes = list(dict.fromkeys(shapes))
    return shapes
