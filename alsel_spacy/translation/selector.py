"""Choose translations in context, from the links of a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..memo import Memo
from ..progress import track
from ..state import State
from . import memory
from .aligner import Links
from .hints import Hint, Hints
from .ranker import LAYOUT, Ranker
from .tokens import Kind, Side
from .topics import Topics

# So that the memory grows with the vocabulary and not with the corpus.
LINKS_PER_LEMMA = 1000
FOLDS, TRAINING_TOKENS = 20, 60_000
LINKED = 0.3


class Evidence(NamedTuple):
    """For each of `tokens`, its candidates' numbers, features and probabilities. `extra` follows the vocabulary."""

    tokens: ndarray
    candidates: ndarray
    features: ndarray
    probabilities: ndarray
    extra: list[Hint]


def content_links(sides: list[Side], links: Links) -> Links:
    """The likely links to content words, and only the best of a source token's."""
    good = (links.posterior >= LINKED) & sides[1].column(lambda kind: kind.content, "bool")[links.target]
    source, target, posterior = (column[good] for column in links)
    order = numpy.lexsort((-posterior, source))
    best = order[numpy.unique(source[order], return_index=True)[1]]
    return Links(source[best], target[best], posterior[best])


def _capped(groups: ndarray, limit: int) -> ndarray:
    """The positions of at most `limit` members of each group, spread evenly over it."""
    order = numpy.argsort(groups, kind="stable")
    _, first, inverse, sizes = numpy.unique(groups[order], return_index=True, return_inverse=True, return_counts=True)
    rank, size = numpy.arange(len(order)) - first[inverse], sizes[inverse]
    return numpy.sort(order[rank * limit // size != (rank - 1) * limit // size])


@dataclass
class Selector:
    context: bool
    backoff: bool

    def __post_init__(self) -> None:
        self._described = Memo(self._describe_kind)

    def _describe_kind(self, kind: Kind) -> tuple[list[int], list[Hint], float, bool]:
        hints = self.hints(kind)
        weight = self.weights.get(kind.key, 1.0)
        translated = kind.content or f"{kind.key} {kind.pos}" in self.function_words
        return memory.word_keys(kind, hints), hints, weight, translated

    def _prepare(self, side: Side) -> tuple:
        """For each kind of token: its keys, hints, weight as a neighbour, traits, and whether to translate it."""
        described = [self._described[kind] for kind in side.kinds]
        hints = [hint for _, found, _, _ in described for hint in found]
        extra = {hint.key: hint for hint in reversed(hints) if hint.key not in self.numbers}
        numbers = {key: n for n, key in enumerate(extra, len(self.numbers))}
        hint_arrays = (
            numpy.cumsum([0, *(len(found) for _, found, _, _ in described)]),
            numpy.array([numbers[h.key] if h.key in numbers else self.numbers[h.key] for h in hints], "int64"),
            numpy.array([hint.source for hint in hints], "int64"),
            numpy.array([hint.strength for hint in hints], "float32"),
        )
        keys = numpy.array([row[0] for row in described], "uint64").reshape(len(described), memory.LEFT + 1)
        weights = numpy.array([*(row[2] for row in described), 0], "float32")
        traits = numpy.array([(k.word_class == "VERB", k.pos == "PROPN") for k in side.kinds], "float32").reshape(-1, 2)
        return (
            (keys, self.topics.of(side)),
            hint_arrays,
            weights,
            traits,
            numpy.array([row[3] for row in described], "bool"),
            list(extra.values()),
        )

    def _keys(self, side: Side, by_kind: tuple[ndarray, ndarray], tokens: ndarray) -> tuple[ndarray, ndarray]:
        keys, nearby = memory.token_keys(side, *by_kind, tokens)
        if not self.context:
            keys[:, memory.LEFT :] = 0
        if not self.backoff:
            keys[:, memory.LEMMA : memory.LEFT] = 0
        return keys, nearby

    def _features(self, side: Side, prepared: tuple, tokens: ndarray, counts: ndarray, targets: ndarray) -> tuple:
        from .ranking_kernels import describe

        by_kind, (starts, *hints), weights, traits, _, extra = prepared
        keys, nearby = self._keys(side, by_kind, tokens)
        kinds = side.ids[tokens]
        targets = (
            numpy.concatenate([targets, numpy.tile(numpy.array([0, 0.5, 0], "float32"), (len(extra), 1))])
            if extra
            else targets
        )
        hint_arrays = (starts[kinds], starts[kinds + 1], *hints)
        return describe((self.entries, counts), keys, weights[nearby], hint_arrays, traits[kinds], targets, LAYOUT)

    def learn(self, sides: list[Side], links: Links, hints: Hints) -> None:
        """`links` are `content_links`."""
        source, target = sides
        self.hints = hints
        self.numbers: dict[str, int] = {}
        words = target.column(lambda k: self.numbers.setdefault(k.key, len(self.numbers)) if k.content else -1, "int32")
        content = words >= 0
        traits = target.column(lambda kind: (kind.pos == "VERB", kind.pos == "PROPN"), "bool")[content].T
        sums = numpy.array([numpy.bincount(words[content], trait) for trait in (None, *traits)], "float32").T
        self.targets = numpy.ascontiguousarray(numpy.column_stack([sums[:, 0], sums[:, 1:] / sums[:, :1]]))
        self._count_source_words(source, links)
        self.topics = Topics.learn(source)
        self._described.clear()
        prepared = self._prepare(source)
        kept = numpy.flatnonzero(prepared[4][source.ids[links.source]])
        kept = kept[_capped(prepared[0][0][source.ids[links.source[kept]], memory.LEMMA], LINKS_PER_LEMMA)]
        tokens, answers = links.source[kept], words[links.target[kept]]
        keys, _ = self._keys(source, prepared[0], tokens)
        self.entries, counts = memory.count_entries(keys, answers)
        self.counts = counts.clip(max=2**16 - 1).astype("uint16")

        def folds() -> Iterator[tuple[ndarray, ndarray, ndarray]]:
            # Each passage is described as if it had not been seen, or the ranker would learn to trust memory.
            step = -(-len(tokens) // TRAINING_TOKENS)
            folds = source.sentence_of(tokens) * FOLDS // len(source)
            for fold in track(range(FOLDS), "Learning to choose in context"):
                inside = numpy.flatnonzero(folds == fold)
                own, own_counts = memory.count_entries(keys[inside], answers[inside])
                others, places = self.counts.copy(), numpy.searchsorted(self.entries, own)
                others[places] -= numpy.minimum(own_counts, others[places]).astype("uint16")
                targets = self.targets.copy()
                first, last = (target.starts[-(-n * len(source) // FOLDS)] for n in (fold, fold + 1))
                targets[:, 0] -= numpy.bincount(words[first:last][content[first:last]], minlength=len(targets))
                targets[targets[:, 0] == 0, 1:] = 0.5, 0
                sample = inside[::step]
                candidates, features = self._features(source, prepared, tokens[sample], others, targets)
                yield features, candidates >= 0, candidates == answers[sample, None]

        self.ranker = Ranker.train(*map(numpy.concatenate, zip(*folds(), strict=True)))

    def _count_source_words(self, source: Side, links: Links) -> None:
        seen, linked = (
            numpy.bincount(ids, minlength=len(source.kinds)).tolist() for ids in (source.ids, source.ids[links.source])
        )
        frequency: dict[str, int] = {}
        surplus: dict[str, float] = {}
        for kind, n, m in zip(source.kinds, seen, linked, strict=True):
            if kind.content:
                frequency[kind.key] = frequency.get(kind.key, 0) + n
            elif kind.pos != "PUNCT":
                surplus[f"{kind.key} {kind.pos}"] = surplus.get(f"{kind.key} {kind.pos}", -1) + m - 0.3 * n
        # A common word says little as a neighbour.
        scale = numpy.log1p(len(source))
        self.weights = {key: max(0.1, float(1 - numpy.log(n) / scale)) for key, n in frequency.items() if n > 1}
        # Some function words are content words in the other language: ذو as "owner".
        self.function_words = {key: True for key, n in surplus.items() if n > 0}

    def evidence(self, side: Side) -> Evidence:
        prepared = self._prepare(side)
        tokens = numpy.flatnonzero(prepared[4][side.ids])
        candidates, features = self._features(side, prepared, tokens, self.counts, self.targets)
        return Evidence(tokens, candidates, features, self.ranker.probabilities(features, candidates >= 0), prepared[5])

    def state(self) -> State:
        arrays = {name: getattr(self, name) for name in ("entries", "counts", "targets", "weights", "function_words")}
        return arrays | {"vocabulary": list(self.numbers), "ranker": vars(self.ranker), "topics": vars(self.topics)}

    def restore(self, state: State, hints: Hints) -> None:
        self.hints = hints
        self.entries, self.counts, self.targets = (
            numpy.array(state[name]) for name in ("entries", "counts", "targets")
        )
        self.weights, self.function_words = state["weights"], state["function_words"]
        self.numbers = {key: n for n, key in enumerate(state["vocabulary"])}
        self.ranker, self.topics = Ranker(**state["ranker"]), Topics(**state["topics"])
        self._described.clear()
