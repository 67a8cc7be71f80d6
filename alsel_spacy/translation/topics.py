"""Sort sentences into a few topics, so that a word can mean one thing in law and another in letters."""

from dataclasses import dataclass

import numpy
from numpy import ndarray

from .tokens import Side

TOPICS, _ROUNDS, _VOCABULARY = 8, 3, 20_000


@dataclass
class Topics:
    """Naive Bayes over lemmas. `odds` has a row for each of `numbers`, and a last one for any other word."""

    numbers: dict[str, int]
    odds: ndarray

    def _words(self, side: Side) -> tuple[ndarray, ndarray]:
        sentences = numpy.repeat(numpy.arange(len(side), dtype="int32"), numpy.diff(side.starts))
        return side.column(lambda kind: self.numbers.get(kind.key, len(self.numbers)), "int32"), sentences

    def _best(self, words: ndarray, sentences: ndarray, size: int) -> ndarray:
        return numpy.argmax([numpy.bincount(sentences, odds[words], size) for odds in self.odds.T], axis=0)

    def of(self, side: Side) -> ndarray:
        """Each sentence's topic."""
        return self._best(*self._words(side), len(side))

    @classmethod
    def learn(cls, side: Side) -> "Topics":
        """Start from equal stretches of the corpus, since neighbouring sentences tend to share a topic."""
        keys: dict[str, int] = {}
        frequency = numpy.bincount(side.numbered(lambda kind: kind.key, keys)).tolist()
        common = sorted((key for key, n in keys.items() if frequency[n] > 4), key=lambda key: -frequency[keys[key]])
        self = cls({key: n for n, key in enumerate(common[:_VOCABULARY])}, numpy.zeros(0))
        (words, sentences), size = self._words(side), len(self.numbers) + 1
        topics = numpy.arange(len(side)) * TOPICS // len(side)
        for _ in range(_ROUNDS):
            counts = (
                numpy.bincount(words * TOPICS + topics[sentences], minlength=size * TOPICS).reshape(size, TOPICS) + 0.5
            )
            self.odds = numpy.log(counts / counts.sum(axis=0)).astype("float32")
            topics = self._best(words, sentences, len(side))
        return self
