"""Train the network by stochastic gradient descent, reproducibly."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy

from ..errors import InputError
from ..progress import track
from . import sparse
from .adam import Adam
from .model import Features, Floats, Network

BATCH_WORDS = 300
MIN_STEPS = 300


@dataclass(frozen=True)
class Training:
    width: int = 64
    depth: int = 2
    epochs: int = 12
    dropout: float = 0.3
    max_features: int = 40_000
    seed: int = 0

    def __post_init__(self) -> None:
        if self.width % 4:
            raise InputError(f"a network's width must be a multiple of 4, not {self.width}")


class Sentence(NamedTuple):
    """The same words in one or more spellings, of which each epoch sees one, and what is known of each word."""

    spellings: Sequence[Sequence[str]]
    labels: Sequence[Mapping[str, str]]


def _windows(rows: Floats) -> Floats:
    """Each row between its neighbours, for all but the first and the last."""
    return numpy.concatenate((rows[:-2], rows[1:-1], rows[2:]), axis=1)


class _Trainer:
    """Word 0 is the gap between two sentences, and label -1 is unknown."""

    def __init__(self, sentences: Sequence[Sentence], features: Features, settings: Training) -> None:
        self.settings = settings
        self.random = numpy.random.default_rng(settings.seed)
        numbers: dict[str, int] = {}
        self.words = [
            numpy.array([[*(numbers.setdefault(w, len(numbers) + 1) for w in words), 0] for words in s.spellings])
            for s in sentences
        ]
        described = [[], *(list(dict.fromkeys(features(word).decode().split("\n"))) for word in numbers)]
        rows = self._common_features(described)
        ids = [[rows[name] for name in names if name in rows] for names in described]
        self.ids = numpy.array([row for word in ids for row in word], dtype="int64")
        self.starts = numpy.cumsum([0, *map(len, ids)])
        seen = sorted({pair for s in sentences for labels in s.labels for pair in labels.items()})
        heads = {head: [label for h, label in seen if h == head] for head in dict(seen)}
        column = {pair: n for n, pair in enumerate(seen)}
        self.gold = [
            numpy.array([[column[h, x[h]] if h in x else -1 for h in heads] for x in [*s.labels, {}]])
            for s in sentences
        ]
        shapes = [(3 * settings.width, settings.width)] * settings.depth + [(settings.width, len(seen))]
        layers = [(self._normal(shape, shape[0] ** -0.5), self._normal(shape[1:], 0)) for shape in shapes]
        self.rows, self.layers, self.heads = rows, layers, heads
        self.columns = [slice(*ends) for ends in pairwise([0, *accumulate(map(len, heads.values()))])]
        self.embeddings = self._normal((len(rows), settings.width), 0.02)
        self.optimizers = [(Adam(weights), Adam(bias)) for weights, bias in layers]
        self.squares = numpy.full(len(rows), 0.01)

    def _normal(self, shape: tuple[int, ...], scale: float) -> Floats:
        return self.random.normal(0, scale, shape).astype("float32")

    def _common_features(self, described: list[list[str]]) -> dict[str, int]:
        """A feature met once would only memorise its word, and hide from training what unknown words are like."""
        occurrences = Counter(word for spellings in self.words for word in spellings.ravel().tolist())
        views = max(len(spellings) for spellings in self.words)
        counts: Counter[str] = Counter()
        for word, n in occurrences.items():
            for name in described[word]:
                counts[name] += n
        common = [name for name, n in counts.most_common(self.settings.max_features) if n > views]
        return {name: row for row, name in enumerate(common or counts)}

    def batches(self) -> Iterator[tuple[numpy.ndarray, numpy.ndarray]]:
        order = self.random.permutation(len(self.words))
        sizes = numpy.cumsum([len(self.gold[n]) for n in order]) // BATCH_WORDS
        for batch in numpy.split(order, numpy.flatnonzero(numpy.diff(sizes)) + 1):
            words = [self.words[n][self.random.integers(len(self.words[n]))] for n in batch]
            gold = [self.gold[n] for n in batch]
            yield numpy.concatenate([[0], *words]), numpy.concatenate([gold[0][-1:], *gold])

    def _errors(self, scores: Floats, gold: numpy.ndarray) -> Floats:
        """The gradient of each head's cross-entropy."""
        for n, columns in enumerate(self.columns):
            head = numpy.exp(scores[:, columns] - scores[:, columns].max(axis=1, keepdims=True))
            scores[:, columns] = head / head.sum(axis=1, keepdims=True) * (gold[:, n, None] >= 0)
        words, heads = numpy.nonzero(gold >= 0)
        scores[words, gold[words, heads]] -= 1
        return scores

    def step(self, words: numpy.ndarray, gold: numpy.ndarray, pace: float) -> None:
        dropout = self.settings.dropout
        draws = self.random.random((self.starts[words + 1] - self.starts[words]).sum())
        rows = sparse.embed(self.embeddings, self.ids, self.starts, words, draws, dropout)
        trail = []
        for weights, bias in self.layers[:-1]:
            kept = self.random.random((len(rows) - 2, len(weights)), dtype="float32") >= dropout / 2
            noise = kept / numpy.float32(1 - dropout / 2)
            inputs = _windows(rows) * noise
            outputs = inputs @ weights + bias
            active = (outputs > 0) & (words[1:-1, None] > 0)
            rows[1:-1] += outputs * active
            trail.append((inputs, noise, active))
        weights, bias = self.layers[-1]
        errors = self._errors(rows @ weights + bias, gold)
        gradients = [(rows.T @ errors, errors.sum(axis=0))]
        back = errors @ weights.T
        for (weights, _), (inputs, noise, active) in zip(self.layers[-2::-1], trail[::-1], strict=True):
            errors = back[1:-1] * active
            gradients.insert(0, (inputs.T @ errors, errors.sum(axis=0)))
            left, middle, right = numpy.split(errors @ weights.T * noise, 3, axis=1)
            back[:-2] += left
            back[1:-1] += middle
            back[2:] += right
        for optimizers, pair in zip(self.optimizers, gradients, strict=True):
            for optimizer, gradient in zip(optimizers, pair, strict=True):
                optimizer.step(gradient, 0.003 * pace)
        sparse.update(self.embeddings, self.squares, self.ids, self.starts, words, draws, dropout, back, 0.05 * pace)


def train(sentences: Sequence[Sentence], features: Features, settings: Training, description: str) -> Network:
    trainer = _Trainer(sentences, features, settings)
    batches = sum(len(gold) for gold in trainer.gold) // BATCH_WORDS + 1
    epochs = max(settings.epochs, MIN_STEPS // batches)
    for epoch in track(range(epochs), description):
        for words, gold in trainer.batches():
            trainer.step(words, gold, 1 - epoch / epochs)
    step = float(numpy.abs(trainer.embeddings).max()) / 127
    embeddings = numpy.rint(trainer.embeddings / step).astype("int8")
    return Network("\n".join(trainer.rows), embeddings, step, trainer.layers, trainer.heads)
