"""Labelled sentences as the integer arrays that a word network trains on."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy
from numpy import ndarray

from .feature_embed import FeatureRows
from .feature_index import FeatureIndex
from .word_network import Heads

BATCH_WORDS = 300
UNKNOWN = -1


class LabelledSentence(NamedTuple):
    """The same words in one or more spellings, of which each epoch sees one, and each word's known labels by head."""

    spellings: Sequence[Sequence[Hashable]]
    labels: Sequence[Mapping[str, str]]


class TrainingBatch(NamedTuple):
    """`gold` has each word's right output column in each head, or `UNKNOWN`."""

    features: FeatureRows
    lengths: ndarray
    gold: ndarray


def heads_of(sentences: Sequence[LabelledSentence]) -> Heads:
    seen = {pair for sentence in sentences for labels in sentence.labels for pair in labels.items()}
    heads: Heads = {}
    for head, label in sorted(seen):
        heads.setdefault(head, []).append(label)
    return heads


def _common_features(described: Sequence[bytes], occurrences: ndarray, spelling_count: int, limit: int) -> list[bytes]:
    """A feature met once would only memorise its word, and hide from training what unknown words are like."""
    counts: Counter[bytes] = Counter()
    for features, count in zip(described, occurrences.tolist(), strict=True):
        for name in dict.fromkeys(features.split(b"\n")):
            counts[name] += count
    common = [name for name, count in counts.most_common(limit) if count > spelling_count]
    return common or list(counts)


class TrainingData:
    def __init__(
        self, sentences: Sequence[LabelledSentence], describe: Callable[[Any], bytes], max_features: int
    ) -> None:
        sentences = [sentence for sentence in sentences if sentence.labels]
        numbers: dict[Hashable, int] = {}
        # For each sentence, its words' numbers: a row for each spelling.
        self._words = [
            numpy.array([[numbers.setdefault(word, len(numbers)) for word in way] for way in sentence.spellings], "i4")
            for sentence in sentences
        ]
        described = [describe(word) for word in numbers]
        occurrences = numpy.bincount(numpy.concatenate([words.ravel() for words in self._words]))
        names = _common_features(described, occurrences, max(map(len, self._words)), max_features)
        self.feature_count = len(names)
        self.features = b"\n".join(names).decode()
        index = FeatureIndex(self.features)
        self._rows = [index.rows(features) for features in described]

        self.heads = heads_of(sentences)
        self.labels = [(head, label) for head, labels in self.heads.items() for label in labels]
        self._columns = {pair: column for column, pair in enumerate(self.labels)}
        self._gold = [numpy.array(list(map(self._gold_of, sentence.labels)), "int32") for sentence in sentences]
        self._lengths = numpy.array(list(map(len, self._gold)), "int32")

    def _gold_of(self, labels: Mapping[str, str]) -> list[int]:
        return [self._columns[head, labels[head]] if head in labels else UNKNOWN for head in self.heads]

    @property
    def batch_count(self) -> int:
        return int(self._lengths.sum()) // BATCH_WORDS + 1

    def batches(self) -> Iterator[TrainingBatch]:
        """One epoch, in a random order."""
        order = numpy.random.permutation(len(self._words))
        batch_numbers = self._lengths[order].cumsum() // BATCH_WORDS
        for sentences in numpy.split(order, numpy.flatnonzero(numpy.diff(batch_numbers)) + 1):
            words: list[int] = []
            for n in sentences:
                spellings = self._words[n]
                words += spellings[numpy.random.randint(len(spellings))].tolist()
            yield TrainingBatch(
                features=FeatureRows.of([self._rows[word] for word in words]),
                lengths=self._lengths[sentences],
                gold=numpy.concatenate([self._gold[n] for n in sentences]),
            )
