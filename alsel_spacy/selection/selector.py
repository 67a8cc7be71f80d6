"""Choose translations in context, from the links of a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter
from struct import Struct
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..alignment.aligner import Links
from ..alignment.hints import Hints
from ..bitext.encoding import MASKED, EncodedText, TokenType
from ..bitext.privacy import Segments
from ..ml.caching import Memo, distinct
from ..util.counting import counts_of
from ..util.progress import track
from ..util.state import State
from . import memory
from .ranker import CANDIDATES, FEATURES, LAYOUT, Ranker
from .ranking_kernels import describe
from .topics import Topics

# So that the memory grows with the vocabulary and not with the corpus.
LINKS_PER_LEMMA = 200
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
    types: ndarray
    hint_spans: ndarray
    hints: tuple[ndarray, ...]


def content_links(sides: list[EncodedText], links: Links) -> Links:
    """The likely links to content words, and only the best of a source token's."""
    good = (links.posterior >= LINKED) & sides[1].column(lambda kind: kind.content, "bool")[links.target]
    source, target, posterior = (column[good] for column in links)
    best = numpy.zeros(len(sides[0].ids), "float32")
    numpy.maximum.at(best, source, posterior)
    kept = numpy.flatnonzero(posterior == best[source])
    kept = kept[numpy.diff(source[kept], prepend=-1) > 0]
    return Links(source[kept], target[kept], posterior[kept])


def _capped(groups: ndarray, limit: int) -> ndarray:
    """The positions of at most `limit` members of each group, spread evenly over it."""
    order, sizes = numpy.argsort(groups, kind="stable"), counts_of(groups)
    kept = sizes.clip(max=limit)
    ranks = numpy.arange(kept.sum()) - (kept.cumsum() - kept).repeat(kept)
    places = numpy.ceil(ranks * sizes.repeat(kept) / kept.repeat(kept)).astype("int64")
    return numpy.sort(order[(sizes.cumsum() - sizes).repeat(kept) + places])


@dataclass
class Selector:
    context: bool
    backoff: bool

    def __post_init__(self) -> None:
        self._described = Memo(self._describe_kind)

    def _describe_kind(self, kind: TokenType) -> tuple[bytes, bytes]:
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

    def unseen_word(self, kind: TokenType, number: int) -> str:
        return self.hints(kind)[number - len(self.numbers)].text

    def _prepare(self, side: EncodedText) -> _Prepared:
        described = list(map(self._described.__getitem__, side.types))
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
        described = keys, prepared.types["weight"][nearby], prepared.types["traits"][kinds], prepared.hint_spans[kinds]
        out = numpy.empty((len(tokens), CANDIDATES), "int32"), numpy.empty((len(tokens), CANDIDATES, FEATURES), "f4")
        describe(known, described, prepared.hints, targets, LAYOUT, out)
        return out

    def learn(self, sides: list[EncodedText], links: Links, hints: Hints, segments: Segments | None = None) -> None:
        """`links` are `content_links`. With `segments`, a context that only one of them has is forgotten."""
        source, target = sides
        self.hints = hints
        words = self._count_target_words(target)
        self._count_source_words(source, links)
        self.topics = Topics.learn(source)
        self._described.clear()
        prepared = self._prepare(source)
        kept = numpy.flatnonzero(prepared.types["translated"][source.ids[links.source]])
        lemmas = distinct(prepared.company.by_kind[:, memory.LEMMA])[2]
        kept = kept[_capped(lemmas[source.ids[links.source[kept]]], LINKS_PER_LEMMA)]
        tokens, answers = links.source[kept], words[target.ids[links.target[kept]]]
        # Each passage is described as if it had not been seen, or the ranker would learn to trust memory.
        passages = -(-numpy.arange(FOLDS + 1) * len(source) // FOLDS)
        folds = [slice(*ends) for ends in pairwise(tokens.searchsorted(source.starts[passages]))]
        counted = [memory.count_entries(self._keys(prepared, tokens[fold])[0], answers[fold]) for fold in folds]
        self.memory, places = memory.merged(counted)
        step, training = -(-len(tokens) // TRAINING_TOKENS), []
        for n in track(range(FOLDS), "Learning to choose in context"):
            others, targets = self.memory.counts.copy(), self.targets.copy()
            others[places[n]] -= numpy.minimum(counted[n][1], others[places[n]])
            own = words[target.ids[slice(*target.starts[passages[n : n + 2]])]]
            targets[:, 0] -= counts_of(own[own >= 0], len(targets))
            targets[targets[:, 0] == 0] = _UNSEEN_TARGET
            candidates, features = self._features(
                prepared, tokens[folds[n]][::step], self.memory.arrays(others), targets
            )
            training.append((features, candidates >= 0, candidates == answers[folds[n]][::step, None]))
        del counted, places
        self.ranker = Ranker.train(*map(numpy.concatenate, zip(*training, strict=True)))
        if segments:
            self._forget_single_contexts(prepared, tokens, segments)

    def _forget_single_contexts(self, prepared: _Prepared, tokens: ndarray, segments: Segments) -> None:
        """The hashes of a sentence's neighbouring words would confirm a guess at its wording."""
        keys = self._keys(prepared, tokens)[0][:, memory.LEFT :]
        pairs = prepared.company.side.sentence_of(tokens).repeat(keys.shape[1])
        contexts, _, items = distinct(keys.ravel())
        recurring = segments.recurring(items, pairs, len(contexts))
        self.memory = self.memory.without(contexts[~recurring].view("uint64"))

    def _count_target_words(self, target: EncodedText) -> ndarray:
        """Each kind's number in the vocabulary of content words, or -1."""
        self.numbers: dict[str, int] = {}
        words = numpy.array(
            [self.numbers.setdefault(k.key, len(self.numbers)) if k.content else -1 for k in target.types]
        )
        traits = numpy.array([(True, kind.pos == "VERB", kind.pos == "PROPN") for kind in target.types])
        counts = (traits * target.counts()[:, None])[words >= 0]
        seen = numpy.column_stack([numpy.bincount(words[words >= 0], column) for column in counts.T])
        seen[:, 1:] = seen[:, 1:] / seen[:, :1]
        self.targets = numpy.concatenate([seen, numpy.tile(_UNSEEN_TARGET, (_HINTS, 1))]).astype("float32")
        return words

    def _count_source_words(self, source: EncodedText, links: Links) -> None:
        seen, linked = (counts_of(ids, len(source.types)).tolist() for ids in (source.ids, source.ids[links.source]))
        frequency: dict[str, int] = {}
        surplus: dict[str, float] = {}
        for kind, n, m in zip(source.types, seen, linked, strict=True):
            if kind.content:
                frequency[kind.key] = frequency.get(kind.key, 0) + n
            elif kind.pos != "PUNCT" and kind.key != MASKED:
                surplus[f"{kind.key} {kind.pos}"] = surplus.get(f"{kind.key} {kind.pos}", -1) + m - 0.3 * n
        # A common word says little as a neighbour.
        scale = numpy.log1p(len(source))
        self.weights = {key: max(0.1, float(1 - numpy.log(n) / scale)) for key, n in frequency.items() if n > 1}
        # Some function words are content words in the other language: ذو as "owner".
        self.function_words = {key: True for key, n in surplus.items() if n > 0}

    def evidence(self, side: EncodedText) -> Iterator[Evidence]:
        """For the tokens to translate, few enough at a time for their features to stay in the processor's cache."""
        prepared, known = self._prepare(side), self.memory.arrays(self.memory.counts)
        wanted = numpy.flatnonzero(prepared.types["translated"][side.ids])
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
