"""Roots from the table and by pattern, and the lemmas of unknown words. Expected roots are Wehr's."""

import pytest

from alsel_spacy.morphology.arabic_lemmas import ArabicLemmas
from alsel_spacy.morphology.lemma_guesses import guess_lemma
from alsel_spacy.morphology.lemma_types import Answer, Query
from alsel_spacy.morphology.patterns import NAME, NOUN, VERB, pattern_spelling
from alsel_spacy.morphology.roots import root_of, shipped_roots


@pytest.mark.parametrize(
    ("lemma", "kind", "root"),
    [
        ("بَحْث", NOUN, "بحث"),
        ("إيجار", NOUN, "أجر"),
        ("زِيارَة", NOUN, "زور"),
        ("جِدّاً", NOUN, "جدد"),
        ("جِدًّا", NOUN, "جدد"),
        ("مَدِينَة", NOUN, "مدن"),
        ("زادَ", VERB, "زيد"),
        ("زاد", NOUN, "زود"),
        ("مَحَلّ", NOUN, "حلل"),
        ("مَحْل", NOUN, "محل"),
        ("محمود", NAME, "حمد"),
        ("باريس", NAME, ""),
        ("تلفزيون", NOUN, ""),
        ("", NOUN, ""),
        ("كتاب" * 50, NOUN, ""),
    ],
)
def test_a_lemma_has_its_own_root(lemma, kind, root):
    assert root_of(lemma, kind) == root


@pytest.mark.parametrize(
    ("lemma", "kind", "root"),
    [
        ("استقال", VERB, "قول"),
        ("اتّصل", VERB, "وصل"),
        ("ازدهار", NOUN, "زهر"),
        ("اضطراب", NOUN, "ضرب"),
        ("استمرارية", NOUN, "مرر"),
        ("مُسْتَعِدّ", NOUN, "عدد"),
        ("مسؤولية", NOUN, "سأل"),
        ("بلوتوث", NOUN, ""),
    ],
)
def test_patterns_find_hidden_radicals(lemma, kind, root):
    assert shipped_roots().patterns.guess_root(pattern_spelling(lemma), kind) == root


@pytest.mark.parametrize(("lemma", "heading", "root"), [("بَرْلَمان", "brgv", ""), ("أَثْناء", "vny", "ثني")])
def test_a_heading_counts_only_if_it_fits(lemma, heading, root):
    assert root_of(lemma, NOUN, heading) == root


def test_a_learned_root_stays_with_its_own_word():
    adorned = Query("حلوا", "حلوا", "VERB", "Aspect=Perf")
    model = ArabicLemmas.learn([(adorned, Answer("حل", "حلي"))])
    answers = model.answers([adorned, Query("حللنا", "حللنا", "VERB", "Aspect=Perf")])
    assert [answer.root for answer in answers] == ["حلي", "حلل"]


@pytest.mark.parametrize(
    ("word", "pos", "features", "lemma"),
    [
        ("ديناصورات", "NOUN", "Number=Plur", "ديناصور"),
        ("البكتين", "NOUN", "Number=Dual", "بكتين"),
        ("التسخين", "NOUN", "Number=Plur", "تسخين"),
        ("المدونين", "NOUN", "Number=Plur", "مدون"),
        ("تغريدتان", "NOUN", "Number=Dual", "تغريدة"),
        ("الرقميتين", "ADJ", "Number=Dual", "رقمي"),
        ("يستنسخون", "VERB", "Aspect=Imp", "استنسخ"),
        ("كورونا", "PROPN", "", "كورونا"),
    ],
)
def test_an_unknown_word_loses_only_a_likely_inflection(word, pos, features, lemma):
    assert guess_lemma(word, pos, features) == lemma
