"""Transformation rules and their templates (Brill 1995; thesis, 4.4.2.2)."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..util.errors import InputError

BRILL_TEMPLATES = [
    *("tag@-1", "tag@1", "tag@-2", "tag@2", "tag@-1,-2", "tag@1,2", "tag@-1,-2,-3", "tag@1,2,3"),
    *("tag@-1 tag@1", "tag@-1 tag@-2", "tag@1 tag@2", "tag@-1 tag@2", "tag@-2 tag@1"),
    *("word@0", "word@-1", "word@1", "word@-2", "word@2", "word@-1,-2", "word@1,2"),
    *("word@0 word@-1", "word@0 word@1", "word@0 tag@-1", "word@0 tag@1", "word@0 tag@-2", "word@0 tag@2"),
]
AFFIX_TEMPLATES = [
    f"{affix}{length}@0{context}"
    for affix in ("prefix", "suffix")
    for length in (1, 2, 3, 4)
    for context in ("", " tag@1")
]

# The value of every feature beyond the ends of a text.
EDGE = "<edge>"

Columns = dict[str, list[str]]


class TemplateSlot(NamedTuple):
    """A feature of the word at any of these offsets."""

    feature: str
    offsets: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.feature}@{','.join(map(str, self.offsets))}"


Template = tuple[TemplateSlot, ...]


def parse_template(text: str) -> Template:
    slots = []
    for part in text.split() or [text]:
        match = re.fullmatch(r"(tag|word|case|prefix[1-9]|suffix[1-9])@(-?\d(?:,-?\d)*)", part)
        if not match:
            raise InputError(f"cannot read the template '{text}': write it like 'suffix2@0 tag@-1,-2'")
        feature, offsets = match.groups()
        slots.append(TemplateSlot(feature, tuple(map(int, offsets.split(",")))))
    return tuple(slots)


class Transformation(NamedTuple):
    """Change the tag `old` to `new` where each slot of the template has its value."""

    old: str
    new: str
    template: Template
    values: tuple[str, ...]

    def __str__(self) -> str:
        tests = " and ".join(f"{slot} = {value}" for slot, value in zip(self.template, self.values, strict=True))
        return f"{self.old} -> {self.new} if {tests}"

    def matches(self, columns: Columns, positions: Iterable[int]) -> list[int]:
        """Those of `positions` where the rule's conditions hold."""
        for (feature, offsets), value in zip(self.template, self.values, strict=True):
            column = columns[feature]
            positions = {i for offset in offsets for i in positions if column[i + offset] == value}
        return sorted(positions)


def reach(templates: Iterable[Template]) -> int:
    """How many words away the templates look."""
    farthest = 0
    for template in templates:
        for slot in template:
            farthest = max(farthest, *map(abs, slot.offsets))
    return farthest


def _feature(name: str, words: Sequence[str]) -> list[str]:
    if name == "word":
        return list(words)
    if name == "case":
        return ["upper" if word[:1].isupper() else "lower" for word in words]
    length = int(name[-1])
    if name.startswith("prefix"):
        return [word[:length] for word in words]
    return [word[-length:] for word in words]


def make_columns(words: Sequence[str], tags: Sequence[str], features: Iterable[str], margin: int) -> Columns:
    """One list for each feature, with `margin` edges on either side so that no offset falls outside."""
    edge = [EDGE] * margin
    columns = {name: edge + _feature(name, words) + edge for name in features if name != "tag"}
    return columns | {"tag": [*edge, *tags, *edge]}


class RuleList:
    """Rules in the order in which they apply. Each changes all its matches at once."""

    def __init__(self, rules: Sequence[Transformation]) -> None:
        self.rules = list(rules)
        self.features = {slot.feature for rule in rules for slot in rule.template}
        self.margin = reach(rule.template for rule in rules)

    def apply(self, words: Sequence[str], tags: Sequence[str]) -> list[str]:
        columns = make_columns(words, tags, self.features, self.margin)
        present = {name: set(column) for name, column in columns.items()}
        positions = defaultdict(set)
        for i, tag in enumerate(tags, self.margin):
            positions[tag].add(i)
        for rule in self.rules:
            # Most rules fail because the text lacks their tag, or the value of their first slot.
            if rule.old not in positions or rule.values[0] not in present[rule.template[0].feature]:
                continue
            for i in rule.matches(columns, positions[rule.old]):
                columns["tag"][i] = rule.new
                positions[rule.old].remove(i)
                positions[rule.new].add(i)
                present["tag"].add(rule.new)
        return columns["tag"][self.margin : self.margin + len(tags)]
