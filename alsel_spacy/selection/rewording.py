"""Reword the English candidates of an Arabic word as its grammar calls for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy
from numpy import ndarray

from ..bitext.encoding import EncodedText
from .adverbs import adverb_wordings, is_adverb
from .model import Candidates
from .no_longer import is_return, return_senses
from .time_words import is_time_word, time_senses

# A corpus that makes a sense less likely than this has another way to say it.
_LEAST_PROBABILITY = 0.1
_LONGEST_CLAUSE = 12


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
        self._has_two_senses = source.column(lambda token: is_time_word(token) or is_return(token), "bool")

    def _sense_wordings(self, token: int, candidates: Candidates) -> dict[str, str]:
        source = self._source
        sentence = source.sentence_around(token)
        before = source.types_of(max(sentence.start, token - 1), token)
        word, *after = source.types_of(token, min(token + _LONGEST_CLAUSE, sentence.stop))
        senses = time_senses(before, word, after) if is_time_word(word) else return_senses(before, word, after)
        probabilities = dict(candidates)
        return {wrong: right for wrong, right in senses.items() if probabilities.get(right, 0) >= _LEAST_PROBABILITY}

    def wordings(self, tokens: ndarray, candidates: Sequence[Candidates]) -> Iterator[tuple[int, dict[str, str]]]:
        """A place in `tokens`, and the new wording of that token's candidates."""
        for row in numpy.flatnonzero(self._is_adverb[tokens]).tolist():
            yield row, adverb_wordings(candidates[row])
        for row in numpy.flatnonzero(self._has_two_senses[tokens]).tolist():
            yield row, self._sense_wordings(int(tokens[row]), candidates[row])
