"""Tell varieties of Arabic apart by their words and runs of letters."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.caching import Memo
from ..morphology.affix_search import MISSPELT
from ..morphology.analyzer import candidates
from ..text.spelling import LETTERS, normalize

MSA = "MSA"
VARIETIES = (MSA, "Egyptian", "Levantine", "Gulf", "Maghrebi")

_SMOOTHING = 0.3
# A whole word counts this many times as much as a run of its letters.
_WORD_WEIGHT = 4
_LONGEST_RUN = 5
_RIDGE_PENALTY = 0.5
_EPOCHS = 10
# The weights of the two models in a text's score.
_LINEAR_WEIGHT = 6
_BAYES_WEIGHT = 0.25
# A word's features repeat each other, so their evidence is divided by this.
_OVERLAP = 12
# To count as a dialect's, a word must be this many times commoner there than in standard text.
_DIALECT_RATIO = 20
# One that also has a standard analysis needs a higher ratio, and must have been seen this often.
_STANDARD_LOOKING_RATIO = 100
_STANDARD_LOOKING_COUNT = 5
# By how much the letters of an unseen word must favour a dialect, in logs.
_UNSEEN_MARGIN = 1
_ARABIC = re.compile(f"[{LETTERS}]+")


def is_word(text: str) -> bool:
    return _ARABIC.fullmatch(normalize(text)) is not None


def _word_feature(word: str) -> str:
    return f" {word}"


def _features(word: str) -> list[str]:
    marked = f"<{word}>"
    features = []
    for length in range(2, _LONGEST_RUN + 1):
        features += [marked[start : start + length] for start in range(len(marked) - length + 1)]
    return features + [_word_feature(word)] * _WORD_WEIGHT


def _count_features(words: Iterable[str]) -> Counter[str]:
    """A word that is repeated counts once."""
    counts: Counter[str] = Counter()
    for word in dict.fromkeys(map(normalize, words)):
        counts.update(_features(word))
    return counts


def _looks_standard(word: str) -> bool:
    return any(analysis.lapse != MISSPELT and not analysis.classical for analysis in candidates(word))


class _SparseVector(NamedTuple):
    rows: ndarray
    values: ndarray


def _sparse_counts(features: Counter[str], row_of: dict[str, int]) -> _SparseVector:
    """The counts of those features that have a row."""
    known = [feature for feature in features if feature in row_of]
    rows = numpy.array([row_of[feature] for feature in known], "int64")
    counts = numpy.array([features[feature] for feature in known], "int64")
    return _SparseVector(rows, counts)


@dataclass
class Identifier:
    """Naive Bayes on `counts`, which can judge a single word, and a linear model on tf-idf, which judges a text better.

    Each array has a row for each of `features`, and the tables have a column for each of `labels`.
    """

    labels: list[str]
    features: list[str]
    counts: ndarray
    rarity: ndarray
    weights: ndarray

    def __post_init__(self) -> None:
        self._rows = {feature: row for row, feature in enumerate(self.features)}
        # Shares of each variety's text, so that the one with the most text is not favoured.
        totals = self.counts.sum(axis=0)
        self._log_counts = numpy.log(self.counts * (totals.min() / totals) + _SMOOTHING)
        self._evidence = Memo(self._weigh)

    @classmethod
    def learn(cls, texts: Sequence[tuple[Sequence[str], str]]) -> "Identifier":
        """From the words of some texts, each with its label."""
        labels = sorted({label for _, label in texts})
        answers = numpy.array([labels.index(label) for _, label in texts])
        row_of: dict[str, int] = {}
        text_counts = []
        for words, _ in texts:
            features = _count_features(words)
            for feature in features:
                row_of.setdefault(feature, len(row_of))
            text_counts.append(_sparse_counts(features, row_of))

        counts = numpy.zeros((len(row_of), len(labels)), "int32")
        texts_with_feature = numpy.zeros(len(row_of))
        for text, answer in zip(text_counts, answers, strict=True):
            counts[text.rows, answer] += text.values.astype("int32")
            texts_with_feature[text.rows] += 1
        rarity = numpy.log((len(texts) + 1) / texts_with_feature).astype("float32")

        model = cls(labels, list(row_of), counts, rarity, numpy.zeros(counts.shape, "float32"))
        model._fit([model._tf_idf(text) for text in text_counts], answers)
        return model

    def _tf_idf(self, counts: _SparseVector) -> _SparseVector:
        values = numpy.sqrt(counts.values) * self.rarity[counts.rows]
        length = numpy.linalg.norm(values) or 1
        return _SparseVector(counts.rows, values / length)

    def _fit(self, vectors: Sequence[_SparseVector], answers: ndarray) -> None:
        """Ridge regression by coordinate descent on its dual. Each variety weighs the same."""
        targets = numpy.eye(len(self.labels))[answers] - 1 / len(self.labels)
        sizes = numpy.bincount(answers)
        penalties = _RIDGE_PENALTY * sizes[answers] / sizes.min()
        duals = numpy.zeros(targets.shape)
        shuffler = numpy.random.default_rng(0)
        for _ in range(_EPOCHS):
            for text in shuffler.permutation(len(vectors)):
                rows, values = vectors[text]
                residual = targets[text] - values @ self.weights[rows] - penalties[text] * duals[text]
                step = residual / (1 + penalties[text])
                duals[text] += step
                self.weights[rows] += numpy.outer(values, step)

    def _weigh(self, word: str) -> ndarray:
        rows = [self._rows[feature] for feature in _features(normalize(word)) if feature in self._rows]
        return self._log_counts[rows].sum(axis=0) / _OVERLAP

    def probabilities(self, words: Sequence[str]) -> ndarray:
        rows, values = self._tf_idf(_sparse_counts(_count_features(words), self._rows))
        bayes = numpy.zeros(len(self.labels))
        for word in dict.fromkeys(words):
            bayes += self._evidence[word]
        scores = _LINEAR_WEIGHT * values @ self.weights[rows] + _BAYES_WEIGHT * bayes
        odds = numpy.exp(scores - scores.max())
        return odds / odds.sum()

    def dialect_of(self, word: str, probabilities: ndarray) -> str | None:
        """The likeliest dialect of a word that is not standard, given the text's `probabilities`."""
        dialects = [column for column, label in enumerate(self.labels) if label != MSA]
        if not dialects:
            return None
        evidence = self._evidence[word]
        best = max(dialects, key=lambda column: evidence[column] + numpy.log(probabilities[column] + 1e-30))
        return self.labels[best] if self._is_dialectal(word, dialects, best) else None

    def _is_dialectal(self, word: str, dialects: list[int], best: int) -> bool:
        row = self._rows.get(_word_feature(normalize(word)))
        times_in_dialects = 0 if row is None else self.counts[row, dialects].sum() // _WORD_WEIGHT
        if MSA not in self.labels:
            return times_in_dialects > 0 and not _looks_standard(word)
        standard = self.labels.index(MSA)
        if row is None:
            evidence = self._evidence[word]
            return evidence[best] > evidence[standard] + _UNSEEN_MARGIN and not _looks_standard(word)
        if not times_in_dialects:
            return False
        ratio = numpy.exp(self._log_counts[row, dialects].max() - self._log_counts[row, standard])
        if _looks_standard(word):
            return times_in_dialects >= _STANDARD_LOOKING_COUNT and ratio > _STANDARD_LOOKING_RATIO
        return ratio > _DIALECT_RATIO
