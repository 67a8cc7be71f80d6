import unicodedata

import pytest
from conftest import blank

from alsel_spacy import from_buckwalter


def tags(text, **settings):
    nlp = blank()
    nlp.add_pipe("alsel_rule_tagger", config=settings)
    return [token.tag_ for token in nlp(text)]


def test_table_4_16_of_the_thesis():
    verse = from_buckwalter("*alika AlokitaAbu laA rayoba fiyhi hudFY l~ilomut~aqiyna")
    assert tags(verse, ambiguous=False) == ["DEMO", "NN", "PART", "NN", "PREP+PRO", "NN", "PREP+NN"]


@pytest.mark.parametrize(
    ("word", "tag"),
    [
        ("وَبِكُتُبِهِمْ", "CONJ+PREP+NN+PRO"),
        ("وَلِيَكْتُبَهُمْ", "CONJ+COMP+VV+PRO"),
        ("مِمَّا", "PREP+RELPRO"),
        ("أَفَتُؤْمِنُونَ", "QPART+CONJ+VV"),
        ("سَيَكْتُبُ", "VV"),
        ("نِعْمَ", "EXVV"),
        ("كَادَ", "AUX"),
        ("ذُو", "DHUW"),
        ("ثَلَاثَةُ", "NUM"),
        ("بَعْضُهُمْ", "DET+PRO"),
        ("شَهَادَتُهُمْ", "NN+PRO"),
        ("مَدْرَسَةٌ", "NN"),
    ],
)
def test_composite_tags(word, tag):
    assert tags(word, ambiguous=False) == [tag]


def test_a_shape_that_fits_noun_and_verb_keeps_both():
    (tag,) = tags("أَعْلَمُ")  # "I know" or "more knowing"
    assert set(tag.split("-")) == {"NN", "VV"}


def test_the_order_of_shadda_and_vowel_does_not_matter():
    shadda_first = from_buckwalter("Eal~amahum")
    assert tags(shadda_first) == tags(unicodedata.normalize("NFC", shadda_first)) == ["VV+PRO"]


def test_what_is_not_an_arabic_word():
    assert tags("ضظغ 12 ، spaCy") == ["UN", "NUM", "PU", "UN"]


def test_exceptions_come_from_the_config():
    assert tags("قَطُّ", exceptions={"قَطُّ": "PART"}) == ["PART"]
