"""Choose the weights that give the highest expected BLEU over n-best lists (Rosti and others, 2011).

Nothing is drawn at random, so the same pairs always give the same weights.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.jit import kernel
from ..util.progress import track
from .decoder import Decoder, Settings, Task
from .phrase_table import hashes
from .units import Form

_ROUNDS = 4
_LIST_SIZE = 100
_STEPS = 60
_STEP_SIZE = 0.02
# Scores are multiplied by this before they become probabilities.
_SHARPNESS = 4.0
# How strongly the weights are held to those that tuning starts from, for one sentence.
_HOLD = 15.0
_ORDER = 4


class Example(NamedTuple):
    task: Task
    reference: Sequence[Form]


class _Hypotheses(NamedTuple):
    """A row of `statistics` has the n-grams of each length that the reference has too, then all of them."""

    features: ndarray
    statistics: ndarray


@kernel
def count_matches(words: ndarray, reference: ndarray, statistics: ndarray) -> None:
    """Each n-gram of the reference can be matched once."""
    is_taken = numpy.zeros((len(reference), _ORDER), numpy.bool_)
    for start in range(len(words)):
        for order in range(min(_ORDER, len(words) - start)):
            statistics[_ORDER + order] += 1
            for place in range(len(reference) - order):
                same = 0
                while same <= order and words[start + same] == reference[place + same]:
                    same += 1
                if same > order and not is_taken[place, order]:
                    is_taken[place, order] = True
                    statistics[order] += 1
                    break


def _written_words(keys: ndarray, edges: ndarray) -> ndarray:
    """A number for each word. Counting segments would reward a translation for every clitic that it adds."""
    starts = edges[:, 0].copy()
    starts[1:] &= edges[:-1, 1]
    starts[:1] = True
    return numpy.add.reduceat(keys, numpy.flatnonzero(starts))


def _reference_words(reference: Sequence[Form]) -> ndarray:
    edges = numpy.array([(form.starts_word, form.ends_word) for form in reference], "bool").reshape(-1, 2)
    return _written_words(hashes(form.key for form in reference), edges)


def _hypotheses(decoder: Decoder, example: Example, weights: ndarray, settings: Settings) -> _Hypotheses:
    found = decoder.decode(example.task, weights, settings, _LIST_SIZE)
    reference = _reference_words(example.reference)
    vocabulary = example.task.vocabulary
    statistics = numpy.zeros((len(found.paths), 2 * _ORDER))
    for n, row in enumerate(statistics):
        words = found.words(n)
        count_matches(_written_words(vocabulary.keys[words], vocabulary.edges[words]), reference, row)
    return _Hypotheses(decoder.features(found), statistics)


def _bleu_slopes(totals: ndarray, reference_length: int) -> ndarray:
    """How log BLEU changes with each statistic. Its penalty for brevity is rounded off, so as to have a slope."""
    slopes = numpy.concatenate([1 / (totals[:_ORDER] + 1), -1 / (totals[_ORDER:] + 1)]) / _ORDER
    length = totals[_ORDER] + 1
    is_short = (1 + numpy.tanh(50 * (reference_length / length - 1))) / 2
    slopes[_ORDER] += is_short * reference_length / length**2
    return slopes


def _optimised(
    pools: Sequence[_Hypotheses], reference_length: int, weights: ndarray, start: ndarray, is_free: ndarray
) -> ndarray:
    """By steps that are scaled to each weight's recent gradients."""
    features, statistics = map(numpy.concatenate, zip(*pools, strict=True))
    sizes = [len(pool.features) for pool in pools]
    firsts = numpy.cumsum([0, *sizes[:-1]])
    squares = numpy.zeros(len(weights))
    for step in range(1, _STEPS + 1):
        scores = _SHARPNESS * features @ weights
        shares = numpy.exp(scores - numpy.maximum.reduceat(scores, firsts).repeat(sizes))
        shares /= numpy.add.reduceat(shares, firsts).repeat(sizes)
        gains = statistics @ _bleu_slopes(shares @ statistics, reference_length)
        advantages = gains - numpy.add.reduceat(shares * gains, firsts).repeat(sizes)
        gradient = _SHARPNESS * (shares * advantages) @ features - _HOLD / len(pools) * (weights - start)
        squares += (gradient**2 - squares) / min(step, 10)
        weights = weights + is_free * _STEP_SIZE * (1 - step / (_STEPS + 1)) * gradient / (numpy.sqrt(squares) + 1e-9)
    return weights


def _merged(earlier: _Hypotheses, later: _Hypotheses) -> _Hypotheses:
    features, statistics = map(numpy.concatenate, zip(earlier, later, strict=True))
    _, firsts = numpy.unique(features.sum(axis=1).round(8), return_index=True)
    return _Hypotheses(features[firsts], statistics[firsts])


def tuned(
    decoder: Decoder, examples: Sequence[Example], start: ndarray, is_free: ndarray, settings: Settings
) -> ndarray:
    """Only the weights that are free change."""
    reference_length = sum(len(_reference_words(example.reference)) for example in examples)
    weights = start
    pools: list[_Hypotheses] = []
    for _ in track(range(_ROUNDS), "Tuning the decoder", _ROUNDS):
        lists = [_hypotheses(decoder, example, weights, settings) for example in examples]
        pools = list(map(_merged, pools, lists)) if pools else lists
        weights = _optimised(pools, reference_length, weights, start, is_free)
    return weights
