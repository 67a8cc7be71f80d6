"""Apply dependency rules so that the most specific wins, and complete their arcs to a tree."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import InputError
from .pattern import Pattern


class Arc(NamedTuple):
    head: int
    label: str
    rule: str


class Cascade:
    """Rules with more required elements go first, then those listed earlier. A word takes one head."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        patterns = {name: Pattern(source) for name, source in rules.items()}
        for name, pattern in patterns.items():
            if pattern.names.count("head") != 1 or len(pattern.names) < 2:
                raise InputError(f"the rule '{name}' needs one head= and at least one labelled dependent")
        self.rules = sorted(patterns.items(), key=lambda rule: -rule[1].required)

    def arcs(self, tags: Sequence[str]) -> dict[int, Arc]:
        """The arc to each word that some rule attaches."""
        arcs: dict[int, Arc] = {}
        for name, pattern in self.rules:
            for captured in pattern.captures(tags):
                head = dict(captured)["head"]
                for label, word in captured:
                    if word not in arcs and _top(arcs, head) != word:
                        arcs[word] = Arc(head, label, name)
        return arcs


def _top(arcs: Mapping[int, Arc], word: int) -> int:
    while word in arcs:
        word = arcs[word].head
    return word
