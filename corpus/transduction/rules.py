"""Rules that find a pattern in a tree and edit it. `data/README.md` describes how they are written."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import srsly

from .tree import Node, Tree

Pattern = dict[str, str]
Edit = dict[str, Any]
# The nodes that a rule has found, by the names that it gives them.
Found = dict[str, Node]

_ATTRIBUTES = ("text", "lemma", "pos", "tag", "relation", "joins")
_POSITIONS = ("before", "ahead of", "after")
_AGREEMENT = ("Person", "Gender", "Number")


def _is_feature(key: str) -> bool:
    return key[0].isupper()


def _holds(key: str, wanted: str, node: Node, tree: Tree, found: Found) -> bool:
    if key in _ATTRIBUTES:
        return re.fullmatch(wanted, getattr(node, key)) is not None
    if _is_feature(key):
        return any(re.fullmatch(wanted, value) for value in node.features.get(key, "").split(","))
    other = found[wanted]
    if key == "head":
        return node.head is other
    distance = tree.place(node) - tree.place(other)
    return {"before": distance < 0, "after": distance > 0, "precedes": distance == -1, "follows": distance == 1}[key]


def _fits(pattern: Pattern, node: Node, tree: Tree, found: Found) -> bool:
    return all(_holds(key, wanted, node, tree, found) for key, wanted in pattern.items())


def _change(node: Node, edit: Edit, found: Found, chance: random.Random) -> None:
    if "agree" in edit:
        features = found[edit["agree"]].features
        node.features |= {name: features[name] for name in _AGREEMENT if name in features}
    if "replace" in edit:
        pattern, replacement = edit["replace"]
        node.text = re.sub(pattern, replacement, node.text) or node.text
    for key, value in edit.items():
        if key in _ATTRIBUTES:
            setattr(node, key, chance.choice(value.split("|")))
        elif _is_feature(key) and value:
            node.features[key] = value
        elif _is_feature(key):
            node.features.pop(key, None)


def _apply(edit: Edit, tree: Tree, found: Found, chance: random.Random) -> None:
    if "delete" in edit:
        tree.delete(found[edit["delete"]])
        return
    node = Node(head=found[edit["insert under"]]) if "insert under" in edit else found[edit["change"]]
    _change(node, edit, found, chance)
    for where in _POSITIONS:
        if where in edit:
            tree.put(node, where, found[edit[where]])


@dataclass
class Rule:
    """It applies to a `share` of the places where it finds every pattern of `match`, and none of `unless`."""

    name: str
    match: dict[str, Pattern]
    edits: list[Edit]
    unless: list[Pattern] = field(default_factory=list)
    dialect: str | None = None
    share: float = 1.0

    def _completions(self, tree: Tree, found: Found) -> Iterator[Found]:
        others = [node for node in tree.nodes if node not in found.values()]
        missing = [name for name in self.match if name not in found]
        if not missing:
            if not any(_fits(pattern, node, tree, found) for pattern in self.unless for node in others):
                yield found
            return
        for node in others:
            if _fits(self.match[missing[0]], node, tree, found):
                yield from self._completions(tree, found | {missing[0]: node})

    def apply(self, tree: Tree, chance: random.Random) -> None:
        """At most once for each node that fits the first pattern."""
        name, pattern = next(iter(self.match.items()))
        for node in list(tree.nodes):
            if not _fits(pattern, node, tree, {}) or node not in tree.nodes:
                continue
            found = next(self._completions(tree, {name: node}), None)
            if found and chance.random() < self.share:
                for edit in self.edits:
                    _apply(edit, tree, found, chance)


def read_rules(path: Path, dialect: str) -> list[Rule]:
    rules = [Rule(**fields) for fields in srsly.read_yaml(path)]
    return [rule for rule in rules if rule.dialect in (None, dialect)]
