"""The shipped Arabic analyser on real text."""

import unicodedata

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from alsel_spacy import fold

SENTENCE = "وسيذهب الطلاب إلى مكتبتهم لقراءة هذا الكتاب، ثم يعودون للبيت."


def analysis(doc):
    return [(t.norm_, t.tag_, t.pos_, t.lemma_, t._.root) for t in doc if t.tag_ != "_SP"]


@pytest.mark.parametrize(
    ("text", "tokens", "norms", "tags"),
    [
        ("وبكتبهم", "و ب كتب هم", "و ب كتب هم", "CONJ PREP NN PRO"),
        ("وسيكتبونها", "و س يكتبون ها", "و س يكتبون ها", "CONJ FUT VV PRO"),
        ("بالقلم", "ب القلم", "ب القلم", "PREP NN"),
        ("للبيت", "ل لبيت", "ل البيت", "PREP NN"),
        ("للغة", "ل لغة", "ل اللغة", "PREP NN"),
        ("لله", "ل له", "ل الله", "PREP NN"),
        ("مكتبتهم", "مكتبت هم", "مكتبة هم", "NN PRO"),
        ("حياتها", "حيات ها", "حياة ها", "NN PRO"),
        ("بيتها", "بيت ها", "بيت ها", "NN PRO"),
        ("شركاتهم", "شركات هم", "شركات هم", "NN PRO"),
        ("عليهم", "علي هم", "على هم", "PREP PRO"),
        ("مستواها", "مستوا ها", "مستوى ها", "NN PRO"),
        ("أعطاهم", "أعطا هم", "أعطى هم", "VV PRO"),
        ("دعاهم", "دعا هم", "دعا هم", "VV PRO"),
        ("أبناؤهم", "أبناؤ هم", "أبناء هم", "NN PRO"),
        ("قتلوهم", "قتلو هم", "قتلوا هم", "VV PRO"),
        ("يدعوهم", "يدعو هم", "يدعو هم", "VV PRO"),
        ("مما", "م ما", "من ما", "PREP RELPRO"),
        ("وَلِيَكْتُبَهُمْ", "وَ لِ يَكْتُبَ هُمْ", "و ل يكتب هم", "CONJ COMP VV PRO"),
    ],
)
def test_clitics(analyser, text, tokens, norms, tags):
    doc = analyser(text)
    assert [" ".join(getattr(t, name) for t in doc) for name in ("text", "norm_", "tag_")] == [tokens, norms, tags]


def test_context_decides(analyser):
    assert analyser("وجد الرجل المفتاح")[0].text == "وجد"
    assert analyser("ذهب الولد إلى السوق")[0].tag_ == "VV"
    assert [t.tag_ for t in analyser("اشترت خاتما من ذهب")][-1] == "NN"


def test_pain_is_not_a_question(analyser):
    assert [(t.text, t.tag_) for t in analyser("لديك ألم في الصدر")[:3]] == [
        ("لدي", "PREP"),
        ("ك", "PRO"),
        ("ألم", "NN"),
    ]
    assert [token.tag_ for token in analyser("ألم تعلم")] == ["QPART", "PART", "VV"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("يحتفل المسلمون بعيد الأضحى", "يحتفل المسلمون ب عيد الأضحى"),
        ("احتفلنا بعيد ميلادها", "احتفلنا ب عيد ميلاد ها"),
        ("وبعيد الفطر", "و ب عيد الفطر"),
        ("البيت بعيد عن المدرسة", "البيت بعيد عن المدرسة"),
        ("احتفلت البلاد بعيد الاستقلال", "احتفلت البلاد ب عيد الاستقلال"),
        ("أهنئك بعيد زواجك", "أهنئ ك ب عيد زواج ك"),
        ("وصل بعيد الظهر", "وصل بعيد الظهر"),
        ("استقال بعيد زواجه بأيام", "استقال بعيد زواج ه ب أيام"),
        ("رأيت من بعيد الأم وطفلها", "رأيت من بعيد الأم و طفل ها"),
        ("مكان الاحتفال بعيد عن البيت", "مكان الاحتفال بعيد عن البيت"),
        ("مكان الاحتفال بعيد جدا", "مكان الاحتفال بعيد جدا"),
        ("البيت هناك بعيد المنال", "البيت هناك بعيد المنال"),
    ],
)
def test_a_feast_is_not_far(analyser, text, expected):
    assert [token.text for token in analyser(text)] == expected.split()


def test_diacritics_decide(analyser):
    assert [analyser(word)[0].tag_ for word in ("كَتَبَ", "كُتُبٌ")] == ["VV", "NN"]


def test_parts_of_speech_and_features(analyser):
    doc = analyser("زارت الوزيرة الجديدة فرنسا في 2020")
    assert [token.pos_ for token in doc] == ["VERB", "NOUN", "ADJ", "PROPN", "ADP", "NUM"]
    assert {"Aspect=Perf", "Gender=Fem", "Person=3"} <= set(doc[0].morph)
    assert {"Definite=Def", "Gender=Fem", "Number=Sing"} <= set(doc[2].morph)


@pytest.mark.parametrize(
    ("text", "lemma", "root"),
    [
        ("في المدارس", "مدرسة", "درس"),
        ("هم يقولون", "قال", "قول"),
        ("لم يروا", "رأى", "رأي"),
        ("هذه المكتبات", "مكتبة", "كتب"),
        ("الدول العربية", "عربي", "عرب"),
        ("هم يستخدمون", "استخدم", "خدم"),
        # Words that Buckwalter does not have.
        ("لم يفرمتوا", "فرمت", "فرمت"),
        ("هذه الهاشتاغات", "هاشتاغ", ""),
    ],
)
def test_lemmas_and_roots(analyser, text, lemma, root):
    token = analyser(text)[-1]
    assert (token.lemma_.rstrip("ة"), token._.root) == (lemma.rstrip("ة"), root)


