import pytest
from conftest import blank
from hypothesis import given
from hypothesis import strategies as st

from alsel_spacy import fold, from_buckwalter, normalize, to_buckwalter

nlp = blank()
ARABIC = "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652"


@given(st.text(st.characters(codec="utf-8")) | st.text(ARABIC + " \n\u200f\u00a0ـ.،1aﻻ"))
def test_text_and_offsets_are_exact(text):
    doc = nlp(text)
    assert doc.text == text
    assert all(text[token.idx : token.idx + len(token)] == token.text for token in doc)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("قال،ثم سكتَ.", "قال ، ثم سكتَ ."),
        ("عام 2020.", "عام 2020 ."),
        ("٣٫١٤ و3.5%", "٣٫١٤ و 3.5 %"),
        ("انظر https://example.org/a?b=1، شكرا👍🏽", "انظر https://example.org/a?b=1 ، شكرا 👍🏽"),
        ("\u200fكتاب\u200f", "\u200f كتاب \u200f"),
        ("فيروسCOVID-19", "فيروس COVID-19"),
    ],
)
def test_boundaries(text, tokens):
    assert [token.text for token in nlp(text)] == tokens.split(" ")


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("الْكِتَابُ", "الكتاب"),
        ("كـتـاب", "كتاب"),
        ("ﺍﻟﺴﻼﻡ", "السلام"),
        ("کتابی", "كتابي"),
        ("ٱلرَّحْمَٰنِ", "الرحمن"),
        ("سا\u0654ل", "سأل"),
        ("شاطى\u0654", "شاطئ"),
        ("جمييييل", "جميل"),
        ("تتتابع", "تتتابع"),
        ("وووري", "وووري"),
        ("أنا", "أنا"),
        ("٢٠٢٠", "2020"),
    ],
)
def test_norm_is_the_standard_spelling(written, standard):
    (token,) = nlp(written)
    assert token.norm_ == normalize(written) == standard


def test_fold_joins_the_letters_that_writers_confuse():
    assert fold("إِلَى مدرسة") == fold("الي مدرسه")
    assert fold("سأل") != fold("سئل")


def test_a_vowelled_word_is_a_word():
    assert [(token.is_alpha, token.is_stop) for token in nlp("فِي الْبَيْتِ")] == [(True, True), (True, False)]


def test_transliteration_of_the_thesis():
    assert to_buckwalter("يؤمنون بالغيب", xml_safe=True) == "yWmnwn bAlgyb"
    assert to_buckwalter("أَوْشَكَ") == ">awo$aka"
    assert from_buckwalter("Owl}k") == from_buckwalter(">wl}k") == "أولئك"


@given(st.text(ARABIC + " "), st.booleans())
def test_transliteration_goes_both_ways(text, xml_safe):
    assert from_buckwalter(to_buckwalter(text, xml_safe=xml_safe)) == text
