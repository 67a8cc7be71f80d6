"""Train the network by stochastic gradient descent, reproducibly."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, product
from typing import Any, NamedTuple

import numpy

from ..progress import track
from . import sparse
from .adam import Adam
from .model import Floats, Network, check_width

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
    respell: bool = True
    members: int = 1
    share_parts: bool = False


class Sentence(NamedTuple):
    """The same words in one or more spellings, of which each epoch sees one, and what is known of each word."""

    spellings: Sequence[Sequence[Hashable]]
    labels: Sequence[Mapping[str, str]]


def _windows(rows: Floats) -> Floats:
    """Each row between its neighbours, for all but the first and the last."""
    return numpy.concatenate((rows[:-2], rows[1:-1], rows[2:]), axis=1)


def _parts(labels: Sequence[tuple[str, str]]) -> Floats:
    """Which labels have each part, and each pair of neighbouring parts: CONJ+V+PRON has V, and V+PRON."""
    found: dict[tuple, set[int]] = {}
    for column, (head, label) in enumerate(labels):
        parts = ["", *filter(None, re.split("[ +/]", label)), ""]
        for part in (*parts[1:-1], *pairwise(parts)):
            found.setdefault((head, part), set()).add(column)
    return numpy.array([[n in columns for n in range(len(labels))] for columns in found.values()], "float32")


class _Trainer:
    """Word 0 is the gap between two sentences, and label -1 is unknown."""

    def __init__(self, sentences: Sequence[Sentence], features: Callable[[Any], bytes], settings: Training) -> None:
        self.settings = settings
        self.random = numpy.random.default_rng(settings.seed)
        numbers: dict[Hashable, int] = {}
        self.words = [
            numpy.array([[*(numbers.setdefault(w, len(numbers) + 1) for w in words), 0] for words in s.spellings])
            for s in sentences
        ]
        described = [[], *(list(dict.fromkeys(features(word).decode().split("\n"))) for word in numbers)]
        rows = {name: row for row, name in enumerate(self._common_features(described))}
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
        # A label's weights are its own plus its parts', so that a rare label learns from common ones.
        self.parts = _parts(seen) if settings.share_parts else numpy.zeros((0, len(seen)), "float32")
        self.part_weights = Adam(numpy.zeros((settings.width, len(self.parts)), "float32"))
        self.optimizers = [(Adam(weights), Adam(bias)) for weights, bias in layers]
        self.squares = numpy.full(len(rows), 0.01)

    def _normal(self, shape: tuple[int, ...], scale: float) -> Floats:
        return self.random.normal(0, scale, shape).astype("float32")

    def _common_features(self, described: list[list[str]]) -> list[str]:
        """A feature met once would only memorise its word, and hide from training what unknown words are like."""
        occurrences = Counter(word for spellings in self.words for word in spellings.ravel().tolist())
        views = max(len(spellings) for spellings in self.words)
        counts: Counter[str] = Counter()
        for word, n in occurrences.items():
            for name in described[word]:
                counts[name] += n
        common = [name for name, n in counts.most_common(self.settings.max_features) if n > views]
        return common or list(counts)

    def output_layer(self) -> tuple[Floats, Floats]:
        weights, bias = self.layers[-1]
        return weights + self.part_weights.parameter @ self.parts, bias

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
        weights, bias = self.output_layer()
        errors = self._errors(rows @ weights + bias, gold)
        gradients = [(rows.T @ errors, errors.sum(axis=0))]
        self.part_weights.step(gradients[0][0] @ self.parts.T, 0.003 * pace)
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


def _side_by_side(members: Sequence[_Trainer]) -> Network:
    """One network whose scores are the sum of its members'."""
    rows, (width, size) = members[0].rows, (members[0].settings.width, len(members))
    embeddings = numpy.zeros((len(rows), size, width), "float32")
    hidden = numpy.zeros((members[0].settings.depth, 3, size, width, size, width), "float32")
    biases = numpy.zeros((len(hidden), size, width), "float32")
    for n, member in enumerate(members):
        embeddings[:, n] = member.embeddings
        for depth, (weights, bias) in enumerate(member.layers[:-1]):
            hidden[depth, :, n, :, n], biases[depth, n] = weights.reshape(3, width, width), bias
    outputs, output_biases = zip(*(member.output_layer() for member in members), strict=True)
    layers = [(weights.reshape(-1, size * width), bias.ravel()) for weights, bias in zip(hidden, biases, strict=True)]
    layers.append((numpy.concatenate(outputs), numpy.sum(output_biases, axis=0)))
    step = float(numpy.abs(embeddings).max()) / 127
    rounded = numpy.rint(embeddings / step).astype("int8").reshape(len(rows), -1)
    return Network("\n".join(rows), rounded, step, layers, members[0].heads)


def train(
    sentences: Sequence[Sentence], features: Callable[[Any], bytes], settings: Training, description: str
) -> Network:
    check_width(settings.width)
    members = [
        _Trainer(sentences, features, replace(settings, seed=settings.seed + n)) for n in range(settings.members)
    ]
    batches = sum(len(gold) for gold in members[0].gold) // BATCH_WORDS + 1
    epochs = max(settings.epochs, MIN_STEPS // batches)
    for trainer, epoch in track(list(product(members, range(epochs))), description):
        for words, gold in trainer.batches():
            trainer.step(words, gold, 1 - epoch / epochs)
    return _side_by_side(members)
