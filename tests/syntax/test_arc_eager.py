"""The kernels parse as spaCy's own loop does."""

import random

import numpy
import pytest
import spacy
from conftest import PAIRS
from spacy.pipeline import DependencyParser
from spacy.tokens import Doc
from spacy.training import Example

from alsel_spacy.syntax.greedy_parsing import Arcs


def trees(docs):
    return [[(token.head.i, token.dep_, token.is_sent_start) for token in doc] for doc in docs]


def assert_parses_as_spacy(parser, docs):
    copies = [doc.copy() for doc in docs]
    predictions = parser.predict(docs)
    parser.set_annotations(docs, predictions)
    DependencyParser.set_annotations(parser, copies, DependencyParser.predict(parser, copies))
    assert trees(docs) == trees(copies)
    return predictions


def untrained_parser(**model):
    """Random weights make moves that a trained parser seldom does. The example has crossing arcs."""
    nlp = spacy.blank("xx")
    parser = nlp.add_pipe("alsel_parser", config={"min_action_freq": 1, "model": model})
    gold = {"heads": [2, 3, 2, 2, 4, 4], "deps": ["a", "b", "ROOT", "c", "ROOT", "a"]}
    nlp.initialize(lambda: [Example.from_dict(nlp.make_doc("a b c d e f"), gold)])
    chance = numpy.random.default_rng(0)
    for layer in parser.model.walk():
        for name in filter(layer.has_param, layer.param_names):
            layer.set_param(name, chance.normal(size=layer.get_param(name).shape).astype("float32"))
    return parser


def random_docs(vocab):
    chance = random.Random(0)
    docs = []
    for length in list(range(25)) * 4:
        starts = chance.choices([None, False, True], [4, 4, 1], k=length)
        docs.append(Doc(vocab, chance.choices("abcdefghij", k=length), sent_starts=starts))
    return docs


def test_the_shipped_parser(analyser):
    texts = [source for source, _ in PAIRS]
    docs = list(analyser.pipe(texts, disable=["parser", "sentencizer"]))
    assert isinstance(assert_parses_as_spacy(analyser.get_pipe("parser"), docs), Arcs)


@pytest.mark.parametrize("pieces", [1, 2, 3])
def test_random_weights(pieces):
    parser = untrained_parser(maxout_pieces=pieces, hidden_width=20)
    assert isinstance(assert_parses_as_spacy(parser, random_docs(parser.vocab)), Arcs)


def test_a_label_that_was_added_is_not_used():
    parser = untrained_parser()
    parser.add_label("new")
    assert_parses_as_spacy(parser, random_docs(parser.vocab))


@pytest.mark.parametrize("model", [{"extra_state_tokens": True}, {"use_upper": False}])
def test_another_shape_is_left_to_spacy(model):
    parser = untrained_parser(**model)
    assert not isinstance(parser.predict(random_docs(parser.vocab)), Arcs)
