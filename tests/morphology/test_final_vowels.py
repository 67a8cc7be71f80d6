"""The kernels of the model of endings, and the diacritizer's caches."""

import numpy
import spacy
from conftest import PAIRS

from alsel_spacy.ml.caching import mixed
from alsel_spacy.morphology.final_vowels import ENDINGS, Traits, best_endings, feature_rows

ROW_COUNT = 2**18


def test_a_features_row_is_the_hash_of_its_traits():
    """The sixth feature joins a token's word to the next one's first sound, and the seventh to the last one's role."""
    traits = numpy.random.default_rng(0).integers(1, 2**32, (5, len(Traits._fields)), "uint32")
    own = Traits(*traits.T)
    rows = feature_rows(traits, numpy.array([0, 0, 0, 1, 1]))
    following = numpy.roll(own.starts_with_wasl, -1) * [1, 1, 0, 1, 0]
    previous = numpy.roll(own.role, 1) * [0, 1, 1, 0, 1]
    for feature, neighbour in ((5, following), (6, previous)):
        expected = mixed(own.word, neighbour, own.nothing, numpy.full(5, feature)) % ROW_COUNT
        assert rows[:, feature].tolist() == expected.tolist()


def test_the_best_ending_is_the_possible_one_of_most_weight():
    chance = numpy.random.default_rng(0)
    weights = chance.integers(-127, 128, (50, len(ENDINGS)), "int8")
    rows = chance.integers(0, 50, (200, 38), "int32")
    possible = chance.random((200, len(ENDINGS))) < 0.5
    expected = numpy.where(possible, weights[rows].sum(axis=1), -numpy.inf).argmax(axis=1)
    assert best_endings(weights, rows, possible).tolist() == expected.tolist()


def test_vowels_do_not_depend_on_the_texts_that_came_before(analyser):
    texts = [source for source, _ in PAIRS] + ["مررت به وبكتابه، وهذا كتابه.", "من البيت ومن بيته", "هم الطلاب وهم هنا"]
    docs = list(analyser.pipe(texts))
    together = [[token._.vowelled for token in doc] for doc in docs]
    diacritizer = spacy.blank("ar").create_pipe("alsel_diacritizer")
    state = analyser.get_pipe("diacritizer").state()
    diacritizer.restore(state)
    backwards = [[token._.vowelled for token in diacritizer(doc)] for doc in reversed(docs)]
    assert backwards[::-1] == together
