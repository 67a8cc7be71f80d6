"""Each word's vector in context, from weights that no longer change.

A tokeniser and the tagger that it taught have the same weights. They get the same `TextEncoder`, so a word is
embedded once and a text is encoded once.
"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Sequence
from itertools import accumulate, chain, groupby, pairwise
from operator import itemgetter
from typing import Any, Protocol
from weakref import WeakValueDictionary

import numpy
from numpy import ndarray
from thinc.api import Model

from . import caching
from .batch import Batch
from .feature_embed import TABLE, FeatureEmbed, word_vectors
from .window_encoder import WindowWeights, encode_texts, weights_of


class Describer(Protocol):
    """Says what the network is told about a word. Equal describers say the same."""

    def settings(self, batch: Batch) -> list[str]:
        """What it should know of each whole text."""

    def features(self, words: Sequence[str], setting: str) -> list[bytes]:
        """Each word's features, one to a line."""


def described(describer: Describer, words_and_settings: Sequence[tuple[str, str]]) -> list[bytes]:
    """Their features, as training asks for them."""
    features = []
    for setting, pairs in groupby(words_and_settings, itemgetter(1)):
        features += describer.features([word for word, _ in pairs], setting)
    return features


class TextEncoder:
    def __init__(self, embed: Model, weights: WindowWeights, describer: Describer) -> None:
        self._embed = embed
        self._width = embed.get_dim("nO")
        self._weights = weights
        self._describer = describer
        self._vectors_by_setting: dict[str, caching.ArrayCache] = {}
        self._lock = threading.Lock()
        self._kept: OrderedDict[tuple[str, ...], ndarray] = OrderedDict()
        self._kept_word_count = 0

    def _embedded(self, words: list[str], setting: str) -> ndarray:
        if setting not in self._vectors_by_setting:
            # English has few forms, which would be slow to fill the usual cache, and each is quick to embed again.
            limit = caching.LIMIT_OF_LARGE if setting == "en" else None
            self._vectors_by_setting[setting] = caching.ArrayCache("float32", self._width, limit)

        def vectors(new: ndarray) -> ndarray:
            return word_vectors(self._embed, self._describer.features([words[n] for n in new.tolist()], setting))

        keys = numpy.fromiter(map(hash, words), "int64", len(words))
        return self._vectors_by_setting[setting](keys, vectors)

    def _encoded(self, texts: Sequence[list[str]], setting: str) -> list[ndarray]:
        vectors = self._embedded(list(chain.from_iterable(texts)), setting)
        lengths = list(map(len, texts))
        encode_texts(vectors, numpy.array(lengths, "int64"), *self._weights)
        # Copies, or one text that is never taken would keep the whole batch's array in memory.
        return [vectors[start:end].copy() for start, end in pairwise(accumulate(lengths, initial=0))]

    def encode_and_keep(self, texts: Sequence[list[str]], setting: str) -> list[ndarray]:
        """For each text, a row for each word. The latest texts are kept until `take` asks for them."""
        encoded = self._encoded(texts, setting)
        with self._lock:
            for words, vectors in zip(texts, encoded, strict=True):
                if words and self._kept.setdefault((setting, *words), vectors) is vectors:
                    self._kept_word_count += len(words)
            while self._kept_word_count > caching.LIMIT:
                _, oldest = self._kept.popitem(last=False)
                self._kept_word_count -= len(oldest)
        return encoded

    def take(self, texts: Sequence[list[str]], setting: str) -> list[ndarray]:
        """For each text, a row for each word, whether or not it was kept."""
        with self._lock:
            kept = [self._kept.pop((setting, *words), None) for words in texts]
            self._kept_word_count -= sum([len(vectors) for vectors in kept if vectors is not None])
        missing = [words for words, vectors in zip(texts, kept, strict=True) if vectors is None]
        encoded = iter(self._encoded(missing, setting) if missing else ())
        return [next(encoded) if vectors is None else vectors for vectors in kept]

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