def test_a_name_is_its_own_lemma(analyser):
    assert analyser("انتشر فيروس كورونا")[-1].lemma_ == "كورونا"


def test_a_setting_keeps_words_whole():
    nlp = spacy.load("alsel_spacy", config={"nlp.tokenizer.split_clitics": False})
    found = [(token.text, token.tag_, token.lemma_) for token in nlp("وسيكتبونها وبمكتبتهم")]
    assert found == [("وسيكتبونها", "CONJ+VV+PRO", "كتب"), ("وبمكتبتهم", "CONJ+PREP+NN+PRO", "مكتبة")]


def presentation_forms(text):
    forms = {unicodedata.normalize("NFKC", chr(n)): chr(n) for n in range(0xFE80, 0xFEFD)}
    return "".join(forms.get(letter, letter) for letter in text.replace("لا", forms["لا"]))


@pytest.mark.parametrize(
    "messy",
    [
        SENTENCE.replace("ت", "تـ"),
        presentation_forms(SENTENCE),
        SENTENCE.replace("ك", "ک").replace("ي", "ی"),
        SENTENCE.replace(" ال", " ٱل"),
        SENTENCE.replace("هذا", "هٰذا").replace("إلى", "إلىٰ"),
        unicodedata.normalize("NFD", SENTENCE),
        "\u202b" + SENTENCE.replace(" ", "\u200f \u200f") + "\u202c",
        SENTENCE.replace("ب", "ب\u200d").replace("و", "و\u200c"),
        SENTENCE.replace(" ", "\u00a0"),
        SENTENCE.replace(" ثم", " ۚ ثم").replace("الطلاب", "الطلابۖ"),
        SENTENCE.replace("، ", "،"),
        SENTENCE.replace("الكتاب", "الكتااااب").replace("يعودون", "يعوووودون"),
        SENTENCE.replace("وسي", "و سي"),
    ],
)
def test_real_text_is_analysed_like_clean_text(analyser, messy):
    doc = analyser(messy)
    assert doc.text == messy
    assert analysis(doc) == analysis(analyser(SENTENCE))


def test_lax_spelling(analyser):
    def folded(text):
        return [(fold(norm), *rest) for norm, *rest in analysis(analyser(text))]

    assert folded("ذهب احمد الي المدرسه الجديده فى الصباح") == folded("ذهب أحمد إلى المدرسة الجديدة في الصباح")


def test_either_order_of_shadda_and_vowel(analyser):
    assert analysis(analyser("عَل\u0651\u064eمَهُ")) == analysis(analyser("عَل\u064e\u0651مَهُ"))


def test_what_is_not_arabic(analyser):
    found = [(token.tag_, token.lemma_) for token in analyser("٣٫٥ iPhone https://example.org/A 😀")]
    assert found == [("NUM", "3.5"), ("UN", "iPhone"), ("UN", "https://example.org/A"), ("PU", "😀")]


LETTERS_AND_AFFIXES = "و ب ل ال كتب هم ه ي ا ة ت".split()
MARKS_AND_LIGATURES = ["\u064e", "\u0651", "\u0640", "ﻻ", "ﷲ", "ﷺ"]
PIECES = [*LETTERS_AND_AFFIXES, *MARKS_AND_LIGATURES, "\u200d", " ", "\n", ".", "1"]


@given(st.text(st.characters(codec="utf-8")) | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_string_is_analysed(analyser, english, text):
    for doc in (analyser(text), english(text)):
        assert doc.text == text
        assert all(token.tag_ and token.pos_ and token.lemma_ and token.norm_ for token in doc)
        assert "".join(sentence.text_with_ws for sentence in doc.sents) == text


@pytest.mark.parametrize(
    ("text", "word", "pos"),
    [
        ("تم حذف الملف", "حذف", "NOUN"),
        ("وسيتم نشر النتائج غدا", "نشر", "NOUN"),
        ("الملف تم حفظه", "حفظ", "NOUN"),
        ("تم بث المباراة", "بث", "NOUN"),
        ("يمكنك حذف الرسالة", "حذف", "NOUN"),
        ("هل تريد حفظ التغييرات؟", "حفظ", "NOUN"),
        ("تعذر فتح الملف", "فتح", "NOUN"),
        ("الرجاء نسخ الرمز", "نسخ", "NOUN"),
        ("الطفل الذي نام عنده خرج صباحا", "خرج", "VERB"),
        ("اريد حذف الملف", "حذف", "NOUN"),
        ("هل تريدين حذف الملف؟", "حذف", "NOUN"),
        ("كل ما تريد حصل بالفعل", "حصل", "VERB"),
        ("لما تم خرج الرجل من البيت", "خرج", "VERB"),
        ("الحالة: تم\nكتب الولد الدرس", "كتب", "VERB"),
        ("يتم على عجل", "على", "ADP"),
        ("تم قبل يومين", "قبل", "ADP"),
        ("كل ما يتم يخضع للمراجعة", "يخضع", "VERB"),
    ],
)
def test_a_verbal_noun_is_no_verb_where_none_can_stand(analyser, text, word, pos):
    assert [token.pos_ for token in analyser(text) if token.text == word] == [pos]


def test_an_auxiliary_says_nothing_of_the_next_text(analyser):
    _, doc = analyser.pipe(["هذا ما تم", "كتب الولد الدرس"])
    assert doc[0].pos_ == "VERB"
