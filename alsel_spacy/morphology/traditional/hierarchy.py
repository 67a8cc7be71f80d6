"""The classes of traditional grammar, as a tree."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from .tables import rows


class GrammarClass(NamedTuple):
    """Level 1 is اسم, فعل or حرف. In a path, a class belongs to the last one before it of the level above."""

    arabic: str
    english: str
    level: int


Path = tuple[GrammarClass, ...]


@cache
def lineages() -> dict[str, Path]:
    """For each class's English name, the classes from the top down to it."""
    found = {}
    above: Path = ()
    for level, english, arabic in rows("classes"):
        grammar_class = GrammarClass(arabic, english, int(level))
        above = (*above[: grammar_class.level - 1], grammar_class)
        found[english] = above
    return found


def path_through(names: Iterable[str]) -> Path:
    """Some classes, each after those above it. An empty name adds nothing."""
    classes: list[GrammarClass] = []
    for name in filter(None, names):
        classes += lineages()[name]
    return tuple(dict.fromkeys(classes))
