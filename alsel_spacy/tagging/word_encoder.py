"""The tagger's default model: a word network over a Doc's written words, in the shape of a spaCy `tok2vec`."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Protocol

import numpy
from numpy import ndarray
from spacy.tokens import Doc
from thinc.api import Model

from ..ml.batch import Batch
from ..ml.caching import ArrayCache, mixed
from ..ml.feature_embed import TABLE, FeatureRows, feature_index, word_vector
from ..ml.window_encoder import Texts
from ..ml.word_network import WordNetwork
from ..morphology.features import features_for
from ..morphology.written_words import WrittenWords
from ..util.errors import InputError

NAME = "word_encoder"


class Describer(Protocol):
    """Says what the network is told about a word."""

    def setting(self, doc: Doc) -> str:
        """What it should know of the whole Doc."""

    def features(self, word: str, setting: str) -> bytes:
        """The word's features, one to a line."""


class LanguageDescriber:
    def setting(self, doc: Doc) -> str:
        return doc.lang_

    def features(self, word: str, setting: str) -> bytes:
        return features_for(setting)(word)


def WordEncoder(width: int, depth: int, describer: Describer) -> Model[list[Doc], list[ndarray]]:
    """Each token gets its written word's vector. The layers come from `use_network`, as their features are learned."""
    return Model(NAME, _forward, init=_init, dims={"nO": width}, attrs={"depth": depth, "describer": describer})


def use_network(model: Model, network: WordNetwork) -> None:
    model.layers[:] = [network.embed, network.encoder]
    model.set_dim("nO", network.width, force=True)
    model.attrs["depth"] = len(network.encoder.layers)
    model.attrs["vectors"] = ArrayCache("float32", network.width)


def _init(model: Model, X: object = None, Y: object = None) -> None:
    if not model.layers:
        raise InputError("alsel.WordEncoder.v1 works only as the tok2vec of alsel.Tagger.v1, in one of our taggers")


def _embedded(model: Model, words: WrittenWords, is_train: bool) -> tuple[ndarray, Callable | None]:
    embed = model.layers[0]
    describer = model.attrs["describer"]
    settings = [describer.setting(doc) for doc in words.batch.docs]
    doc_of_word = numpy.arange(len(settings)).repeat(numpy.diff(words.starts))

    def features(wanted: ndarray) -> list[bytes]:
        pairs = zip(words.texts(wanted), doc_of_word[wanted].tolist(), strict=True)
        return [describer.features(text, settings[doc]) for text, doc in pairs]

    if is_train or embed.has_grad(TABLE):  # so its weights may change at any time, and nothing can be cached
        rows = [feature_index(embed).rows(word) for word in features(numpy.arange(len(words)))]
        return embed(FeatureRows.of(rows), is_train)
    setting_keys = numpy.array([hash(setting) for setting in settings])
    keys = mixed(words.keys, setting_keys[doc_of_word])
    return model.attrs["vectors"](keys, lambda new: [word_vector(embed, word) for word in features(new)]), None


def _forward(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[list[ndarray], Callable]:
    batch = Batch(docs, "ORTH", "SPACY")
    words = WrittenWords(batch)
    by_token = numpy.zeros((len(batch), model.get_dim("nO")), "float32")
    by_doc = [by_token[start:end] for start, end in pairwise(batch.starts.tolist())]
    if not len(words):
        return by_doc, lambda d_by_doc: []
    lengths = numpy.diff(words.starts).astype("int32")
    embedded, backprop_embed = _embedded(model, words, is_train)
    encoded, backprop_encoder = model.layers[1](Texts(embedded, lengths[lengths > 0]), is_train)
    visible = numpy.flatnonzero(words.of_token >= 0)
    by_token[visible] = encoded[words.of_token[visible]]

    def backprop(d_by_doc: list[ndarray]) -> list:
        d_encoded = numpy.zeros_like(encoded)
        numpy.add.at(d_encoded, words.of_token[visible], numpy.concatenate(d_by_doc)[visible])
        d_embedded = backprop_encoder(d_encoded)
        if backprop_embed:
            backprop_embed(d_embedded)
        return []

    return by_doc, backprop
