"""The tagger's default model: a word network over a Doc's written words, in the shape of a spaCy `tok2vec`."""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from operator import itemgetter

import numpy
from numpy import ndarray
from spacy.tokens import Doc
from thinc.api import Model

from ..ml.batch import DocBatch
from ..ml.feature_embed import TABLE, FeatureRows, feature_index
from ..ml.text_encoder import Describer, shared_text_encoder
from ..ml.window_encoder import Texts
from ..ml.word_network import WordNetwork
from ..morphology.written_words import WrittenWords
from ..util.errors import InputError

NAME = "word_encoder"


def WordEncoder(width: int, depth: int, describer: Describer) -> Model[list[Doc], list[ndarray]]:
    """Each token gets its written word's vector. The layers come from `use_network`, as their features are learned."""
    return Model(NAME, _forward, init=_init, dims={"nO": width}, attrs={"depth": depth, "describer": describer})


def use_network(model: Model, network: WordNetwork) -> None:
    model.layers[:] = [network.embed, network.encoder]
    model.set_dim("nO", network.width, force=True)
    model.attrs["depth"] = len(network.encoder.layers)
    model.attrs["text_encoder"] = None


def _init(model: Model, X: object = None, Y: object = None) -> None:
    if not model.layers:
        raise InputError("alsel.WordEncoder.v1 works only as the tok2vec of alsel.Tagger.v1, in one of our taggers")


def _texts(model: Model, words: WrittenWords) -> list[tuple[list[str], str]]:
    """The words and the setting of each text that has words."""
    settings = model.attrs["describer"].settings(words.batch)
    texts = words.texts(slice(None))
    stretches = zip(pairwise(words.starts.tolist()), settings, strict=True)
    return [(texts[start:end], setting) for (start, end), setting in stretches if start < end]


def _from_layers(model: Model, words: WrittenWords, is_train: bool) -> tuple[ndarray, Callable]:
    embed, encoder = model.layers
    texts = _texts(model, words)
    features = []
    for text, setting in texts:
        features += model.attrs["describer"].features(text, setting)
    embedded, backprop_embed = embed(FeatureRows(*feature_index(embed).rows(features)), is_train)
    lengths = numpy.array([len(text) for text, _ in texts], "int32")
    encoded, backprop_encoder = encoder(Texts(embedded, lengths), is_train)
    return encoded, lambda d_encoded: backprop_embed(backprop_encoder(d_encoded))


def encoded_words(model: Model, words: WrittenWords) -> ndarray:
    """A vector for each of one or more words."""
    embed, encoder = model.layers
    if embed.has_grad(TABLE):  # so its weights may change at any time, and nothing can be cached
        return _from_layers(model, words, is_train=False)[0]
    if model.attrs["text_encoder"] is None:
        model.attrs["text_encoder"] = shared_text_encoder(embed, encoder, model.attrs["describer"])
    encoded = []
    for setting, texts in groupby(_texts(model, words), itemgetter(1)):
        encoded += model.attrs["text_encoder"].take([text for text, _ in texts], setting)
    return numpy.concatenate(encoded)


def _forward(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[list[ndarray], Callable]:
    batch = DocBatch(docs, "ORTH", "SPACY")
    words = WrittenWords(batch)
    by_token = numpy.zeros((len(batch), model.get_dim("nO")), "float32")
    by_doc = [by_token[start:end] for start, end in pairwise(batch.starts.tolist())]
    if not len(words):
        return by_doc, lambda d_by_doc: []
    visible = numpy.flatnonzero(words.of_token >= 0)
    if not is_train:
        by_token[visible] = encoded_words(model, words)[words.of_token[visible]]
        return by_doc, lambda d_by_doc: []
    encoded, backprop_layers = _from_layers(model, words, is_train)
    by_token[visible] = encoded[words.of_token[visible]]

    def backprop(d_by_doc: list[ndarray]) -> list:
        d_encoded = numpy.zeros_like(encoded)
        numpy.add.at(d_encoded, words.of_token[visible], numpy.concatenate(d_by_doc)[visible])
        backprop_layers(d_encoded)
        return []

    return by_doc, backprop
