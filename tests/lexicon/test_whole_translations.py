"""Entries as a dictionary has them, learned in both directions from a few sentences."""

import pytest
from conftest import PAIRS

import alsel_spacy

CLINIC = [
    ("هذا الدواء غير فعال", "This medication is ineffective"),
    ("العلاج القديم غير فعال", "The old treatment is ineffective"),
    ("كان القناع غير فعال", "The mask was ineffective"),
    ("الدواء الجديد فعال", "The new medication is effective"),
    ("اللقاح فعال", "The vaccine is effective"),
    ("لم يكن سبب المرض في تلك المدينة معروفا", "The cause of the disease in that city was unknown"),
    ("لم يكن اسم الطبيب معروفا", "The name of the doctor was unknown"),
    ("وصل الفريق الطبي", "The medical team arrived"),
    ("قرأت التقرير الطبي", "I read the medical report"),
    ("يعاني الرجل من ارتفاع ضغط الدم", "The man suffers from hypertension"),
    ("ارتفاع ضغط الدم خطير", "Hypertension is dangerous"),
    ("الملح يسبب ارتفاع ضغط الدم", "Salt causes hypertension"),
    ("انتشر كوفيد-19 بسرعة", "COVID-19 spread quickly"),
    ("مات الملك بسبب كوفيد-19", "The king died because of COVID-19"),
    ("أعراض كوفيد-19 كثيرة", "The symptoms of COVID-19 are many"),
    ("نسيت كلمة المرور", "I forgot the password"),
    ("كلمة المرور قصيرة", "The password is short"),
    ("اكتب كلمة المرور هنا", "Write the password here"),
    ("استسلم الجندي", "The soldier gave up"),
    ("استسلم اللاعب أمس", "The player gave up yesterday"),
    ("حذرت منظمة الصحة العالمية من المرض", "The World Health Organization (WHO) warned of the disease"),
    ("نشرت منظمة الصحة العالمية تقريرا", "The World Health Organization published a report"),
    ("زارت منظمة الصحة العالمية المدينة", "The WHO visited the city"),
    ("ساعدت منظمة الصحة العالمية الأطباء", "The WHO helped the doctors"),
    ("الرعاية الصحية مجانية", "Health care is free"),
    ("نحتاج إلى رعاية صحية", "We need healthcare"),
    ("تحسنت الرعاية الصحية", "The health care improved"),
    ("افتح الملف %s من www.example.com", "Open the file %s from www.example.com"),
    ("احذف الملف %s من www.example.com", "Delete the file %s from www.example.com"),
]


@pytest.fixture(scope="module")
def from_arabic():
    return alsel_spacy.learn([*PAIRS, *CLINIC])


@pytest.fixture(scope="module")
def from_english():
    return alsel_spacy.learn([pair[::-1] for pair in [*PAIRS, *CLINIC]], source_lang="en", target_lang="ar")


def translations(nlp, headword):
    entries = [entry for entry in alsel_spacy.lexicon(nlp) if entry.headword == headword]
    return [translation.text for entry in entries for translation in entry.translations]


@pytest.mark.parametrize(
    ("headword", "expected"),
    [
        ("ineffective", "غير فعال"),
        ("effective", "فعال"),
        ("hypertension", "ارتفاع ضغط الدم"),
        ("COVID-19", "كوفيد-19"),
        ("password", "كلمة المرور"),
        ("WHO", "منظمة الصحة العالمية"),
        ("medication", "دواء"),
        ("medical", "طبي"),
        ("give up", "استسلم"),
        ("health care", "رعاية صحية"),
    ],
)
def test_from_english(from_english, headword, expected):
    assert translations(from_english, headword) == [expected]


@pytest.mark.parametrize(
    ("headword", "expected"),
    [
        ("فعال", "effective"),
        ("غير فعال", "ineffective"),
        ("ارتفاع ضغط الدم", "hypertension"),
        ("كوفيد-19", "COVID-19"),
        ("كلمة المرور", "password"),
        ("استسلم", "give up"),
        ("رعاية صحية", "health care"),
    ],
)
def test_from_arabic(from_arabic, headword, expected):
    assert translations(from_arabic, headword) == [expected]


def test_a_word_inside_a_term_does_not_take_its_translation(from_arabic):
    assert "password" not in translations(from_arabic, "مرور") + translations(from_arabic, "كلمة")
    assert not translations(from_arabic, "كوفيد")


def test_an_acronym_is_listed_with_its_long_form(from_arabic):
    assert set(translations(from_arabic, "منظمة الصحة العالمية")) == {"World Health Organization", "WHO"}


def test_no_headword_is_a_placeholder_or_a_piece_of_an_address(from_arabic, from_english):
    for nlp in (from_arabic, from_english):
        headwords = [entry.headword for entry in alsel_spacy.lexicon(nlp)]
        assert not [word for word in headwords if word in ("s", "%s", "www", "com") or "example" in word]


def test_words_of_one_stem_are_looked_up_and_decided_apart(from_english, tmp_path):
    assert [entry.headword for entry in alsel_spacy.lookup(from_english, "medications")] == ["medication"]
    glossary = tmp_path / "glossary.csv"
    glossary.write_text("source,target\nmedication,عقار\n", "utf-8")
    alsel_spacy.use_glossary(from_english, glossary)
    found = [token._.translation for token in from_english("medical medications")]
    alsel_spacy.use_glossary(from_english, [])
    assert found == ["طبي", "عقار"]


def test_a_word_does_not_get_the_translation_of_its_negation(from_arabic):
    assert "unknown" not in translations(from_arabic, "معروف")
    assert from_arabic("هذا الأمر معروف")[-1]._.translation != "unknown"


