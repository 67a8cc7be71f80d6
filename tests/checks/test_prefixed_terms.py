"""`check` sees a term behind a prefix that the tokeniser left on it, in the source or in the translation."""

import pytest
import spacy
from conftest import PAIRS, write

import alsel_spacy

PREFIXED = ["بكوفيد-19", "لكوفيد-19", "وبكوفيد-19"]


def departures(nlp, source, target):
    found = [departure for _, departure in alsel_spacy.check(nlp, [(source, target)], only=["glossary", "forbidden"])]
    return [(departure.reason, departure.expected) for departure in found]


@pytest.fixture(scope="module")
def from_arabic(folder, tmp_path_factory):
    nlp = spacy.load(folder)
    alsel_spacy.use_glossary(nlp, write(tmp_path_factory.mktemp("checks") / "g.csv", "كوفيد-19,COVID-19\n"))
    return nlp


@pytest.fixture(scope="module")
def into_arabic(tmp_path_factory):
    glossary = write(tmp_path_factory.mktemp("checks") / "g.csv", "COVID-19,كوفيد-19\nCOVID-19,ميرس,forbid\n")
    pairs = [(english, arabic) for arabic, english in PAIRS]
    return alsel_spacy.learn(pairs, source_lang="en", target_lang="ar", glossary=glossary)


@pytest.mark.parametrize("term", PREFIXED)
def test_in_the_source(from_arabic, term):
    assert departures(from_arabic, f"أصيب {term}", "He caught COVID-19") == []
    assert departures(from_arabic, f"أصيب {term}", "He caught a cold") == [("glossary", "COVID-19")]


@pytest.mark.parametrize("term", PREFIXED)
def test_in_the_translation(into_arabic, term):
    assert departures(into_arabic, "He caught COVID-19", f"أصيب {term}") == []


def test_another_term_behind_a_prefix_still_departs(into_arabic):
    assert departures(into_arabic, "He caught COVID-19", "أصيب بكوفيد-20") == [("glossary", "كوفيد-19")]
    assert ("forbidden", "") in departures(into_arabic, "He caught COVID-19", "أصيب بميرس")
