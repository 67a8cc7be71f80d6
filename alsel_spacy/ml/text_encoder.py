"""Each word's vector in context, from weights that no longer change.

A tokeniser and the tagger that it taught have the same weights. They get the same `TextEncoder`, so a word is
embedded once and a text is encoded once.
"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol
from weakref import WeakValueDictionary

import numpy
from numpy import ndarray
from thinc.api import Model

from . import caching
from .batch import Batch
from .feature_embed import TABLE, FeatureEmbed, word_vector
from .window_encoder import WindowWeights, encode_texts, weights_of


class Describer(Protocol):
    """Says what the network is told about a word. Equal describers say the same."""

    def settings(self, batch: Batch) -> list[str]:
        """What it should know of each whole text."""

    def features(self, word: str, setting: str) -> bytes:
        """The word's features, one to a line."""


class TextEncoder:
    def __init__(self, embed: Model, weights: WindowWeights, describer: Describer) -> None:
        self._embed = embed
        self._width = embed.get_dim("nO")
        self._weights = weights
        self._describer = describer
        self._vectors_by_setting: dict[str, caching.Memo[str, bytes]] = {}
        self._lock = threading.Lock()
        self._kept: OrderedDict[tuple[str, ...], ndarray] = OrderedDict()
        self._kept_word_count = 0

    def _vector(self, setting: str, word: str) -> bytes:
        return word_vector(self._embed, self._describer.features(word, setting)).tobytes()

    def _encoded(self, words: Sequence[str], setting: str) -> ndarray:
        if setting not in self._vectors_by_setting:
            # English has few forms, which would be slow to fill the usual cache, and each is quick to embed again.
            limit = caching.LIMIT_OF_LARGE if setting == "en" else None
            self._vectors_by_setting[setting] = caching.Memo(partial(self._vector, setting), limit)
        embedded = bytearray().join(map(self._vectors_by_setting[setting].__getitem__, words))
        vectors = numpy.ndarray((len(words), self._width), "float32", embedded)
        encode_texts(vectors, numpy.array([len(words)]), *self._weights)
        return vectors

    def encode_and_keep(self, words: Sequence[str], setting: str) -> ndarray:
        """A row for each word of a text. The latest texts are kept until `take` asks for them."""
        vectors = self._encoded(words, setting)
        with self._lock:
            if self._kept.setdefault((setting, *words), vectors) is vectors:
                self._kept_word_count += len(words)
            while self._kept_word_count > caching.LIMIT:
                _, oldest = self._kept.popitem(last=False)
                self._kept_word_count -= len(oldest)
        return vectors

    def take(self, words: Sequence[str], setting: str) -> ndarray:
        """A row for each word of a text, whether or not it was kept."""
        with self._lock:
            kept = self._kept.pop((setting, *words), None)
            if kept is not None:
                self._kept_word_count -= len(kept)
                return kept
        return self._encoded(words, setting)

    def __reduce__(self) -> tuple[Any, ...]:
        return TextEncoder, (self._embed, self._weights, self._describer)


_IN_USE: WeakValueDictionary[tuple, TextEncoder] = WeakValueDictionary()


def shared_text_encoder(embed: Model, encoder: Model, describer: Describer) -> TextEncoder:
    """The one for these layers' weights as they are now. Training the layers later does not change it."""
    table: Any = embed.get_param(TABLE)
    weights = weights_of(encoder)
    digest = hashlib.sha256(embed.attrs["features"].encode())
    for array in (table, *weights):
        digest.update(array.data)
    key = (digest.digest(), embed.attrs["step"], describer)
    own_embed = FeatureEmbed(embed.attrs["features"], table, embed.attrs["step"])
    return _IN_USE.setdefault(key, TextEncoder(own_embed, weights, describer))
