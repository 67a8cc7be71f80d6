"""Choose translations in context, from the links of a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from struct import Struct
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..memo import Memo
from ..progress import track
from ..state import State
from . import memory
from .aligner import Links
from .hints import Hints
from .ranker import CANDIDATES, FEATURES, LAYOUT, Ranker
from .ranking_kernels import describe
from .tokens import Kind, Side
from .topics import Topics

# So that the memory grows with the vocabulary and not with the corpus.
LINKS_PER_LEMMA = 1000
FOLDS, TRAINING_TOKENS = 20, 60_000
LINKED = 0.3

_HINTS, _AT_A_TIME = 100, 2000
# How often it occurs, and how often as a verb and as a name.
_UNSEEN_TARGET = numpy.array([0, 0.5, 0], "float32")
# What is known of a kind of token is kept as bytes, which join into an array with no work for each.
_KIND_BYTES, _HINT_BYTES = Struct("=7Q3f2i2?"), Struct("=2if")
_KIND = numpy.dtype(
    {
        "names": ["keys", "weight", "traits", "hints", "topic_word", "content", "translated"],
        "formats": ["7u8", "f4", "2f4", "i4", "i4", "?", "?"],
    }
)
_HINT = numpy.dtype([("target", "i4"), ("source", "i4"), ("strength", "f4")])


class Evidence(NamedTuple):
    """For each of `tokens`, its candidates' numbers, features and probabilities."""

    tokens: ndarray
    candidates: ndarray
    features: ndarray
    probabilities: ndarray


