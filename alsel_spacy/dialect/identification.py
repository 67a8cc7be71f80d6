"""Tell varieties of Arabic apart by their words and runs of letters."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy
from numpy import ndarray

from ..ml.caching import Memo
from ..morphology.analyzer import MISSPELT, candidates
from ..text.spelling import LETTERS, normalize

MSA = "MSA"
VARIETIES = (MSA, "Egyptian", "Levantine", "Gulf", "Maghrebi")

SMOOTHING, WORD_WEIGHT, LONGEST = 0.3, 4, 5
_PENALTY, _EPOCHS, _LINEAR_WEIGHT, _BAYES_WEIGHT = 0.5, 10, 6, 0.25
# A word's features repeat each other, so their evidence is divided by this.
_OVERLAP = 12
# How many times commoner than in standard text a standard-looking word must be, to count as a dialect's.
_DIALECT_RATIO = 20
_ARABIC = re.compile(f"[{LETTERS}]+")


def is_word(text: str) -> bool:
    return _ARABIC.fullmatch(normalize(text)) is not None


def _features(word: str) -> list[str]:
    marked = f"<{word}>"
    runs = (marked[i : i + n] for n in range(2, LONGEST + 1) for i in range(len(marked) - n + 1))
    return [*runs, *[f" {word}"] * WORD_WEIGHT]


def _distinct_features(words: Iterable[str]) -> Counter[str]:
    return Counter(feature for word in dict.fromkeys(map(normalize, words)) for feature in _features(word))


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
        self._logs = numpy.log(self.counts * (totals.min() / totals) + SMOOTHING)
        self._evidence = Memo(self._weigh)

    @classmethod
    def learn(cls, texts: Sequence[tuple[Sequence[str], str]]) -> "Identifier":
        """From the words of some texts, each with its label."""
        labels, rows = sorted({label for _, label in texts}), dict[str, int]()
        seen = [
            numpy.array([(rows.setdefault(f, len(rows)), n) for f, n in _distinct_features(x).items()])
            for x, _ in texts
        ]
        answers = numpy.array([labels.index(label) for _, label in texts])
        counts, spread = numpy.zeros((len(rows), len(labels)), "int32"), numpy.zeros(len(rows))
        for found, answer in zip(seen, answers, strict=True):
            counts[found[:, 0], answer] += found[:, 1].astype("int32")
            spread[found[:, 0]] += 1
        rarity = numpy.log((len(texts) + 1) / spread).astype("float32")
        self = cls(labels, list(rows), counts, rarity, numpy.zeros(counts.shape, "float32"))
        self._fit([self._vector(found) for found in seen], answers)
        return self

    def _vector(self, found: ndarray) -> tuple[ndarray, ndarray]:
        values = numpy.sqrt(found[:, 1]) * self.rarity[found[:, 0]]
        return found[:, 0], values / (numpy.linalg.norm(values) or 1)

    def _fit(self, vectors: Sequence[tuple[ndarray, ndarray]], answers: ndarray) -> None:
        """Ridge regression by coordinate descent on its dual. Each variety weighs the same."""
        wanted, sizes = numpy.eye(len(self.labels))[answers] - 1 / len(self.labels), numpy.bincount(answers)
        penalties, shares = _PENALTY * sizes[answers] / sizes.min(), numpy.zeros(wanted.shape)
        order = numpy.random.default_rng(0)
        for n in numpy.concatenate([order.permutation(len(vectors)) for _ in range(_EPOCHS)]):
            rows, values = vectors[n]
            step = (wanted[n] - values @ self.weights[rows] - penalties[n] * shares[n]) / (1 + penalties[n])
            shares[n] += step
            self.weights[rows] += numpy.outer(values, step)

    def _weigh(self, word: str) -> ndarray:
        rows = [self._rows[feature] for feature in _features(normalize(word)) if feature in self._rows]
        return self._logs[rows].sum(axis=0) / _OVERLAP

    def probabilities(self, words: Sequence[str]) -> ndarray:
        known = [(self._rows[f], n) for f, n in _distinct_features(words).items() if f in self._rows]
        rows, values = self._vector(numpy.array(known, "int64").reshape(-1, 2))
        bayes = sum(map(self._evidence.__getitem__, dict.fromkeys(words)), numpy.zeros(len(self.labels)))
        scores = _LINEAR_WEIGHT * values @ self.weights[rows] + _BAYES_WEIGHT * bayes
        odds = numpy.exp(scores - scores.max())
        return odds / odds.sum()

    def dialect_of(self, word: str, probabilities: ndarray) -> str | None:
        """The likeliest dialect of a word that is not standard, given the text's `probabilities`."""
        dialects = [n for n, label in enumerate(self.labels) if label != MSA]
        if not dialects:
            return None
        evidence, row = self._evidence[word], self._rows.get(f" {normalize(word)}")
        best = max(dialects, key=lambda n: evidence[n] + numpy.log(probabilities[n] + 1e-30))
        seen = 0 if row is None else self.counts[row, dialects].sum() // WORD_WEIGHT
        analysable = any(a.lapse != MISSPELT and not a.classical for a in candidates(word))
        if MSA not in self.labels:
            return self.labels[best] if seen and not analysable else None
        standard = self.labels.index(MSA)
        if row is not None and seen:
            ratio = numpy.exp(self._logs[row, dialects].max() - self._logs[row, standard])
            marked = ratio > _DIALECT_RATIO and (not analysable or (seen > 4 and ratio > 5 * _DIALECT_RATIO))
        else:
            marked = row is None and not analysable and evidence[best] > evidence[standard] + 1
        return self.labels[best] if marked else None