def test_a_translation_is_a_word_of_the_corpus():
    nlp = alsel_spacy.learn([*PAIRS, ("خطة", "plan"), ("عطس", "sneezing")])
    assert translations(nlp, "خطة") == ["plan"]
    assert not set(translations(nlp, "عطس")) - {"sneeze", "sneezing"}


def test_a_glossary_keeps_apart_words_that_only_look_like_inflections(tmp_path):
    path = tmp_path / "glossary.tsv"
    path.write_text("car\tمركبة\ncare\tعناية\nbias\tانحياز\n", "utf-8")
    nlp = alsel_spacy.load_general("en")
    alsel_spacy.use_glossary(nlp, path)
    found = {token.text: token._.translation for token in nlp("The cars need care, and he biased the judge.")}
    assert [found["cars"], found["care"], found["biased"]] == ["مركبة", "عناية", "انحياز"]


@pytest.mark.parametrize("general", [True, False])
def test_a_word_in_re_is_not_translated_by_the_action_alone(general):
    pairs = [
        ("They rebuilt the bridge", "أعادوا بناء الجسر"),
        ("We rebuilt the wall", "أعدنا بناء الجدار"),
        ("He rebuilt the road", "أعاد بناء الطريق"),
        ("The army rebuilt the school", "أعاد الجيش بناء المدرسة"),
        ("The king rebuilt the house", "أعاد الملك بناء البيت"),
        ("The city rebuilt the market", "أعادت المدينة بناء السوق"),
        ("He returned the book", "أعاد الكتاب"),
        ("She returned the money", "أعادت المال"),
    ]
    nlp = alsel_spacy.learn([*(pair[::-1] for pair in PAIRS), *pairs], source_lang="en", general=general)
    assert translations(nlp, "rebuild") == ["أعاد بناء"]
    assert "أعاد" in translations(nlp, "return")


@pytest.mark.parametrize("general", [True, False])
def test_a_verb_that_undoes_keeps_both_its_words(general):
    pairs = [
        ("You can unblock the number", "يمكنك إلغاء حظر الرقم"),
        ("I want to unblock the card", "أريد إلغاء حظر البطاقة"),
        ("We must unblock the site", "يجب إلغاء حظر الموقع"),
        ("You can deactivate the account", "يمكنك إلغاء تنشيط الحساب"),
        ("I want to deactivate the service", "أريد إلغاء تنشيط الخدمة"),
        ("We must deactivate the line", "يجب إلغاء تنشيط الخط"),
        ("They will reopen the school", "سيعيدون فتح المدرسة"),
        ("The bank reopened the branch", "أعاد البنك فتح الفرع"),
        ("The police reopened the road", "أعادت الشرطة فتح الطريق"),
        ("We will reopen the shop", "سنعيد فتح المتجر"),
        ("I want to cancel the order", "أريد إلغاء الطلب"),
        ("You can cancel the trip", "يمكنك إلغاء الرحلة"),
    ]
    nlp = alsel_spacy.learn([*(pair[::-1] for pair in PAIRS), *pairs], source_lang="en", general=general)
    found = [translations(nlp, word) for word in ("unblock", "deactivate", "reopen", "cancel")]
    assert found == [["إلغاء حظر"], ["إلغاء تنشيط"], ["أعاد فتح"], ["ألغى"]]


def test_a_noun_that_only_starts_with_re_keeps_its_translation():
    pairs = [
        ("He prepared the report", "أعد التقرير"),
        ("The team prepared the report", "أعد الفريق التقرير"),
        ("Rebuilding the region is hard", "إعادة بناء المنطقة صعبة"),
        ("We want to rebuild the region", "نريد إعادة بناء المنطقة"),
        ("He gave back the receipt", "أعاد الإيصال"),
        ("She gave back the receipt", "أعادت الإيصال"),
    ]
    nlp = alsel_spacy.learn([*(pair[::-1] for pair in PAIRS), *pairs], source_lang="en")
    assert [translations(nlp, word) for word in ("report", "region", "receipt")] == [["تقرير"], ["منطقة"], ["إيصال"]]


def test_a_british_spelling_finds_the_american_entry():
    pairs = [("نظم الحفل", "He organized the party"), ("اللون جميل", "The color is beautiful")]
    nlp = alsel_spacy.learn([*PAIRS, *pairs])
    for word, headword in {"organised": "نظم", "organises": "نظم", "colours": "لون", "COLOUR": "لون"}.items():
        assert [entry.headword for entry in alsel_spacy.lookup(nlp, word)] == [headword]


def test_nobody_is_never_somebody():
    pairs = [
        ("Nobody came", "لم يأت أحد"),
        ("Nobody slept", "لم ينم أحد"),
        ("Nobody wrote", "لم يكتب أحد"),
        ("Nobody knows", "لا أحد يعرف"),
        ("Nobody reads", "لا أحد يقرأ"),
    ]
    nlp = alsel_spacy.learn([*(pair[::-1] for pair in PAIRS), *pairs], source_lang="en", target_lang="ar")
    offered = [text for text, _ in nlp("Nobody ate")[0]._.candidates]
    assert offered[0] == "لا أحد"
    assert "أحد" not in offered


def test_an_adverb_gets_the_whole_of_its_listed_phrase():
    pairs = [
        ("The book is somewhere", "الكتاب في مكان ما"),
        ("The boy slept somewhere", "نام الولد في مكان ما"),
        ("The king lives somewhere", "يعيش الملك في مكان ما"),
    ]
    nlp = alsel_spacy.learn([*(pair[::-1] for pair in PAIRS), *pairs], source_lang="en", target_lang="ar")
    assert translations(nlp, "somewhere") == ["في مكان ما"]