class _Prepared(NamedTuple):
    """A side's keys, a `_KIND` record for each of its kinds, and their hints end to end."""

    company: memory.Company
    kinds: ndarray
    hint_spans: ndarray
    hints: tuple[ndarray, ...]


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

    def _describe_kind(self, kind: Kind) -> tuple[bytes, bytes]:
        """A `_KIND` record and some `_HINT` records. A hinted word that the corpus lacks follows the vocabulary."""
        hints, size = self.hints(kind)[:_HINTS], len(self.numbers)
        keys = [hint.key for hint in hints]
        record = _KIND_BYTES.pack(
            *memory.word_keys(kind, hints),
            self.weights.get(kind.key, 1.0),
            kind.word_class == "VERB",
            kind.pos == "PROPN",
            len(hints),
            self.topics.number(kind.key),
            kind.content,
            kind.content or f"{kind.key} {kind.pos}" in self.function_words,
        )
        numbers = (self.numbers.get(key, size + keys.index(key)) for key in keys)
        return record, b"".join(map(_HINT_BYTES.pack, numbers, *(map(itemgetter(n), hints) for n in (2, 3))))

    def unseen_word(self, kind: Kind, number: int) -> str:
        return self.hints(kind)[number - len(self.numbers)].text

    def _prepare(self, side: Side) -> _Prepared:
        described = list(map(self._described.__getitem__, side.kinds))
        kinds = numpy.frombuffer(b"".join(map(itemgetter(0), described)), _KIND)
        hints = numpy.frombuffer(b"".join(map(itemgetter(1), described)), _HINT)
        ends = kinds["hints"].cumsum()
        topics = self.topics.of(side, kinds["topic_word"])
        company = memory.Company(side, kinds["keys"].copy(), kinds["content"], topics)
        spans = numpy.column_stack([ends - kinds["hints"], ends])
        return _Prepared(company, kinds, spans, tuple(hints[name].copy() for name in ("target", "source", "strength")))

    def _keys(self, prepared: _Prepared, tokens: ndarray) -> tuple[ndarray, ndarray]:
        keys, nearby = prepared.company.keys(tokens)
        if not self.context:
            keys[:, memory.LEFT :] = 0
        if not self.backoff:
            keys[:, memory.LEMMA : memory.LEFT] = 0
        return keys, nearby

    def _features(self, prepared: _Prepared, tokens: ndarray, known: tuple, targets: ndarray) -> tuple:
        (keys, nearby), kinds = self._keys(prepared, tokens), prepared.company.side.ids[tokens]
        described = keys, prepared.kinds["weight"][nearby], prepared.kinds["traits"][kinds], prepared.hint_spans[kinds]
        out = numpy.empty((len(tokens), CANDIDATES), "int32"), numpy.empty((len(tokens), CANDIDATES, FEATURES), "f4")
        describe(known, described, prepared.hints, targets, LAYOUT, out)
        return out

    def learn(self, sides: list[Side], links: Links, hints: Hints) -> None:
        """`links` are `content_links`."""
        source, target = sides
        self.hints = hints
        self.numbers: dict[str, int] = {}
        words = target.column(lambda k: self.numbers.setdefault(k.key, len(self.numbers)) if k.content else -1, "int32")
        content = words >= 0
        traits = target.column(lambda kind: (kind.pos == "VERB", kind.pos == "PROPN"), "bool")[content].T
        sums = numpy.array([numpy.bincount(words[content], trait) for trait in (None, *traits)], "float32").T
        seen = numpy.column_stack([sums[:, 0], sums[:, 1:] / sums[:, :1]])
        self.targets = numpy.concatenate([seen, numpy.tile(_UNSEEN_TARGET, (_HINTS, 1))]).copy()
        self._count_source_words(source, links)
        self.topics = Topics.learn(source)
        self._described.clear()
        prepared = self._prepare(source)
        kept = numpy.flatnonzero(prepared.kinds["translated"][source.ids[links.source]])
        lemmas = prepared.company.by_kind[source.ids[links.source[kept]], memory.LEMMA]
        kept = kept[_capped(lemmas, LINKS_PER_LEMMA)]
        tokens, answers = links.source[kept], words[links.target[kept]]
        keys, _ = self._keys(prepared, tokens)
        entries, counts = memory.count_entries(keys, answers)
        self.memory = memory.Memory(entries, counts.clip(max=2**16 - 1).astype("uint16"))

        def folds() -> Iterator[tuple[ndarray, ndarray, ndarray]]:
            # Each passage is described as if it had not been seen, or the ranker would learn to trust memory.
            step = -(-len(tokens) // TRAINING_TOKENS)
            folds = source.sentence_of(tokens) * FOLDS // len(source)
            for fold in track(range(FOLDS), "Learning to choose in context"):
                inside = numpy.flatnonzero(folds == fold)
                own, own_counts = memory.count_entries(keys[inside], answers[inside])
                others, places = self.memory.counts.copy(), numpy.searchsorted(entries, own)
                others[places] -= numpy.minimum(own_counts, others[places]).astype("uint16")
                targets = self.targets.copy()
                first, last = (target.starts[-(-n * len(source) // FOLDS)] for n in (fold, fold + 1))
                targets[:, 0] -= numpy.bincount(words[first:last][content[first:last]], minlength=len(targets))
                targets[targets[:, 0] == 0] = _UNSEEN_TARGET
                sample = inside[::step]
                candidates, features = self._features(prepared, tokens[sample], self.memory.arrays(others), targets)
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

    def evidence(self, side: Side) -> Iterator[Evidence]:
        """For the tokens to translate, few enough at a time for their features to stay in the processor's cache."""
        prepared, known = self._prepare(side), self.memory.arrays(self.memory.counts)
        wanted = numpy.flatnonzero(prepared.kinds["translated"][side.ids])
        for start in range(0, len(wanted), _AT_A_TIME):
            tokens = wanted[start : start + _AT_A_TIME]
            candidates, features = self._features(prepared, tokens, known, self.targets)
            yield Evidence(tokens, candidates, features, self.ranker.probabilities(features, candidates))

    def state(self) -> State:
        return {name: getattr(self, name) for name in ("targets", "weights", "function_words")} | {
            "entries": self.memory.entries[:-1],
            "counts": self.memory.counts,
            "vocabulary": list(self.numbers),
            "ranker": vars(self.ranker),
            "topics": vars(self.topics),
        }

    def restore(self, state: State, hints: Hints) -> None:
        self.hints = hints
        self.memory, self.targets = memory.Memory(state["entries"], state["counts"]), numpy.array(state["targets"])
        self.weights, self.function_words = state["weights"], state["function_words"]
        self.numbers = {key: n for n, key in enumerate(state["vocabulary"])}
        self.ranker, self.topics = Ranker(**state["ranker"]), Topics(**state["topics"])
        self._described.clear()
