"""A log-linear choice among candidates that are described by named numbers."""

import math
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import repeat
from operator import mul

Description = Mapping[str, float]


def score(weights: Mapping[str, float], description: Description) -> float:
    return sum(map(mul, map(weights.get, description, repeat(0.0)), description.values()))


def learn_weights(choices: Sequence[tuple[Sequence[Description], int]], epochs: int = 4) -> dict[str, float]:
    """Fit (candidates, the right one's position) by Adagrad."""
    weights: dict[str, float] = defaultdict(float)
    squares: dict[str, float] = defaultdict(lambda: 1.0)
    order = random.Random(0)
    for _ in range(epochs):
        for candidates, right in order.sample(choices, len(choices)):
            scores = [score(weights, candidate) for candidate in candidates]
            odds = [math.exp(s - max(scores)) for s in scores]
            gradient: dict[str, float] = defaultdict(float)
            for n, candidate in enumerate(candidates):
                error = odds[n] / sum(odds) - (n == right)
                for name, value in candidate.items():
                    gradient[name] += error * value
            for name, slope in gradient.items():
                squares[name] += slope**2
                weights[name] -= 0.3 * slope / math.sqrt(squares[name])
    return dict(weights)
