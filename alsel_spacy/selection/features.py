"""Turn a text into the arrays that the ranking kernels read."""

from dataclasses import dataclass, field
from itertools import filterfalse
from struct import Struct
from typing import NamedTuple, Protocol

import numpy
from numpy import ndarray
from spacy.util import minibatch

from ..alignment.hints import Hint, Hints
from ..bitext.encoding import EncodedText, TokenType
from ..ml.caching import LIMIT_OF_LARGE, Memo
from . import columns
from .context_keys import ContextKeys, TokenKeys, neighbour_hash, word_keys
from .link_counts import NO_KEY, LinkCounts
from .ranking_kernels import ABSENT, HintArrays, Shortlists, TokenArrays, make_shortlists
from .topics import TopicModel

MAX_HINTS = 100
# The statistics of a target word that the corpus lacks: it may as well be a verb as not.
UNSEEN_TARGET = numpy.array([0, 0.5, 0], "float32")

_TYPE_RECORD = numpy.dtype(
    [
        ("word_keys", "uint64", (columns.WORD_KEYS.stop,)),
        ("neighbour_hash", "uint64"),
        ("neighbour_weight", "float32"),
        ("topic_number", "int32"),
        ("hint_count", "int32"),
        ("is_verb", "bool"),
        ("is_name", "bool"),
        ("is_content", "bool"),
        ("is_translated", "bool"),
    ],
    align=True,
)
_HINT_RECORD = numpy.dtype([("target", "int32"), ("source", "int32"), ("strength", "float32")])
_pack_hint = Struct("=iif").pack
_TYPES_AT_ONCE = 2000


class PreparedText(NamedTuple):
    """A text with a record for each type. Type `n` has the hints up to `hint_ends[n]`."""

    source: EncodedText
    records: ndarray
    context_keys: ContextKeys
    hints: HintArrays
    hint_ends: ndarray
    for_general: "PreparedText | None"

    def is_translated(self, type_ids: ndarray) -> ndarray:
        return self.records["is_translated"][type_ids]


class Adviser(Protocol):
    """The general lexicon, as it stands behind another."""

    @property
    def vocabulary(self) -> list[str]: ...

    @property
    def extractor(self) -> "FeatureExtractor": ...

    def candidates(self, prepared: PreparedText, tokens: ndarray) -> tuple[ndarray, ndarray]:
        """For each token, some places in `vocabulary` or ABSENT, and their probabilities."""


def function_word_name(token_type: TokenType) -> str:
    return f"{token_type.key} {token_type.pos}"


