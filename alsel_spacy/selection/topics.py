"""Sort sentences into a few topics, so that a word can mean one thing in law and another in letters."""

from dataclasses import dataclass

import numpy
from numpy import ndarray

from ..bitext.encoding import EncodedText
from ..ml.jit import kernel
from ..util.counting import counts_of
from ..util.state import State

TOPIC_COUNT = 8
_ROUNDS = 3
_MAX_WORDS = 20_000
_MIN_FREQUENCY = 5
_SMOOTHING = 0.5


@kernel
def _add_scores(words: ndarray, starts: ndarray, log_probabilities: ndarray, scores: ndarray) -> None:
    for sentence in range(len(scores)):
        for token in range(starts[sentence], starts[sentence + 1]):
            for topic in range(scores.shape[1]):
                scores[sentence, topic] += log_probabilities[words[token], topic]


@dataclass
class TopicModel:
    """Naive Bayes over lemmas, with a row for each of `numbers` and a last one for any other word."""

    numbers: dict[str, int]
    log_probabilities: ndarray

    def number(self, key: str) -> int:
        return self.numbers.get(key, len(self.numbers))

    def predict(self, source: EncodedText, type_numbers: ndarray) -> ndarray:
        """Each sentence's topic, given the `number` of each type."""
        scores = numpy.zeros((len(source), TOPIC_COUNT))
        _add_scores(type_numbers[source.ids], source.starts, self.log_probabilities, scores)
        return scores.argmax(axis=1)

    def _estimate(self, source: EncodedText, type_numbers: ndarray, topics: ndarray) -> None:
        row_count = len(self.numbers) + 1
        token_topics = topics.astype("int8").repeat(numpy.diff(source.starts))
        places = type_numbers[source.ids] * TOPIC_COUNT + token_topics
        counts = counts_of(places, row_count * TOPIC_COUNT).reshape(row_count, TOPIC_COUNT)
        smoothed = counts + _SMOOTHING
        self.log_probabilities = numpy.log(smoothed / smoothed.sum(axis=0)).astype("float32")

    @classmethod
    def learn(cls, source: EncodedText) -> "TopicModel":
        """Hard EM from equal stretches of the corpus, since neighbouring sentences share topics."""
        commonest = source.key_counts().most_common(_MAX_WORDS)
        keys = [key for key, frequency in commonest if frequency >= _MIN_FREQUENCY]
        model = cls({key: number for number, key in enumerate(keys)}, numpy.zeros(0))
        type_numbers = numpy.array([model.number(token_type.key) for token_type in source.types], "int32")
        stretches = numpy.arange(len(source)) * TOPIC_COUNT // len(source)
        model._estimate(source, type_numbers, stretches)
        for _ in range(_ROUNDS - 1):
            model._estimate(source, type_numbers, model.predict(source, type_numbers))
        return model

    def state(self) -> State:
        return {"numbers": self.numbers, "odds": self.log_probabilities}

    @classmethod
    def from_state(cls, state: State) -> "TopicModel":
        # A copy, since numba would compile the kernel again for a read-only array.
        return cls(state["numbers"], numpy.array(state["odds"]))
