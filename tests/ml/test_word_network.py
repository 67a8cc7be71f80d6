import pickle

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alsel_spacy.ml.feature_embed import FeatureRows, word_vectors
from alsel_spacy.ml.text_encoder import shared_text_encoder
from alsel_spacy.ml.window_encoder import Texts, weights_of
from alsel_spacy.ml.word_network import WordNetwork, best_allowed, best_allowed_labels, ensemble
from alsel_spacy.morphology.features import LanguageDescriber, plain_features

WORDS = ["a", "b", "c", "a"]


def network(seed, width=4):
    chance = numpy.random.default_rng(seed)
    hidden = [(chance.normal(size=(3 * width, width)), chance.normal(size=width)) for _ in range(2)]
    state = {
        "features": "word a\nword b\nword c",
        "embeddings": chance.normal(size=(3, width)).astype("float32"),
        "step": 1.0,
        "layers": [*hidden, (chance.normal(size=(width, 2)), chance.normal(size=2))],
        "heads": {"": ["x", "y"]},
    }
    return WordNetwork.from_state(state)


def embedded(network):
    return Texts(word_vectors(network.embed, list(map(plain_features, WORDS))), None)


def text_encoder(network):
    return shared_text_encoder(network.embed, network.encoder, LanguageDescriber())


@pytest.mark.parametrize("count", [1, 2, 3])
def test_an_ensemble_is_run_member_by_member_and_sums_their_scores(count):
    members = [network(seed) for seed in range(count)]
    joined = ensemble(members)
    assert len(weights_of(joined.encoder).matrices) == count
    expected = sum(member.scores(embedded(member)) for member in members)
    numpy.testing.assert_allclose(joined.scores(embedded(joined)), expected, rtol=1e-4)


@given(st.integers(0, 100))
def test_the_best_allowed_label_is_that_of_all_the_scores(seed):
    chance = numpy.random.default_rng(seed)
    vectors, weights = chance.integers(-9, 9, size=(2, 6, 20)).astype("float32")
    bias = chance.integers(-9, 9, size=6).astype("float32")
    allowed = chance.random((6, 6)) < 0.3
    best = numpy.zeros(6, "int64")
    best_allowed_labels(vectors, weights, bias, allowed, best)
    scores = vectors @ weights.T + bias
    is_open = allowed | ~allowed.any(axis=1, keepdims=True)
    expected = numpy.where(is_open, scores, -numpy.inf).argmax(axis=1).tolist()
    assert best.tolist() == expected
    assert best_allowed(scores / 100, allowed).tolist() == expected


@given(st.lists(st.lists(st.sampled_from(["word a", "word b", "word c", "unknown", ""]), min_size=1), max_size=6))
def test_a_words_vector_is_the_sum_of_its_distinct_known_features(words):
    embed = network(0).embed
    table = dict(zip(["word a", "word b", "word c"], embed.get_param("E"), strict=True))
    expected = [sum((table.get(name, 0) for name in set(names)), numpy.zeros(4)) for names in words]
    vectors = word_vectors(embed, ["\n".join(names).encode() for names in words])
    numpy.testing.assert_allclose(vectors, numpy.reshape(expected, (-1, 4)), atol=1e-5)


def test_equal_networks_encode_a_text_once():
    (kept,) = (first := text_encoder(network(0))).encode_and_keep([WORDS], "xx")
    assert text_encoder(network(1)) is not first
    assert text_encoder(network(0)).take([WORDS], "xx")[0] is kept
    expected, _ = network(0).encoder.begin_update(embedded(network(0)))
    for vectors in (kept, first.take([WORDS], "xx")[0], pickle.loads(pickle.dumps(first)).take([WORDS], "xx")[0]):
        numpy.testing.assert_allclose(vectors, expected, rtol=1e-4)


def test_only_the_latest_texts_are_kept(monkeypatch):
    monkeypatch.setattr("alsel_spacy.ml.caching.LIMIT", 5)
    encoder = text_encoder(network(2))
    (older,) = encoder.encode_and_keep([WORDS], "xx")
    (newer,) = encoder.encode_and_keep([WORDS[1:]], "xx")
    assert encoder.take([WORDS], "xx")[0] is not older
    assert encoder.take([WORDS[1:]], "xx")[0] is newer


def test_training_a_network_leaves_its_text_encoder_as_it_was():
    trained = network(3)
    encoder = text_encoder(trained)
    expected = trained.encoder.predict(embedded(trained))
    trained.embed.begin_update(FeatureRows.of([]))
    trained.embed.get_param("E")[:] = 0
    trained.encoder.layers[0].layers[-1].get_param("W")[:] = 0
    numpy.testing.assert_array_equal(encoder.take([WORDS], "xx")[0], expected)
