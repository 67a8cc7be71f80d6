"""A log-linear choice among candidates that are described by named numbers."""

import math
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import repeat
from operator import mul
from typing import Any, NamedTuple

import numpy
from numpy import ndarray

from ..ml.jit import kernel

Description = Mapping[str, float]

_LEARNING_RATE = 0.3


class LemmaChoice(NamedTuple):
    """A training example: the candidates, and the position of the right one."""

    candidates: Sequence[Description]
    right: int


def score(weights: Mapping[str, float], description: Description) -> float:
    feature_weights = map(weights.get, description, repeat(0.0))
    return sum(map(mul, feature_weights, description.values()))


class FeatureValues(NamedTuple):
    """Some features of many candidates. In each row, one of the `owners` has a feature of `names`, with a value."""

    names: list[str]
    owners: ndarray
    features: ndarray
    values: ndarray

    @classmethod
    def of_columns(cls, **columns: ndarray) -> "FeatureValues":
        """Each column has one feature's value for every candidate."""
        values = numpy.array(list(columns.values()), "float64")
        features, owners = numpy.divmod(numpy.arange(values.size), values.shape[1])
        return cls(list(columns), owners, features, values.ravel())


@kernel
def _add_scores(totals: ndarray, weights: ndarray, owners: ndarray, features: ndarray, values: ndarray) -> None:
    for row in range(len(owners)):
        totals[owners[row]] += weights[features[row]] * values[row]


def scores_of(weights: Mapping[str, float], parts: Sequence[FeatureValues], count: int) -> ndarray:
    """The `score` of each of `count` candidates."""
    totals = numpy.zeros(count)
    for names, owners, features, values in parts:
        own_weights = numpy.fromiter(map(weights.get, names, repeat(0.0)), "float64", len(names))
        _add_scores(totals, own_weights, owners, features, values)
    return totals


def one_by_one(parts: Sequence[FeatureValues], count: int) -> list[Description]:
    """The description of each of `count` candidates."""
    descriptions: list[Any] = [{} for _ in range(count)]
    for names, owners, features, values in parts:
        for owner, feature, value in zip(owners.tolist(), features.tolist(), values.tolist(), strict=True):
            descriptions[owner][names[feature]] = value
    return descriptions


def _gradient(weights: Mapping[str, float], choice: LemmaChoice) -> dict[str, float]:
    scores = [score(weights, candidate) for candidate in choice.candidates]
    highest = max(scores)
    odds = [math.exp(value - highest) for value in scores]
    total = sum(odds)
    gradient: dict[str, float] = defaultdict(float)
    for position, candidate in enumerate(choice.candidates):
        target = 1 if position == choice.right else 0
        error = odds[position] / total - target
        for name, value in candidate.items():
            gradient[name] += error * value
    return gradient


def learn_weights(choices: Sequence[LemmaChoice], epochs: int = 3) -> dict[str, float]:
    """Minimise the cross-entropy of the right candidates, by Adagrad."""
    weights: dict[str, float] = defaultdict(float)
    squares: dict[str, float] = defaultdict(lambda: 1.0)
    shuffler = random.Random(0)
    for _ in range(epochs):
        for choice in shuffler.sample(choices, len(choices)):
            for name, slope in _gradient(weights, choice).items():
                squares[name] += slope**2
                weights[name] -= _LEARNING_RATE * slope / math.sqrt(squares[name])
    return dict(weights)
