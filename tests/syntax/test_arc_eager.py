"""The kernels parse as spaCy's own loop does."""

import random

import numpy
import pytest
import spacy
from conftest import PAIRS
from spacy.pipeline import DependencyParser
from spacy.tokens import Doc
from spacy.training import Example

from alsel_spacy.syntax.greedy_parsing import has_usual_shape
from alsel_spacy.syntax.tok2vec import attributes_of, token_vectors


def trees(docs):
    return [[(token.head.i, token.dep_, token.is_sent_start) for token in doc] for doc in docs]


def assert_parses_as_spacy(parser, docs):
    """Ours also joins a word that is left unattached inside a sentence, so the Docs have no boundaries set."""
    copies = [doc.copy() for doc in docs]
    assert trees(parser.pipe(docs)) == trees(DependencyParser.pipe(parser, copies))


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
    return [Doc(vocab, chance.choices("abcdefghij", k=length)) for length in list(range(25)) * 4]


def test_the_shipped_parser(analyser):
    texts = [source for source, _ in PAIRS]
    docs = list(analyser.pipe(texts, disable=["parser", "sentencizer"]))
    assert has_usual_shape(analyser.get_pipe("parser"))
    assert_parses_as_spacy(analyser.get_pipe("parser"), docs)


@pytest.mark.parametrize("pieces", [1, 2, 3])
def test_random_weights(pieces):
    parser = untrained_parser(maxout_pieces=pieces, hidden_width=20)
    assert has_usual_shape(parser)
    assert_parses_as_spacy(parser, random_docs(parser.vocab))


def test_random_weights_within_given_boundaries(monkeypatch):
    parser = untrained_parser()
    chance = random.Random(0)
    docs = []
    for length in list(range(25)) * 4:
        starts = chance.choices([None, False, True], [4, 4, 1], k=length)
        docs.append(Doc(parser.vocab, chance.choices("abcdefghi\n", k=length), sent_starts=starts))
    copies = [doc.copy() for doc in docs]
    by_kernels = trees(parser.pipe(docs))
    monkeypatch.setattr("alsel_spacy.pipeline.parser.has_usual_shape", lambda parser: False)
    assert by_kernels == trees(parser.pipe(copies))


@pytest.mark.parametrize("layers", [{"depth": 1}, {"maxout_pieces": 2, "width": 20}, {"subword_features": False}])
def test_token_vectors_are_thincs(layers):
    parser = untrained_parser(tok2vec=layers)
    tok2vec = parser.model.get_ref("tok2vec")
    docs = random_docs(parser.vocab)
    tokens = numpy.concatenate([doc.to_array(attributes_of(tok2vec)).reshape(len(doc), -1) for doc in docs if doc])
    vectors = token_vectors(tok2vec, tokens, numpy.cumsum([0, *map(len, docs)]))
    numpy.testing.assert_allclose(vectors, tok2vec.predict(docs), atol=0.01)


def test_the_kernels_parse_with_any_other_tok2vec():
    parser = untrained_parser(tok2vec={"window_size": 2})
    assert has_usual_shape(parser)
    assert_parses_as_spacy(parser, random_docs(parser.vocab))


def test_a_label_that_was_added_is_not_used():
    parser = untrained_parser()
    parser.add_label("new")
    assert_parses_as_spacy(parser, random_docs(parser.vocab))


@pytest.mark.parametrize("model", [{"extra_state_tokens": True}, {"use_upper": False}])
def test_another_shape_is_left_to_spacy(model):
    parser = untrained_parser(**model)
    assert not has_usual_shape(parser)
    assert_parses_as_spacy(parser, random_docs(parser.vocab))
