"""Spell a name in the other script, by a joint n-gram model (Li and others, 2004).

A unit is an Arabic letter with the Latin letters that stand for it, written "ش:sh". The model scores runs of units.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from ..ml.caching import LIMIT_OF_LARGE, LIMIT_OF_RARE, Memo
from ..util.state import State

EDGE = ":"
LONGEST_UNIT = 4
_LONGEST_NAME = 16
_BEAM = 12
_DISCOUNT = 0.8
# A word in use is favoured by its frequency over the chance of its letters. These are the log of that chance for one
# letter, and the log of what the ratio is multiplied by for a word with a Zipf frequency of 0.
_PER_LETTER = -2.3
_IN_USE = -14.0

# The last two units.
_History = tuple[str, str]
# A score, a text and its history. A search makes thousands, and a plain tuple is several times quicker to make.
_Spelling = tuple[float, str, _History]


def count_units(names: Iterable[Sequence[str]]) -> dict[str, int]:
    """How often each run of three units occurs in names that are cut into units."""
    counts: Counter[str] = Counter()
    for units in names:
        padded = [EDGE, EDGE, *units, EDGE]
        counts.update(" ".join(padded[n : n + 3]) for n in range(len(padded) - 2))
    return dict(counts)


class Transliterator:
    """`state` has the counts of `count_units`, and the target's rare words in order with their Zipf frequencies."""

    def __init__(self, state: State) -> None:
        self.from_arabic: bool = state["from_arabic"]
        self._words: list[str] = state["words"].split()
        self._frequencies = state["frequencies"]
        # The units that follow each history of up to two. The shorter ones count contexts, as Kneser-Ney does.
        self._following: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for run, count in state["counts"].items():
            first, second, third = run.split(" ")
            self._following[first, second][third] = count
            self._following[second,][third] += 1
            self._following[()][third] += 1
        self._totals = {history: counts.total() for history, counts in self._following.items()}
        self._units: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for unit in self._following[()].keys() - {EDGE}:
            arabic, latin = unit.split(":")
            source, target = (arabic, latin) if self.from_arabic else (latin, arabic)
            self._units[source].append((unit, target))
        self._steps = Memo(self._find_steps, LIMIT_OF_LARGE)
        self._places = Memo(self._place, LIMIT_OF_LARGE)
        self.spellings = Memo(self._spellings, LIMIT_OF_RARE)

    def _log_probability(self, last_units: _History, unit: str) -> float:
        probability = self._following[()][unit] / self._totals[()]
        for history in (last_units[1:], last_units):
            if counts := self._following.get(history):
                own = max(counts.get(unit, 0) - _DISCOUNT, 0)
                probability = (own + _DISCOUNT * len(counts) * probability) / self._totals[history]
        return math.log(probability)

    def _place(self, text: str) -> int | None:
        """Where the first word in use that starts so is."""
        place = bisect_left(self._words, text)
        return place if place < len(self._words) and self._words[place].startswith(text) else None

    def _find_steps(self, key: tuple[_History, str]) -> list[_Spelling]:
        """What some letters may add to a spelling with this history."""
        history, letters = key
        units = self._units.get(letters, ())
        return [(self._log_probability(history, unit), target, (history[1], unit)) for unit, target in units]

    def _extended(self, spellings: Sequence[_Spelling], letters: str) -> list[_Spelling]:
        if letters not in self._units:
            return []
        return [
            (score + cost, text + target, following)
            for score, text, history in spellings
            for cost, target, following in self._steps[history, letters]
        ]

    def _best(self, spellings: list[_Spelling], *, in_use: bool) -> list[_Spelling]:
        best_first: Iterable[_Spelling] = sorted(spellings, reverse=True)
        if in_use:
            best_first = (spelling for spelling in best_first if self._places[spelling[1]] is not None)
        return list(islice(best_first, _BEAM))

    def _search(self, name: str, *, in_use: bool) -> dict[str, float]:
        """Each spelling's log probability, by beam search."""
        beams: list[list[_Spelling]] = [[] for _ in range(len(name) + 1)]
        beams[0].append((0, "", (EDGE, EDGE)))
        for start in range(len(name) + 1):
            best = self._best(beams[start], in_use=in_use)
            # An Arabic letter may stand for no Latin one, as the ت of تش does.
            best = self._best(best + self._extended(best, ""), in_use=in_use)
            for end in range(start + 1, min(start + LONGEST_UNIT, len(name)) + 1):
                beams[end] += self._extended(best, name[start:end])
        whole = sorted((score + self._log_probability(history, EDGE), text) for score, text, history in best)
        return {text: score for score, text in whole if text}

    def _spellings(self, name: str) -> list[tuple[str, float]]:
        """The likely spellings with their probabilities, best first."""
        if len(name) > _LONGEST_NAME:
            return []
        scores = self._search(name.lower(), in_use=True) | self._search(name.lower(), in_use=False)
        for text in scores:
            place = self._place(text)
            if place is not None and self._words[place] == text:
                log_frequency = math.log(10) * float(self._frequencies[place])
                scores[text] += math.log1p(math.exp(_IN_USE + log_frequency - _PER_LETTER * len(text)))
        total = sum(map(math.exp, scores.values()))
        best_first = sorted(scores, key=lambda text: (-scores[text], text))
        return [(text.title(), math.exp(scores[text]) / total) for text in best_first]
