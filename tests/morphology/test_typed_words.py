"""Words as people type them, and as the Qur'an and PDFs spell them."""

import pytest
import spacy
from spacy.tokens import DocBin

from alsel_spacy import normalize
from alsel_spacy.morphology.clitics import norm_after_lam, restore
from alsel_spacy.morphology.written_words import written_words


def words_of(doc):
    return " ".join(word.text for word in written_words(doc))


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("ٱلْحَيَوٰةُ", "الحياة"),
        ("ٱلسَّمَٰوَٰتِ", "السماوات"),
        ("ٱلْقُرْءَانَ", "القرآن"),
        ("هَدَىٰكُمْ", "هداكم"),
        ("شَيْـًٔا", "شيئا"),
        ("إِبْرَٰهِـۧمَ", "إبراهيم"),
        ("هٰذا", "هذا"),
        ("وَلَٰكِنَّ", "ولكن"),
        ("عَلَىٰ", "على"),
        ("جُزْءَانِ", "جزءان"),
        ("اﷲ", "الله"),
    ],
)
def test_standard_spelling(written, standard):
    assert normalize(written) == standard


@pytest.mark.parametrize("words", ["لا يمكن", "ولا تزال", "يا أخي", "يا الله", "ما يقارب", "لا أعرف", "لم يذهب"])
def test_a_run_on_particle_is_a_word_even_after_saving(analyser, words):
    doc = analyser(words.replace(" ", ""))
    (saved,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(analyser.vocab)
    assert words_of(saved) == words
    assert saved.text == words.replace(" ", "")


@pytest.mark.parametrize("word", ["لاوس", "ياسمين", "مايكل", "مايو", "لاتصال", "ماليزيا", "لمياء", "قدمه"])
def test_other_words_are_no_run_ons(analyser, word):
    assert words_of(analyser(word)) == word


def test_with_clitics_left_on():
    nlp = spacy.load("alsel_spacy", config={"nlp.tokenizer.split_clitics": False})
    assert [token.text for token in nlp("ولاتزال")] == ["ولا", "تزال"]
    assert nlp("ولاتزال")[1].lemma_ == "زال"
    assert nlp("وبالـ Wi-Fi")[0].tag_ == "CONJ+PREP+DET"


@pytest.mark.parametrize(
    ("text", "tokens", "pos"),
    [
        ("وبـ20", "و بـ 20", "CCONJ ADP NUM"),
        ("بالـ Wi-Fi", "ب الـ Wi-Fi", "ADP DET X"),
        ("وال20", "و ال 20", "CCONJ DET NUM"),
        ("وﻷوﻻده", "و ﻷوﻻد ه", "CCONJ NOUN PRON"),
        ("اﷲ", "اﷲ", "PROPN"),
        ("أنا", "أنا", "PRON"),
        ("أنّا", "أنّ ا", "SCONJ PRON"),
    ],
)
def test_cuts(analyser, text, tokens, pos):
    doc = analyser(text)
    assert " ".join(token.text for token in doc) == tokens
    assert " ".join(token.pos_ for token in doc) == pos


@pytest.mark.parametrize(
    ("pieces", "norms"),
    [("ل لجنة", "ل اللجنة"), ("ل لبيت", "ل البيت"), ("ل له", "ل الله"), ("سيارت ي", "سيارة ي"), ("اسم ي", "اسم ي")],
)
def test_restored_letters(pieces, norms):
    assert restore(pieces.replace(" ", ""), tuple(pieces.split()), is_verb=False) == tuple(norms.split())


def test_the_norm_after_lam_follows_the_lemma():
    assert norm_after_lam("لجنة", "جنة", is_definite=True) == "الجنة"
    assert norm_after_lam("لجنة", "لجنة", is_definite=True) == "اللجنة"
    assert norm_after_lam("لجنة", "لجنة", is_definite=False) == "لجنة"


def test_the_article_of_an_unknown_word_is_no_question(analyser):
    assert [token.text for token in analyser("يعد آكل النمل الحرشفي مضيفا")][3] == "الحرشفي"
