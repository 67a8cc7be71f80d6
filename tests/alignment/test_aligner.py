"""The word aligner on corpora that give it little or nothing to learn from."""

import numpy
import pytest
from conftest import PAIRS

from alsel_spacy import InputError
from alsel_spacy.alignment.aligner import Aligner
from alsel_spacy.alignment.hints import Hints
from alsel_spacy.alignment.links import sentence_links
from alsel_spacy.bitext.analysis import Analyser, encode_pairs
from alsel_spacy.util.workers import Workers

LANGUAGES = ("ar", "en")
LETTER = ("كتب الطبيب الرسالة", "The doctor wrote the letter")
LETTER_LINKS = {("كتب", "wrote"), ("الطبيب", "doctor"), ("الرسالة", "letter")}


@pytest.fixture
def encode(analyser, english):
    analysers = [Analyser.of(nlp).without_syntax() for nlp in (analyser, english)]
    return lambda pairs: encode_pairs(analysers, pairs, Workers())


def linked_words(training_sides, sides, pairs):
    """The words that are linked in each of `pairs`, which `sides` encode."""
    hints = Hints.learn(LANGUAGES, training_sides[1].types, use_glosses=True)
    aligner = Aligner.train(training_sides, hints, Workers())
    posteriors = aligner.align(sides, hints, Workers())
    links = sentence_links(sides, posteriors, aligner.support(sides, hints, posteriors), LANGUAGES)
    found = []
    for (source, target), own in zip(pairs, links, strict=True):
        found.append({(source[a:b], target[c:d]) for a, b, c, d in own})
    return found


@pytest.mark.parametrize(
    "pairs",
    [
        [],
        [("", "")],
        [("باب", ""), ("بيت", "")],
        [("", "door"), ("", "house")],
        [("باب", ""), ("", "door")],
        [("باب", "\u200f")],
    ],
)
def test_a_corpus_with_no_whole_pair_is_refused(encode, pairs):
    sides = encode(pairs)
    with pytest.raises(InputError, match="no pair with words on both sides"):
        linked_words(sides, sides, pairs)


def test_a_single_pair_is_aligned(encode):
    sides = encode([LETTER])
    assert linked_words(sides, sides, [LETTER])[0] >= LETTER_LINKS


def test_a_single_very_long_pair_is_aligned(encode):
    pairs = [(f"{LETTER[0]} " * 400, f"{LETTER[1]} " * 400)]
    sides = encode(pairs)
    hints = Hints.learn(LANGUAGES, sides[1].types, use_glosses=True)
    links = Aligner.train(sides, hints, Workers()).align(sides, hints, Workers())
    assert len(links.posterior) > 0
    assert numpy.all((links.posterior > 0) & (links.posterior < 1.001))


def test_pairs_with_an_empty_side_have_no_links(encode):
    pairs = [("باب", ""), LETTER, ("", "door")]
    sides = encode(pairs)
    first, middle, last = linked_words(sides, sides, pairs)
    assert first == last == set()
    assert middle >= LETTER_LINKS


def test_part_of_a_corpus_may_keep_the_whole_vocabulary(encode):
    whole = encode([LETTER, *PAIRS])
    part = [side.select([numpy.arange(side.starts[1])]) for side in whole]
    assert linked_words(part, part, [LETTER])[0] >= LETTER_LINKS
