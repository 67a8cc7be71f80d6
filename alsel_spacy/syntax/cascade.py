"""Apply dependency rules so that the most specific wins."""

from collections.abc import Mapping

import numpy
from numpy import ndarray

from ..util.errors import InputError
from .kernels import attach
from .pattern import Pattern


class Cascade:
    """Rules with more required elements go first, then those listed earlier. A word takes one head.

    `dependents` has a label and a rule's name for each kind of arc.
    """

    def __init__(self, rules: Mapping[str, str]) -> None:
        patterns = {name: Pattern(source) for name, source in rules.items()}
        self.patterns: list[Pattern] = []
        self._labels: list[ndarray] = []
        dependents: dict[tuple[str, str], int] = {}
        for rule, pattern in sorted(patterns.items(), key=lambda rule: -rule[1].required):
            if pattern.names.count("head") != 1 or not set(pattern.names) - {"head", None}:
                raise InputError(f"the rule '{rule}' needs one head= and at least one labelled dependent")
            labels = (
                dependents.setdefault((name, rule), len(dependents)) if name and name != "head" else -1
                for name in pattern.names
            )
            self.patterns.append(pattern)
            self._labels.append(numpy.fromiter(labels, "int64"))
        self.dependents = numpy.array(list(dependents), object).reshape(-1, 2)

    def arcs(self, fits: ndarray, sentences: ndarray) -> ndarray:
        """Each word's head and its row in `dependents`, or -1. `fits` has a column for each of `patterns`."""
        arcs = numpy.full((len(fits), 2), -1, "int64")
        for pattern, labels, column in zip(self.patterns, self._labels, fits.T.copy(), strict=True):
            attach(column, sentences, pattern.repeats, labels, pattern.names.index("head"), arcs)
        return arcs
