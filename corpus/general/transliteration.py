"""Train the transliterator: cut pairs of names into units by hard EM, and list the rare words that are in use."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable

import numpy

from alsel_spacy.alignment.transliteration import likeness
from alsel_spacy.morphology.affix_search import STANDARD
from alsel_spacy.morphology.analyzer import candidates
from alsel_spacy.morphology.tables import NAME
from alsel_spacy.selection.transliterator import LONGEST_UNIT, count_units
from alsel_spacy.util.state import State

from .dictionaries import freedict_headwords, zipf_frequencies

_ROUNDS = 3
_MIN_LIKENESS = 0.6
_MIN_UNIT_COUNT = 4
_MIN_ZIPF = 1.7
_UNSEEN = -14.0


def _first_score(unit: str) -> float:
    """Before training: a letter stands for what sounds like it, with any vowels after that."""
    arabic, latin = unit.split(":")
    if not latin:
        return -4
    return 4 * max(likeness(arabic, latin), likeness(arabic, latin.rstrip("aeiou"))) - 4 - 0.1 * len(latin)


def _cut(arabic: str, latin: str, score_of: Callable[[str], float]) -> list[str]:
    """The likeliest units, one for each Arabic letter."""
    best: dict[int, tuple[float, list[str]]] = {0: (0, [])}
    for letter in arabic:
        following: dict[int, tuple[float, list[str]]] = {}
        for start, (score, units) in best.items():
            for end in range(start, min(start + LONGEST_UNIT, len(latin)) + 1):
                unit = f"{letter}:{latin[start:end]}"
                total = score + score_of(unit)
                if end not in following or total > following[end][0]:
                    following[end] = (total, [*units, unit])
        best = following
    return best[len(latin)][1] if len(latin) in best else []


class _Scores(dict[str, float]):
    def __init__(self, unseen: Callable[[str], float]) -> None:
        self.unseen = unseen

    def __missing__(self, unit: str) -> float:
        self[unit] = self.unseen(unit)
        return self[unit]


def unit_counts(names: Iterable[tuple[str, str]]) -> dict[str, int]:
    """From pairs of an Arabic and a Latin name. Those that are translations, or have a rare unit, are left out."""
    spelt = {(arabic, latin.lower()) for arabic, latin in names if re.fullmatch("[ء-ي]+[A-Za-z]+", arabic + latin)}
    pairs = sorted(pair for pair in spelt if likeness(*pair) >= _MIN_LIKENESS)
    scores = _Scores(_first_score)
    for _ in range(_ROUNDS):
        cuts = [_cut(arabic, latin, scores.__getitem__) for arabic, latin in pairs]
        counts = Counter(unit for units in cuts for unit in units)
        scores = _Scores(lambda unit: _UNSEEN)
        total = counts.total()
        scores.update({unit: math.log(count / total) for unit, count in counts.items()})
    return count_units(units for units in cuts if units and min(map(counts.__getitem__, units)) >= _MIN_UNIT_COUNT)


def _is_common_arabic(word: str) -> bool:
    found = [analysis for analysis in candidates(word) if analysis.lapse == STANDARD]
    return bool(found) and not any(NAME in analysis.stem.tags and analysis.tag == "NN" for analysis in found)


def transliterator(counts: dict[str, int], target_lang: str) -> State:
    frequencies = zipf_frequencies(target_lang)
    letters = re.compile("[a-z]{3,}" if target_lang == "en" else "[ء-ي]{3,}")
    is_common = freedict_headwords().__contains__ if target_lang == "en" else _is_common_arabic
    in_use = [word for word, zipf in frequencies.items() if zipf >= _MIN_ZIPF and letters.fullmatch(word)]
    words = sorted(word for word in in_use if not is_common(word))
    return {
        "from_arabic": target_lang == "en",
        "counts": counts,
        "words": " ".join(words),
        "frequencies": numpy.array([frequencies[word] for word in words], "float16"),
    }
