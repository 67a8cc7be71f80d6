"""Entities as one label for each word, and the search for the likeliest sequence of labels that is well formed.

In the BILOU scheme a word Begins an entity, is Inside one, is the Last of one, is Outside any, or is one as a Unit.
A label such as "B PER" has two parts, each of which the network may share among the labels that have it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.jit import kernel

OUTSIDE = "O"


class Entity(NamedTuple):
    """It covers the words from `start` up to `end`."""

    start: int
    end: int
    label: str


def word_labels(length: int, entities: Iterable[Entity]) -> list[str]:
    labels = [OUTSIDE] * length
    for start, end, label in entities:
        if end - start == 1:
            labels[start] = f"U {label}"
        else:
            labels[start:end] = [f"B {label}", *[f"I {label}"] * (end - start - 2), f"L {label}"]
    return labels


@kernel
def _best_path(scores: ndarray, may_follow: ndarray, is_end: ndarray, must_end: ndarray, outside: int) -> ndarray:
    """Viterbi's algorithm. No entity stays open after a word that `must_end`, as the last word does."""
    word_count, label_count = scores.shape
    came_from = numpy.zeros((word_count, label_count), numpy.int32)
    totals = numpy.full(label_count, -numpy.inf)
    totals[outside] = 0
    next_totals = numpy.empty(label_count)
    for word in range(word_count):
        for label in range(label_count):
            best = -numpy.inf
            if is_end[label] or not must_end[word]:
                for before in range(label_count):
                    if may_follow[before, label] and totals[before] > best:
                        best = totals[before]
                        came_from[word, label] = before
            next_totals[label] = best + scores[word, label]
        for label in range(label_count):
            totals[label] = next_totals[label]

    path = numpy.empty(word_count, numpy.int64)
    label = int(totals.argmax())
    for word in range(word_count - 1, -1, -1):
        path[word] = label
        label = came_from[word, label]
    return path


def _may_follow(before: str, label: str) -> bool:
    if before[0] in "BI":
        return label[0] in "IL" and label[2:] == before[2:]
    return label[0] in "OBU"


class EntityScheme:
    """`labels` name the columns of the scores."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = labels
        self.outside = labels.index(OUTSIDE)
        self._may_follow = numpy.array([[_may_follow(before, label) for label in labels] for before in labels])
        self._is_start = numpy.array([label[0] in "BU" for label in labels])
        self._is_end = numpy.array([label[0] in "OLU" for label in labels])

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(sorted({label[2:] for label in self.labels if label != OUTSIDE}))

    def best_entities(self, scores: ndarray, ends_sentence: ndarray, is_taken: ndarray) -> list[Entity]:
        """None crosses the end of a sentence, or covers a word that is taken."""
        scores = scores.copy()
        scores[is_taken] = -numpy.inf
        scores[is_taken, self.outside] = 0
        path = _best_path(scores, self._may_follow, self._is_end, ends_sentence, self.outside)
        starts = numpy.flatnonzero(self._is_start[path])
        ends = numpy.flatnonzero(self._is_end[path] & (path != self.outside)) + 1
        types = [self.labels[label][2:] for label in path[starts].tolist()]
        return list(map(Entity, starts.tolist(), ends.tolist(), types))
