"""Sort sentences into a few topics, so that a word can mean one thing in law and another in letters."""

from dataclasses import dataclass

import numpy
from numpy import ndarray

from ..bitext.encoding import EncodedText
from ..ml.jit import kernel
from ..util.counting import counts_of

TOPICS, _ROUNDS, _VOCABULARY = 8, 3, 20_000


@kernel
def _add_odds(words: ndarray, starts: ndarray, odds: ndarray, scores: ndarray) -> None:
    for n in range(len(scores)):
        for token in range(starts[n], starts[n + 1]):
            for topic in range(scores.shape[1]):
                scores[n, topic] += odds[words[token], topic]


@dataclass
class Topics:
    """Naive Bayes over lemmas. `odds` has a row for each of `numbers`, and a last one for any other word."""

    numbers: dict[str, int]
    odds: ndarray

    def number(self, key: str) -> int:
        return self.numbers.get(key, len(self.numbers))

    def of(self, side: EncodedText, by_kind: ndarray) -> ndarray:
        """Each sentence's topic, from the `number` of each kind."""
        scores = numpy.zeros((len(side), TOPICS))
        _add_odds(by_kind[side.ids], side.starts, numpy.array(self.odds), scores)
        return scores.argmax(axis=1)

    @classmethod
    def learn(cls, side: EncodedText) -> "Topics":
        """Start from equal stretches of the corpus, since neighbouring sentences tend to share a topic."""
        frequency = side.key_counts()
        self = cls({key: n for n, (key, m) in enumerate(frequency.most_common(_VOCABULARY)) if m > 4}, numpy.zeros(0))
        by_kind, size = numpy.array([self.number(kind.key) for kind in side.types], "int32"), len(self.numbers) + 1
        topics = numpy.arange(len(side)) * TOPICS // len(side)
        for done in range(_ROUNDS):
            topics = self.of(side, by_kind) if done else topics
            cells = by_kind[side.ids] * TOPICS + topics.astype("int8").repeat(numpy.diff(side.starts))
            counts = counts_of(cells, size * TOPICS).reshape(size, TOPICS) + 0.5
            self.odds = numpy.log(counts / counts.sum(axis=0)).astype("float32")
        return self
