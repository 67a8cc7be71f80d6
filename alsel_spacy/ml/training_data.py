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

# For each head that has gold, the labels that may be right. Gold that leaves a doubt has several.
Labels = Mapping[str, tuple[str, ...]]
# From some words to the features of each.
Describe = Callable[[Sequence[Any]], list[bytes]]


class LabelledSentence(NamedTuple):
    """The same words in one or more spellings, of which each epoch sees one, and each word's known labels by head."""

    spellings: Sequence[Sequence[Hashable]]
    labels: Sequence[Labels]


class TrainingBatch(NamedTuple):
    """`right` flags each word's output columns that may be right. In a head with no gold, that is all of them."""

    features: FeatureRows
    lengths: ndarray
    right: ndarray


def heads_of(sentences: Sequence[LabelledSentence]) -> Heads:
    seen = {pair for sentence in sentences for labels in sentence.labels for pair in labels.items()}
    heads: Heads = {}
    for head, label in sorted({(head, label) for head, labels in seen for label in labels}):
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
    def __init__(self, sentences: Sequence[LabelledSentence], describe: Describe, max_features: int) -> None:
        sentences = [sentence for sentence in sentences if sentence.labels]
        numbers: dict[Hashable, int] = {}
        # For each sentence, its words' numbers: a row for each spelling.
        self._words = [
            numpy.array([[numbers.setdefault(word, len(numbers)) for word in way] for way in sentence.spellings], "i4")
            for sentence in sentences
        ]
        described = describe(list(numbers))
        occurrences = numpy.bincount(numpy.concatenate([words.ravel() for words in self._words]))
        names = _common_features(described, occurrences, max(map(len, self._words)), max_features)
        self.feature_count = len(names)
        self.features = b"\n".join(names).decode()
        feature_rows, starts = FeatureIndex(self.features).rows(described)
        self._rows = numpy.split(feature_rows, starts[1:-1])

        self.heads = heads_of(sentences)
        self.labels = [(head, label) for head, labels in self.heads.items() for label in labels]
        self._columns = {pair: column for column, pair in enumerate(self.labels)}
        # Words with the same gold share a row of `_right`.
        rows: dict[tuple, int] = {}
        self._gold = [
            numpy.array([rows.setdefault(tuple(labels.items()), len(rows)) for labels in sentence.labels], "i4")
            for sentence in sentences
        ]
        self._right = numpy.array([self._right_columns(dict(labels)) for labels in rows])
        self._lengths = numpy.array(list(map(len, self._gold)), "int32")

    def _right_columns(self, labels: Labels) -> ndarray:
        right = numpy.zeros(len(self.labels), "bool")
        for head, all_labels in self.heads.items():
            right[[self._columns[head, label] for label in labels.get(head, all_labels)]] = True
        return right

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
                right=self._right[numpy.concatenate([self._gold[n] for n in sentences])],
            )
