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

    def number(self, key: str) -> int:
        return self.numbers.get(key, len(self.numbers))

    def of(self, side: Side, by_kind: ndarray) -> ndarray:
        """Each sentence's topic, from the `number` of each kind."""
        words, sentences = by_kind[side.ids], numpy.arange(len(side), dtype="int32").repeat(numpy.diff(side.starts))
        return numpy.argmax([numpy.bincount(sentences, odds[words], len(side)) for odds in self.odds.T], axis=0)

    @classmethod
    def learn(cls, side: Side) -> "Topics":
        """Start from equal stretches of the corpus, since neighbouring sentences tend to share a topic."""
        keys: dict[str, int] = {}
        frequency = numpy.bincount(side.numbered(lambda kind: kind.key, keys)).tolist()
        common = sorted((key for key, n in keys.items() if frequency[n] > 4), key=lambda key: -frequency[keys[key]])
        self = cls({key: n for n, key in enumerate(common[:_VOCABULARY])}, numpy.zeros(0))
        by_kind, size = numpy.array([self.number(kind.key) for kind in side.kinds], "int32"), len(self.numbers) + 1
        topics = numpy.arange(len(side)) * TOPICS // len(side)
        for done in range(_ROUNDS):
            topics = self.of(side, by_kind) if done else topics
            cells = by_kind[side.ids] * TOPICS + topics.astype("int8").repeat(numpy.diff(side.starts))
            counts = numpy.bincount(cells, minlength=size * TOPICS).reshape(size, TOPICS) + 0.5
            self.odds = numpy.log(counts / counts.sum(axis=0)).astype("float32")
        return self
