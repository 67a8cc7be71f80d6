"""A log-linear choice among candidates that are described by named numbers."""

import math
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import repeat
from operator import mul
from typing import NamedTuple

Description = Mapping[str, float]

_LEARNING_RATE = 0.3


class LemmaChoice(NamedTuple):
    """A training example: the candidates, and the position of the right one."""

    candidates: Sequence[Description]
    right: int


def score(weights: Mapping[str, float], description: Description) -> float:
    feature_weights = map(weights.get, description, repeat(0.0))
    return sum(map(mul, feature_weights, description.values()))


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
