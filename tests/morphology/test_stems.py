import random

import pytest

from alsel_spacy import normalize
from alsel_spacy.morphology.affix_search import spelling_key
from alsel_spacy.morphology.analysis_features import number_of
from alsel_spacy.morphology.analyzer import candidates
from alsel_spacy.morphology.stem_table import SHIPPED, Row, StemTable, write_table
from alsel_spacy.morphology.tables import buckwalter_stems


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


def test_a_table_gives_back_its_stems(tmp_path):
    sample = random.Random(0).sample(list(buckwalter_stems().items()), 500)
    rows = [Row(stem, place) for stem, place in sample]
    modern = rows[0].stem._replace(spelling="lAbtwb", vowelled="lAbotuwb", gloss="laptop", lemma="lAbotuwb_1", root="")
    write_table([*rows, Row(modern)], tmp_path)
    table = StemTable(tmp_path)
    found = [row.stem._replace(frequency=0, is_own_lemma=False) for row in table]
    assert sorted(found) == sorted([*dict(sample), modern])
    assert table.keys.keys.tolist() == sorted(spelling_key(stem.spelling) for stem in found)


def test_a_table_tells_a_lemma_from_its_broken_plural(tmp_path):
    book, books = (
        next(found.stem for found in candidates(word) if found.stem.lemma == "kitAb_1") for word in ("كتاب", "كتب")
    )
    assert (book.is_own_lemma, books.is_own_lemma) == (True, False)
    write_table([Row(book._replace(is_own_lemma=False)), Row(books._replace(is_own_lemma=True))], tmp_path)
    assert {row.stem.spelling: row.stem.is_own_lemma for row in StemTable(tmp_path)} == {"ktAb": True, "ktb": False}


def test_the_shipped_table_is_no_copy_of_buckwalters():
    """The open dictionaries have a few of his glosses too."""
    saved = (SHIPPED / "lines.npy").read_bytes()
    glosses = [stem.gloss for stem in buckwalter_stems() if stem.gloss.count(";") > 1]
    assert sum(gloss.encode() in saved for gloss in random.Random(0).sample(glosses, 200)) < 10
