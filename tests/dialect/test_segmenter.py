"""What the network that learned from the rewritten treebanks adds to a dialect's pipeline."""

import pytest
import spacy
from conftest import write

import alsel_spacy


@pytest.fixture(scope="module")
def levantine():
    return alsel_spacy.load_dialect("levantine", parser=True)


def tagged(doc):
    return " ".join(f"{token.text}/{token.pos_}" for token in doc)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("أنا بحلم كل ليلة", "أنا/PRON ب/PART حلم/VERB كل/DET ليلة/NOUN"),
        ("شفتك بحلم غريب", "شفت/VERB ك/PRON ب/ADP حلم/NOUN غريب/ADJ"),
        ("لازم تطلع من البيت", "لازم/ADJ تطلع/VERB من/ADP البيت/NOUN"),
    ],
)
def test_context_decides_how_a_word_is_read(levantine, text, expected):
    assert tagged(levantine(text)) == expected


def test_a_revised_word_has_its_standard_form_and_lemma(levantine):
    doc = levantine("أنا بكسر الباب")
    assert [(token._.msa, token.lemma_) for token in doc[1:3]] == [("", "ب"), ("أكسر", "كسر")]


def test_the_parser_knows_the_dialects_constructions(levantine):
    doc = levantine("بدنا نشرب هالقهوة")
    heads = {token.text: token.head.text for token in doc}
    assert heads == {"بد": "بد", "نا": "بد", "نشرب": "بد", "ه": "القهوة", "القهوة": "نشرب"}
    assert [token.text for token in doc if token.dep_ == "nsubj"] == ["نا"]


@pytest.mark.parametrize("text", ["", " \n", "\u200f", "ب" * 300, "بكتب  ـ\n\nwi-fi ﻷ 😀"])
def test_odd_text_is_kept_and_parsed(levantine, text):
    doc = levantine(text)
    assert doc.text == text
    assert all(token.pos_ and token.dep_ for token in doc)


def test_a_saved_pipeline_keeps_its_segmenter_and_parser(levantine, tmp_path):
    levantine.to_disk(tmp_path)
    text = "أنا بكسر الباب"
    assert spacy.load(tmp_path)(text).to_json() == levantine(text).to_json()


def test_the_users_words_and_clitics_overrule_the_segmenter(tmp_path):
    lexicon = write(tmp_path / "own.tsv", "بكسر\tغدا\nد\t-\tbefore verb\n")
    nlp = alsel_spacy.load_dialect("levantine", lexicon)
    assert [token._.msa for token in nlp("أنا بكسر")] == [None, "غدا"]
    assert [token.text for token in nlp("الولد ديكتب")] == ["الولد", "د", "يكتب"]


def test_another_dialect_is_parsed_through_standard_arabic(tmp_path):
    nlp = alsel_spacy.load_dialect(lexicon=write(tmp_path / "gulf.tsv", "أبغى\tأريد\n"), parser=True)
    assert [token.dep_ for token in nlp("أبغى قهوة")] == ["ROOT", "obj"]
