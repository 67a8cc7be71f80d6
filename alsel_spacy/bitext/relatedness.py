"""Refuse a corpus whose sides do not translate each other.

There are three signs of translation: long sentences pair with long ones, certain words keep meeting, and, between
Arabic and English, the dictionary finds one side's words in the other. A corpus is refused only where it is large
enough to show a sign, and shows none.
"""

import random
import re
from collections.abc import Sequence
from math import atanh, sqrt, tanh

import numpy
from numpy import ndarray

from ..morphology.analyzer import candidates
from ..text.english import FUNCTION_WORDS
from ..text.spelling import has_arabic
from ..util.errors import InputError
from .encoding import key_function

Pairs = Sequence[tuple[str, str]]

_SAMPLE_SIZE = 1000
_MAX_SHIFT = 20
# How many pairs it takes to judge at all, to judge with no dictionary, and to judge by meeting words alone.
_MIN_PAIRS = 20
_MIN_PAIRS_WITHOUT_DICTIONARY = 50
_MIN_PAIRS_FOR_MEETINGS = 300
# Below this median number of words, a side is a word list, in which no sign need show.
_MIN_WORDS = 3
# A sign is beyond chance from this many standard errors.
_SIGNIFICANT = 3
# The lengths of a loose or partly misaligned translation still correlate this well.
_LOOSE_CORRELATION = 0.45
# Lengths that correlate this well leave no doubt, and spare us the words.
_CLOSE_CORRELATION = 0.7
# Lines whose log lengths deviate less than this, as in verse, say nothing by their lengths.
_MIN_SPREAD = 0.2
# Lines are sorted by length if neighbours differ by less than this share of the deviation.
_SORTED_STEP = 0.5
# Far enough to pair the wrong sentences, and near enough to keep their subject.
_WRONG_SHIFTS = (-7, 7)
# The log-likelihood ratio (Dunning, 1993) from which two words count as meeting by more than chance.
_ASSOCIATED = 20
# A side is English if this share of its words are English function words.
_ENGLISH_SHARE = 0.25
# Where the dictionary explains this share of the English words, the sides agree even if all lines are alike.
_WELL_EXPLAINED = 0.3
_WORDS_READ = 40
_WORD = re.compile(r"[^\s.,:;!?،؛؟\"«»“”()]+")


class _Sample:
    """Some of a corpus's source sentences, to set against their own targets or those a few lines away."""

    def __init__(self, pairs: Pairs) -> None:
        self.pairs = pairs
        self.rows = random.Random(0).sample(range(len(pairs)), min(len(pairs), _SAMPLE_SIZE))

    def __len__(self) -> int:
        return len(self.rows)

    def sources(self, shift: int = 0) -> list[str]:
        return [source for source, _ in self._shifted(shift)]

    def targets(self, shift: int = 0) -> list[str]:
        return [target for _, target in self._shifted(shift)]

    def _shifted(self, shift: int) -> Pairs:
        return [self.pairs[(row + shift) % len(self.pairs)] for row in self.rows]


def _log_lengths(texts: Sequence[str]) -> ndarray:
    return numpy.log([len(text) + 10 for text in texts])


def _is_sorted_by_length(lines: Sequence[str], next_lines: Sequence[str]) -> bool:
    lengths = _log_lengths(lines)
    steps = numpy.abs(_log_lengths(next_lines) - lengths)
    return bool(numpy.median(steps) < _SORTED_STEP * lengths.std())


def _both_sorted_by_length(sample: _Sample) -> bool:
    sources_sorted = _is_sorted_by_length(sample.sources(), sample.sources(1))
    targets_sorted = _is_sorted_by_length(sample.targets(), sample.targets(1))
    return sources_sorted and targets_sorted


def _length_correlation(sample: _Sample) -> float | None:
    """None where lengths say nothing: any two texts agree if both are sorted, and none do if one is verse."""
    sources = _log_lengths(sample.sources())
    targets = _log_lengths(sample.targets())
    if min(sources.std(), targets.std()) < _MIN_SPREAD or _both_sorted_by_length(sample):
        return None
    return float(numpy.corrcoef(sources, targets)[0, 1])


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())[:_WORDS_READ]


def _word_numbers(texts: Sequence[str]) -> list[ndarray]:
    """For each text, a number for each of its distinct words."""
    numbers: dict[str, int] = {}
    rows = []
    for text in texts:
        row = [numbers.setdefault(word, len(numbers)) for word in dict.fromkeys(_words(text))]
        rows.append(numpy.array(row, "int64"))
    return rows


def _x_log_x(*counts: ndarray | int) -> ndarray:
    return numpy.asarray(sum(count * numpy.log(numpy.maximum(count, 1)) for count in counts))


def _associated_words(sample: _Sample, shift: int = 0) -> int:
    """How many source words meet some target word far more often than chance would have it."""
    source_rows = _word_numbers(sample.sources())
    target_rows = _word_numbers(sample.targets(shift))
    meetings = [(a[:, None] << 32 | b).ravel() for a, b in zip(source_rows, target_rows, strict=True)]
    keys, both = numpy.unique(numpy.concatenate(meetings), return_counts=True)
    keys = keys[both > 1]
    both = both[both > 1]
    source_words = keys >> 32
    source = numpy.bincount(numpy.concatenate(source_rows))[source_words]
    target = numpy.bincount(numpy.concatenate(target_rows))[keys & 0xFFFFFFFF]
    total = len(sample)
    cells = _x_log_x(both, source - both, target - both, total - source - target + both)
    margins = _x_log_x(source, total - source, target, total - target)
    likelihood_ratio = 2 * (cells - margins + _x_log_x(total))
    associated = (likelihood_ratio > _ASSOCIATED) & (both * total > source * target)
    return len(numpy.unique(source_words[associated]))


