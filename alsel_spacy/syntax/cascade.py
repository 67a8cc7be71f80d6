"""Apply dependency rules so that the most specific wins."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..util.errors import InputError
from .kernels import NONE, attach
from .pattern import TagPattern

_HEAD = "head"


class RuleArcs(NamedTuple):
    """Arrays with an entry for each arc. `dependents` and `heads` are the numbers of words."""

    dependents: ndarray
    heads: ndarray
    labels: ndarray
    rule_names: ndarray


class Cascade:
    """Rules with more required elements go first, then those listed earlier. A word takes one head."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        patterns = {name: TagPattern(source) for name, source in rules.items()}
        self.patterns: list[TagPattern] = []
        # Each labelled element of each rule is an arc type, numbered in order.
        self._element_types: list[ndarray] = []
        labels: list[str] = []
        rule_names = []
        for rule_name in sorted(patterns, key=lambda name: -patterns[name].required):
            pattern = patterns[rule_name]
            element_types = numpy.full(len(pattern.names), NONE, "int64")
            for element, label in enumerate(pattern.names):
                if label and label != _HEAD:
                    element_types[element] = len(labels)
                    labels.append(label)
                    rule_names.append(rule_name)
            if pattern.names.count(_HEAD) != 1 or (element_types == NONE).all():
                raise InputError(f"the rule '{rule_name}' needs one head= and at least one labelled dependent")
            self.patterns.append(pattern)
            self._element_types.append(element_types)
        self._labels = numpy.array(labels, object)
        self._rule_names = numpy.array(rule_names, object)

    def arcs(self, fits: ndarray, sentence_starts: ndarray) -> RuleArcs:
        """`fits` has a row for each word, and a column for each of `patterns`."""
        heads = numpy.full(len(fits), NONE, "int64")
        arc_types = numpy.full(len(fits), NONE, "int64")
        columns = numpy.ascontiguousarray(fits.T)
        for pattern, element_types, column in zip(self.patterns, self._element_types, columns, strict=True):
            head_element = pattern.names.index(_HEAD)
            attach(column, sentence_starts, pattern.repeats, head_element, element_types, heads, arc_types)
        dependents = numpy.flatnonzero(heads != NONE)
        found = arc_types[dependents]
        return RuleArcs(dependents, heads[dependents], self._labels[found], self._rule_names[found])
