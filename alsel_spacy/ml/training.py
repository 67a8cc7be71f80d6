"""Train a word network from scratch, reproducibly."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise, product

import numpy
from numpy import ndarray
from thinc.api import Adam, Linear, set_dropout_rate

from ..util.errors import InputError
from ..util.progress import track
from .feature_embed import TABLE, adagrad_on_rows
from .jit import kernel
from .ops import with_kernel_ops
from .training_data import Describe, LabelledSentence, TrainingBatch, TrainingData
from .window_encoder import Texts
from .word_network import WordNetwork, ensemble, head_columns

# A small corpus gets more epochs, up to this many steps.
MIN_STEPS = 300
LEARN_RATE = 0.003
EMBEDDING_LEARN_RATE = 0.05
# Any lower would give numbers so small that the processor slows down on them.
_LEAST_LOG_ODDS = numpy.float32(-30)


@dataclass(frozen=True)
class Training:
    width: int = 64
    depth: int = 2
    epochs: int = 12
    dropout: float = 0.3
    max_features: int = 40_000
    seed: int = 0
    respell: bool = True
    vowelled_share: float = 1.0
    members: int = 1
    share_parts: bool = False


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """thinc draws from numpy's global generator, which is left as the caller had it."""
    callers = numpy.random.get_state()
    numpy.random.seed(seed)
    try:
        yield
    finally:
        numpy.random.set_state(callers)


def _label_parts(labels: Sequence[tuple[str, str]]) -> ndarray:
    """Which labels have each part, and each pair of neighbouring parts: CONJ+V+PRON has V, and V+PRON."""
    columns_by_part: dict[tuple, list[int]] = {}
    for column, (head, label) in enumerate(labels):
        parts = [part for part in re.split("[ +/]", label) if part]
        for part in (*parts, *pairwise(["", *parts, ""])):
            columns_by_part.setdefault((head, part), []).append(column)
    matrix = numpy.zeros((len(columns_by_part), len(labels)), "float32")
    for row, columns in enumerate(columns_by_part.values()):
        matrix[row, columns] = 1
    return matrix


def _random_network(data: TrainingData, settings: Training) -> WordNetwork:
    def layer(inputs: int, outputs: int) -> tuple[ndarray, ndarray]:
        return numpy.random.normal(0, inputs**-0.5, (inputs, outputs)), numpy.zeros(outputs)

    width = settings.width
    hidden = [layer(3 * width, width) for _ in range(settings.depth)]
    return WordNetwork.from_state(
        {
            "features": data.features,
            "embeddings": numpy.random.normal(0, 0.02, (data.feature_count, width)).astype("float32"),
            "step": 1.0,
            "layers": [*hidden, layer(width, len(data.labels))],
            "heads": data.heads,
        }
    )


@kernel
def cross_entropy_gradient(scores: ndarray, right: ndarray, head_ends: ndarray) -> ndarray:
    """In each head, the probabilities, less those of the `right` columns scaled to sum to one."""
    d_scores = numpy.empty_like(scores)
    for word in range(len(scores)):
        start = 0
        for end in head_ends:
            highest = scores[word, start:end].max()
            total = 0.0
            right_total = 0.0
            for column in range(start, end):
                odds = numpy.exp(max(scores[word, column] - highest, _LEAST_LOG_ODDS))
                d_scores[word, column] = odds
                total += odds
                right_total += odds * right[word, column]
            for column in range(start, end):
                d_scores[word, column] *= 1 / total - right[word, column] / right_total
            start = end
    return d_scores


class _Trainer:
    def __init__(self, data: TrainingData, settings: Training) -> None:
        self.network = _random_network(data, settings)
        set_dropout_rate(self.network.embed, settings.dropout)
        set_dropout_rate(self.network.encoder, settings.dropout / 2)
        self.head_ends = numpy.array([columns.stop for columns in head_columns(data.heads)])
        self.optimizer = Adam(LEARN_RATE, L2=0.02, beta2=0.99, eps=1e-6, grad_clip=0.0, use_averages=False)
        self.row_squares = numpy.full(data.feature_count, 0.01)
        # A label's score is its own plus its parts', so that a rare label learns from common ones.
        self.parts = _label_parts(data.labels) if settings.share_parts else None
        if self.parts is not None:
            self.part_output = with_kernel_ops(Linear(nO=len(self.parts), nI=settings.width).initialize())
            self.part_output.get_param("W").fill(0)

    def step(self, batch: TrainingBatch, pace: float) -> None:
        network = self.network
        self.optimizer.learn_rate = LEARN_RATE * pace
        embedded, backprop_embed = network.embed.begin_update(batch.features)
        encoded, backprop_encoder = network.encoder.begin_update(Texts(embedded, batch.lengths))
        scores, backprop_output = network.output.begin_update(encoded)
        if self.parts is not None:
            part_scores, backprop_parts = self.part_output.begin_update(encoded)
            scores += part_scores @ self.parts

        d_scores = cross_entropy_gradient(scores, batch.right, self.head_ends)
        d_encoded = backprop_output(d_scores)
        if self.parts is not None:
            d_encoded += backprop_parts(d_scores @ self.parts.T)
            self.part_output.finish_update(self.optimizer)
        backprop_embed(backprop_encoder(d_encoded))

        network.output.finish_update(self.optimizer)
        network.encoder.finish_update(self.optimizer)
        table = network.embed.get_param(TABLE)
        d_table = network.embed.get_grad(TABLE)
        rows = numpy.unique(batch.features.rows)
        adagrad_on_rows(table, d_table, self.row_squares, rows, EMBEDDING_LEARN_RATE * pace)

    def finish(self) -> WordNetwork:
        """The network, with the parts' weights added into their labels'."""
        output = self.network.output
        if self.parts is not None:
            for name in ("W", "b"):
                output.set_param(name, output.get_param(name) + self.parts.T @ self.part_output.get_param(name))
        return self.network


def train(
    sentences: Sequence[LabelledSentence], describe: Describe, settings: Training, description: str
) -> WordNetwork:
    """With no epochs, the network is only set up."""
    if min(settings.width, settings.members, settings.max_features) < 1 or not 0 <= settings.dropout < 1:
        raise InputError("a network needs a width, members and max_features of 1 or more, and a dropout under 1")
    data = TrainingData(sentences, describe, settings.max_features)
    epochs = max(settings.epochs, MIN_STEPS // data.batch_count) if settings.epochs else 0
    with seeded(settings.seed):
        trainers = [_Trainer(data, settings) for _ in range(settings.members)]
        for trainer, epoch in track(list(product(trainers, range(epochs))), description):
            for batch in data.batches():
                trainer.step(batch, pace=1 - epoch / epochs)
    return ensemble([trainer.finish() for trainer in trainers]).quantised()