@dataclass
class FeatureExtractor:
    """`function_words` says whether each gets a translation, by `function_word_name`. Any other does if it is content.

    Target words are numbered by their place in `vocabulary`, and the general lexicon's others follow. `aliases` has
    the lexemes that were counted under another name.
    """

    context: bool
    backoff: bool
    hints: Hints
    vocabulary: list[str]
    neighbour_weights: dict[str, float]
    function_words: dict[str, bool]
    topics: TopicModel
    general: Adviser | None = None
    aliases: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        general_keys = self.general.vocabulary if self.general else []
        self.target_keys = list(dict.fromkeys([*self.vocabulary, *general_keys]))
        self.target_numbers = {key: number for number, key in enumerate(self.target_keys)}
        # ABSENT finds the last.
        self._numbers_of_general = numpy.array([*map(self.target_numbers.get, general_keys), ABSENT], "int32")
        self._packed_types = Memo(self._pack_type, LIMIT_OF_LARGE)

    def padded(self, statistics: ndarray) -> ndarray:
        """The vocabulary's statistics, with a row for each other word that a token may be offered."""
        missing = len(self.target_keys) + MAX_HINTS - len(statistics)
        return numpy.vstack([statistics, numpy.tile(UNSEEN_TARGET, (missing, 1))])

    def _pack_hints(self, hints: list[Hint]) -> bytes:
        """A target word that the corpus lacks is numbered past its words, by its place in `hints`."""
        keys = [hint.key for hint in hints]
        records = []
        for key, _, source, strength in hints:
            target = self.target_numbers.get(key)
            if target is None:
                target = len(self.target_numbers) + keys.index(key)
            records.append(_pack_hint(target, source, strength))
        return b"".join(records)

    def hinted_word(self, token_type: TokenType, target: int) -> str:
        """The text of a target word that the corpus lacks."""
        return self.hints(token_type)[target - len(self.target_numbers)].text

    def lexeme_of(self, token_type: TokenType) -> str:
        return self.aliases.get(token_type.lexeme, token_type.lexeme)

    def _pack_type(self, token_type: TokenType) -> bytes:
        """Its record and then its hints' records. Bytes are quick to join into arrays."""
        hints = self.hints(token_type)[:MAX_HINTS]
        record = numpy.zeros((), _TYPE_RECORD)
        record["word_keys"] = word_keys(token_type, self.lexeme_of(token_type), hints)
        record["neighbour_hash"] = neighbour_hash(token_type)
        record["neighbour_weight"] = self.neighbour_weights.get(token_type.key, 1.0)
        record["topic_number"] = self.topics.number(token_type.key)
        record["hint_count"] = len(hints)
        record["is_verb"] = token_type.word_class == "VERB"
        record["is_name"] = token_type.pos == "PROPN"
        record["is_content"] = token_type.content
        record["is_translated"] = self.function_words.get(function_word_name(token_type), token_type.content)
        return record.tobytes() + self._pack_hints(hints)

    def prepare(self, source: EncodedText) -> PreparedText:
        general = self.general.extractor if self.general else None
        packed: list[bytes] = []
        packed_for_general: list[bytes] = []
        # In turns, so that the glosses that both need are still cached for the second.
        for types in minibatch(source.types, _TYPES_AT_ONCE):
            self.hints.look_ahead(filterfalse(self._packed_types.__contains__, types))
            packed += map(self._packed_types.__getitem__, types)
            if general:
                packed_for_general += map(general._packed_types.__getitem__, types)
        for_general = general._prepared(source, packed_for_general, None) if general else None
        return self._prepared(source, packed, for_general)

    def _prepared(self, source: EncodedText, packed: list[bytes], for_general: PreparedText | None) -> PreparedText:
        size = _TYPE_RECORD.itemsize
        records = numpy.frombuffer(b"".join([each[:size] for each in packed]), _TYPE_RECORD)
        hints = numpy.frombuffer(b"".join([each[size:] for each in packed]), _HINT_RECORD)
        topics = self.topics.predict(source, records["topic_number"])
        return PreparedText(
            source=source,
            records=records,
            context_keys=ContextKeys(source, records, topics),
            hints=HintArrays(hints["target"].copy(), hints["source"].copy(), hints["strength"].copy()),
            hint_ends=records["hint_count"].cumsum(),
            for_general=for_general,
        )

    def turned_off_keys(self) -> ndarray:
        """A flag for each column of keys: whether the settings leave it out."""
        is_off = numpy.zeros(columns.KEY_COUNT, "bool")
        is_off[columns.CONTEXT_KEYS] = not self.context
        is_off[columns.BACKOFF_KEYS] = not self.backoff
        return is_off

    def keys(self, prepared: PreparedText, tokens: ndarray) -> TokenKeys:
        token_keys = prepared.context_keys.of(tokens)
        token_keys.keys[:, self.turned_off_keys()] = NO_KEY
        return token_keys

    def _general_candidates(self, prepared: PreparedText, tokens: ndarray) -> tuple[ndarray, ndarray]:
        if not (self.general and prepared.for_general):
            return numpy.zeros((len(tokens), 0), "int32"), numpy.zeros((len(tokens), 0), "float32")
        targets, probabilities = self.general.candidates(prepared.for_general, tokens)
        return self._numbers_of_general[targets], probabilities

    def shortlists(self, prepared: PreparedText, tokens: ndarray, links: LinkCounts, statistics: ndarray) -> Shortlists:
        keys, nearby_types = self.keys(prepared, tokens)
        records = prepared.records
        type_ids = prepared.source.ids[tokens]
        hint_ends = prepared.hint_ends[type_ids]
        general_targets, general_probabilities = self._general_candidates(prepared, tokens)
        arrays = TokenArrays(
            keys=keys,
            nearby_weights=records["neighbour_weight"][nearby_types],
            is_verb=records["is_verb"][type_ids],
            is_name=records["is_name"][type_ids],
            hint_starts=hint_ends - records["hint_count"][type_ids],
            hint_ends=hint_ends,
            general_targets=general_targets,
            general_probabilities=general_probabilities,
        )
        return make_shortlists(arrays, prepared.hints, links, statistics)
