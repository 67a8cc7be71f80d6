"""Refuse a corpus whose sides do not translate each other.

Two signs of translation need no dictionary: long sentences pair with long ones, and certain words keep meeting.
A corpus is refused only where it is large enough to show them, and shows neither.
"""

import random
import re
from collections.abc import Sequence
from math import atanh, sqrt, tanh

import numpy
from numpy import ndarray

from ..util.errors import InputError

Pairs = Sequence[tuple[str, str]]

_SAMPLE_SIZE = 1000
_MAX_SHIFT = 20
_MIN_PAIRS_FOR_SHIFT = 20
_MIN_PAIRS = 50
# Below this median number of words, a side is a word list, in which neither sign need show.
_MIN_WORDS = 3
# The lengths of a loose or partly misaligned translation still correlate this well.
_LOOSE_CORRELATION = 0.45
# Lines whose log lengths deviate less than this, as in verse, say nothing by their lengths.
_MIN_SPREAD = 0.2
# Far enough to pair the wrong sentences, and near enough to keep their subject.
_BASELINE_SHIFT = 7
# The log-likelihood ratio (Dunning, 1993) from which two words count as meeting by more than chance.
_ASSOCIATED = 20
_WORDS_READ = 40
_WORD = re.compile(r"[^\s.,:;!?،؛؟\"«»“”()]+")


class _Sample:
    """Some of a corpus's source sentences, to set against their own targets or those a few lines away."""

    def __init__(self, pairs: Pairs) -> None:
        self.pairs = pairs
        self.rows = random.Random(0).sample(range(len(pairs)), min(len(pairs), _SAMPLE_SIZE))
        self.sources = [pairs[row][0] for row in self.rows]

    def targets(self, shift: int = 0) -> list[str]:
        return [self.pairs[(row + shift) % len(self.pairs)][1] for row in self.rows]

    def associated_words(self, shift: int = 0) -> int:
        return _associated_words(self.sources, self.targets(shift))


def _log_lengths(texts: Sequence[str]) -> ndarray:
    return numpy.log([len(text) + 10 for text in texts])


def _word_numbers(texts: Sequence[str]) -> list[ndarray]:
    """For each text, a number for each of its distinct words."""
    numbers: dict[str, int] = {}
    rows = []
    for text in texts:
        words = dict.fromkeys(_WORD.findall(text.lower())[:_WORDS_READ])
        rows.append(numpy.array([numbers.setdefault(word, len(numbers)) for word in words], "int64"))
    return rows


def _x_log_x(*counts: ndarray | int) -> ndarray:
    return numpy.asarray(sum(count * numpy.log(numpy.maximum(count, 1)) for count in counts))


def _associated_words(sources: Sequence[str], targets: Sequence[str]) -> int:
    """How many source words meet some target word far more often than chance would have it."""
    source_rows = _word_numbers(sources)
    target_rows = _word_numbers(targets)
    meetings = [(a[:, None] << 32 | b).ravel() for a, b in zip(source_rows, target_rows, strict=True)]
    keys, both = numpy.unique(numpy.concatenate(meetings), return_counts=True)
    keys = keys[both > 1]
    both = both[both > 1]
    source_words = keys >> 32
    source = numpy.bincount(numpy.concatenate(source_rows))[source_words]
    target = numpy.bincount(numpy.concatenate(target_rows))[keys & 0xFFFFFFFF]
    total = len(sources)
    cells = _x_log_x(both, source - both, target - both, total - source - target + both)
    margins = _x_log_x(source, total - source, target, total - target)
    likelihood_ratio = 2 * (cells - margins + _x_log_x(total))
    associated = (likelihood_ratio > _ASSOCIATED) & (both * total > source * target)
    return len(numpy.unique(source_words[associated]))


def _shift(sample: _Sample) -> int:
    """How many lines later the translations of most sentences stand: 0, unless that is beyond doubt."""
    source_lengths = _log_lengths(sample.sources)

    def misfits(shift: int) -> ndarray:
        ratios = _log_lengths(sample.targets(shift)) - source_lengths
        return numpy.abs(ratios - numpy.median(ratios))

    straight = misfits(0)
    reach = min(_MAX_SHIFT, len(sample.pairs) // 4)
    # For each shift, the pairs that it fits better less those that it fits worse.
    leads = {shift: numpy.sign(straight - misfits(shift)).sum() for shift in range(-reach, reach + 1)}
    best = max(leads, key=leads.__getitem__)
    size = len(straight)
    if leads[best] < max(3.5 * sqrt(size), 0.2 * size):
        return 0
    return best if sample.associated_words(best) >= sample.associated_words() else 0


def _lengths_may_agree(sources: Sequence[str], targets: Sequence[str]) -> bool:
    lengths = [_log_lengths(sources), _log_lengths(targets)]
    if min(side.std() for side in lengths) < _MIN_SPREAD:
        return len(sources) < _SAMPLE_SIZE  # a full sample is enough for its words alone to decide
    lowest = tanh(atanh(_LOOSE_CORRELATION) - 3 / sqrt(len(sources) - 3))  # three standard errors below
    return bool(numpy.corrcoef(lengths)[0, 1] > lowest)


def _is_word_list(texts: Sequence[str]) -> bool:
    return bool(numpy.median([len(text.split()) for text in texts]) < _MIN_WORDS)


def _is_unrelated(sample: _Sample) -> bool:
    targets = sample.targets()
    if _is_word_list(sample.sources) or _is_word_list(targets):
        return False
    if _lengths_may_agree(sample.sources, targets):
        return False
    by_chance = max(sample.associated_words(shift) for shift in (-_BASELINE_SHIFT, _BASELINE_SHIFT))
    return sample.associated_words() <= 1.5 * by_chance + 2


def check_related(pairs: Pairs) -> None:
    """Raise an InputError that names the likely cause, if most targets do not translate their sources."""
    if len(pairs) < _MIN_PAIRS_FOR_SHIFT:
        return
    sample = _Sample(pairs)
    if shift := _shift(sample):
        lines = "1 line" if abs(shift) == 1 else f"{abs(shift)} lines"
        raise InputError(
            f"the two sides are out of step: most translations stand {lines} {'below' if shift > 0 else 'above'} "
            "their source. Look for a line that one side lacks, or use --sentence-align"
        )
    if len(pairs) >= _MIN_PAIRS and _is_unrelated(sample):
        raise InputError(
            "the two sides do not translate each other: neither their lengths nor their words agree. "
            "They may be different texts, or one may be sorted or shuffled; if only their lines differ, "
            "use --sentence-align"
        )