def _words_keep_meeting(sample: _Sample) -> bool:
    by_chance = max(_associated_words(sample, shift) for shift in _WRONG_SHIFTS)
    return _associated_words(sample) > 1.5 * by_chance + 2


def _is_english(texts: Sequence[str]) -> bool:
    words = [word for text in texts for word in _words(text)]
    function_words = sum(word in FUNCTION_WORDS for word in words)
    return function_words > _ENGLISH_SHARE * len(words)


def _is_arabic(texts: Sequence[str]) -> bool:
    return 2 * sum(map(has_arabic, texts)) > len(texts)


def _english_stems(text: str) -> set[str]:
    """The stems of the content words, and the numbers."""
    stem = key_function("en")
    return {stem(word) for word in re.findall("[a-z]{2,}|[0-9]+", text.lower()) if word not in FUNCTION_WORDS}


def _glossed(arabic: str) -> set[str]:
    """The English stems that any reading of any word may stand for, and those that the sentence itself has."""
    glosses = {analysis.gloss for word in _words(arabic) for analysis in candidates(word)}
    return _english_stems(" ".join([arabic, *glosses]))


def _explained_shares(glossed: Sequence[set[str]], english: Sequence[str]) -> ndarray:
    """For each English sentence, the share of its stems that are among the glosses of the Arabic beside it."""
    shares = []
    for glosses, sentence in zip(glossed, english, strict=True):
        stems = _english_stems(sentence)
        shares.append(len(stems & glosses) / max(len(stems), 1))
    return numpy.array(shares)


def _dictionary_agrees(sample: _Sample) -> bool | None:
    """Whether glosses explain a line's own partner better than lines nearby. None if not Arabic and English."""
    if _is_arabic(sample.sources()) and _is_english(sample.targets()):
        arabic = sample.sources
        english = sample.targets
    elif _is_english(sample.sources()) and _is_arabic(sample.targets()):
        arabic = sample.targets
        english = sample.sources
    else:
        return None
    glossed = [_glossed(sentence) for sentence in arabic()]
    own = _explained_shares(glossed, english())
    if own.mean() >= _WELL_EXPLAINED:
        return True
    wrong = [_explained_shares(glossed, english(shift)) for shift in _WRONG_SHIFTS]
    gains = own - numpy.mean(wrong, axis=0)
    standard_error = gains.std() / sqrt(len(gains))
    return bool(gains.mean() > _SIGNIFICANT * standard_error)


def _is_word_list(texts: Sequence[str]) -> bool:
    return bool(numpy.median([len(text.split()) for text in texts]) < _MIN_WORDS)


def _is_unrelated(sample: _Sample) -> bool:
    if _is_word_list(sample.sources()) or _is_word_list(sample.targets()):
        return False
    correlation = _length_correlation(sample)
    if correlation is not None and correlation > _CLOSE_CORRELATION:
        return False
    dictionary_agrees = _dictionary_agrees(sample)
    if dictionary_agrees is not None:
        return not dictionary_agrees
    if _words_keep_meeting(sample):
        return False
    if correlation is None:
        return len(sample) >= _MIN_PAIRS_FOR_MEETINGS
    lowest_plausible = tanh(atanh(_LOOSE_CORRELATION) - _SIGNIFICANT / sqrt(len(sample) - 3))
    return len(sample) >= _MIN_PAIRS_WITHOUT_DICTIONARY and correlation <= lowest_plausible


def _shift(sample: _Sample) -> int:
    """How many lines later the translations of most sentences stand: 0, unless that is beyond doubt."""
    if _both_sorted_by_length(sample):
        return 0
    source_lengths = _log_lengths(sample.sources())

    def misfits(shift: int) -> ndarray:
        ratios = _log_lengths(sample.targets(shift)) - source_lengths
        return numpy.abs(ratios - numpy.median(ratios))

    straight = misfits(0)
    reach = min(_MAX_SHIFT, len(sample.pairs) // 4)
    # For each shift, the pairs that it fits better less those that it fits worse.
    leads = {shift: numpy.sign(straight - misfits(shift)).sum() for shift in range(-reach, reach + 1)}
    best = max(leads, key=leads.__getitem__)
    if leads[best] < max(3.5 * sqrt(len(sample)), 0.2 * len(sample)):
        return 0
    return best if _associated_words(sample, best) >= _associated_words(sample) else 0


def check_related(pairs: Pairs) -> None:
    """Raise an InputError that names the likely cause, if most targets do not translate their sources."""
    if len(pairs) < _MIN_PAIRS:
        return
    sample = _Sample(pairs)
    if shift := _shift(sample):
        lines = "1 line" if abs(shift) == 1 else f"{abs(shift)} lines"
        direction = "below" if shift > 0 else "above"
        raise InputError(
            f"the two sides are out of step: most translations stand {lines} {direction} "
            "their source. Look for a line that one side lacks, or use --sentence-align"
        )
    if _is_unrelated(sample):
        raise InputError(
            "the two sides do not translate each other: their words do not agree. "
            "They may be different texts, or may have been sorted or shuffled separately; if only their lines differ, "
            "use --sentence-align"
        )
