"""A glossary's term is found behind a prefix that the tokeniser left on an unknown word."""

import pytest
import spacy
from conftest import write

import alsel_spacy

GLOSSARY = "كوفيد-19,COVID-19\nميرس,MERS\nزير,jar\nريان,Ryan\nبريان,Brian\n"


@pytest.fixture(scope="module")
def nlp(folder, tmp_path_factory):
    nlp = spacy.load(folder)
    alsel_spacy.use_glossary(nlp, write(tmp_path_factory.mktemp("prefixes") / "glossary.csv", GLOSSARY))
    return nlp


@pytest.mark.parametrize("prefix", ["", "ب", "ل", "وب", "ف", "بال", "لل"])
def test_a_term_is_found_behind_a_prefix(nlp, prefix):
    doc = nlp(f"أصيب {prefix}كوفيد-19 أمس")
    (term,) = doc.spans["terms"]
    assert term.text.endswith("كوفيد-19")
    assert term._.translation == "COVID-19"


def test_a_word_is_found_behind_a_prefix(nlp):
    assert nlp("أصيب بميرس")[-1]._.translation == "MERS"


def test_the_first_letter_of_a_known_word_is_no_prefix(nlp):
    assert "jar" not in [token._.translation for token in nlp("جاء وزير")]


def test_the_whole_word_wins_if_the_glossary_has_it(nlp):
    assert nlp("جاء بريان")[-1]._.translation == "Brian"


def test_the_rest_of_the_term_must_still_match(nlp):
    doc = nlp("أصيب بكوفيد-20")
    assert not list(doc.spans["terms"])
