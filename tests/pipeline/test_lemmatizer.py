"""The lemmatizer honours what an earlier component or the user has set."""

import pytest

import alsel_spacy


@pytest.mark.parametrize(("overwrite", "lemma", "root"), [(False, "سفر", ""), (True, "كتاب", "كتب")])
def test_a_given_lemma_stays_unless_it_overwrites(overwrite, lemma, root):
    nlp = alsel_spacy.load(exclude=["parser"], config={"components.lemmatizer.overwrite": overwrite})
    nlp.add_pipe("attribute_ruler", before="lemmatizer").add([[{"ORTH": "الكتاب"}]], {"LEMMA": "سفر"})
    doc = nlp("قرأ الأولاد الكتاب")
    assert (doc[2].lemma_, doc[2]._.root) == (lemma, root)
    assert doc[1].lemma_ == "ولد"


def test_it_follows_a_corrected_part_of_speech_and_replaces_its_own_lemma():
    nlp = alsel_spacy.load(exclude=["parser"])
    doc = nlp("يزيد السعر")
    for pos, lemma in ("PROPN", "يزيد"), ("VERB", "زاد"):
        doc[0].pos_ = pos
        assert nlp.get_pipe("lemmatizer")(doc)[0].lemma_ == lemma
