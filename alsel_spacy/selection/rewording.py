"""Reword the English candidates of an Arabic word as its grammar calls for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy
from numpy import ndarray

from ..bitext.encoding import EncodedText
from .adverbs import adverb_wordings, is_adverb
from .model import Candidates
from .time_words import is_time_word, time_wordings


def reworded(candidates: Candidates, wordings: Mapping[str, str]) -> tuple[Candidates, list[int]]:
    """Those that become one word are joined. With each is the old rank of that word, or else of the first."""
    probabilities: dict[str, float] = defaultdict(float)
    ranks: dict[str, int] = {}
    for rank, (text, probability) in enumerate(candidates):
        wording = wordings.get(text, text)
        probabilities[wording] += probability
        if wording == text or wording not in ranks:
            ranks[wording] = rank
    joined = sorted(probabilities.items(), key=lambda candidate: -candidate[1])
    return joined, [ranks[wording] for wording, _ in joined]


class Rewording:
    """For one Arabic text."""

    def __init__(self, source: EncodedText) -> None:
        self._source = source
        self._is_adverb = is_adverb(source)
        self._is_time_word = source.column(is_time_word, "bool")

    def wordings(self, tokens: ndarray, candidates: Sequence[Candidates]) -> Iterator[tuple[int, dict[str, str]]]:
        """A place in `tokens`, and the new wording of that token's candidates."""
        for row in numpy.flatnonzero(self._is_adverb[tokens]).tolist():
            yield row, adverb_wordings(candidates[row])
        for row in numpy.flatnonzero(self._is_time_word[tokens]).tolist():
            yield row, time_wordings(self._source, int(tokens[row]), candidates[row])
