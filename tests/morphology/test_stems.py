import pytest

from alsel_spacy import normalize
from alsel_spacy.morphology.analysis_features import number_of
from alsel_spacy.morphology.analyzer import candidates
from alsel_spacy.morphology.stems import Stems


def readings(word):
    return {(normalize(analysis.lemma), analysis.stem.tags[-1]) for analysis in candidates(word)}


@pytest.mark.parametrize(
    "word, lemma, word_class",
    [
        ("بالموبايل", "موبايل", "NOUN"),
        ("للابتوب", "لابتوب", "NOUN"),
        ("فيديوهات", "فيديو", "NOUN"),
        ("الملفات", "ملف", "NOUN"),
        ("اللقاحات", "لقاح", "NOUN"),
        ("آباؤهم", "أب", "NOUN"),
        ("مضاعفات", "مضاعفة", "NOUN"),
        ("معلومات", "معلومات", "NOUN"),
        ("شوكولاتة", "شوكولاتة", "NOUN"),
        ("جائعة", "جائع", "ADJ"),
        ("بريئة", "بريء", "ADJ"),
        ("المحذوفة", "محذوف", "ADJ"),
        ("يشفرون", "شفر", "VERB_IMPERFECT"),
        ("يناسبك", "ناسب", "VERB_IMPERFECT"),
        ("وسامسونغ", "سامسونغ", "NOUN_PROP"),
        ("سعيدا", "سعيد", "NOUN_PROP"),
        ("للقاهرة", "القاهرة", "NOUN_PROP"),
        ("بالأردن", "الأردن", "NOUN_PROP"),
        ("للإمارات", "الإمارات", "NOUN_PROP"),
    ],
)
def test_a_word_has_its_dictionary_lemma_and_class(word, lemma, word_class):
    assert (lemma, word_class) in readings(word)


def test_a_name_that_has_the_article_needs_it():
    assert ("الجزيرة", "NOUN_PROP") in readings("الجزيرة")
    assert ("الجزيرة", "NOUN_PROP") not in readings("جزيرة")


def test_a_plural_is_not_its_own_lemma():
    assert ("آباء", "NOUN") not in readings("الآباء")


def test_a_name_with_the_article_is_singular():
    names = [analysis for analysis in candidates("القاهرة") if "NOUN_PROP" in analysis.stem.tags]
    assert {number_of(analysis) for analysis in names} == {"Sing"}


def test_every_verb_is_among_the_verb_spellings():
    stems = Stems()
    others = sorted(stems.spellings.difference(stems.verb_spellings))
    assert not [stem for spelling in others for stem in stems[spelling] if stem.tags[0].startswith("VERB")]
