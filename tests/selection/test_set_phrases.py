"""Set phrases, and time words that serve as adverbs."""

import pytest
import spacy
from conftest import translation_of

import alsel_spacy


@pytest.fixture(scope="module")
def general():
    return {lang: alsel_spacy.load_general(lang) for lang in ("ar", "en")}


def terms_of(doc):
    return {span.text: span._.translation for span in doc.spans["terms"]}


@pytest.mark.parametrize(
    ("lang", "text", "phrase", "expected"),
    [
        ("ar", "حفظ القصيدة عن ظهر قلب.", "عن ظهر قلب", "by heart"),
        ("ar", "ويزورنا من حين الى اخر", "من حين الى اخر", "from time to time"),
        ("ar", "سأشتريه بغض النظر عن السعر.", "بغض النظر عن", "regardless of"),
        ("ar", "لا أحب القهوة على الإطلاق.", "على الإطلاق", "at all"),
        ("ar", "ليست هناك مشكلة على الإطلاق في ذلك.", "على الإطلاق", "at all"),
        ("ar", "هذا أفضل فيلم على الإطلاق.", "على الإطلاق", "ever"),
        ("ar", "لا تفوته، فهو أفضل فيلم على الإطلاق.", "على الإطلاق", "ever"),
        ("ar", "في الواقع الجو جميل.", "في الواقع", "in fact"),
        ("ar", "على سبيل المثال الكتب غالية.", "على سبيل المثال", "for example"),
        ("en", "He did it on purpose.", "on purpose", "عن قصد"),
        ("en", "By the way, the shop is closed.", "By the way", "بالمناسبة"),
        ("en", "I do not like it at all.", "at all", "على الإطلاق"),
        ("en", "You pay tax in addition to the fee.", "in addition to", "بالإضافة إلى"),
    ],
)
def test_a_set_phrase_is_a_term(general, lang, text, phrase, expected):
    assert terms_of(general[lang](text))[phrase] == expected


@pytest.mark.parametrize(
    ("lang", "text", "wrong"),
    [
        ("ar", "وافق على إطلاق التطبيق.", "at all"),
        ("ar", "نلعب في الواقع الافتراضي.", "in fact"),
        ("ar", "عاد صباح اليوم التالي.", "this morning"),
        ("en", "They agreed on the purpose.", "عن قصد"),
        ("en", "I was surprised by the way he spoke.", "بالمناسبة"),
        ("en", "Thank you for all the time you spent.", "طوال الوقت"),
        ("en", "Wear the ring on the other hand.", "من ناحية أخرى"),
        ("ar", "شكك في الحقيقة التي قلتها.", "in fact"),
        ("ar", "وصل في صباح اليوم الذي سافرت فيه.", "this morning"),
        ("ar", "سافر مساء اليوم نفسه.", "this evening"),
        ("ar", "لم توافق على الإطلاق التجريبي.", "at all"),
        ("en", "Look at all the books.", "على الإطلاق"),
        ("en", "Few people vote in general elections.", "بشكل عام"),
        ("en", "It closed as a result of the storm.", "نتيجة لذلك"),
    ],
)
def test_its_words_in_another_form_or_phrase_are_none(general, lang, text, wrong):
    assert wrong not in terms_of(general[lang](text)).values()


def test_a_set_phrase_does_not_run_from_one_text_into_the_next(general):
    docs = general["en"].pipe(["He read it in", "detail", "", "He read it in detail"])
    assert [list(terms_of(doc)) for doc in docs] == [[], [], [], ["in detail"]]


def test_a_word_of_a_set_phrase_loses_its_literal_sense(general):
    translations = [translation_of(general["ar"], "حفظ القصيدة عن ظهر قلب.", word) for word in ("ظهر", "قلب")]
    assert translations == [None, "heart"]


def test_a_saved_pipeline_keeps_the_set_phrases(learned, tmp_path):
    learned.to_disk(tmp_path)
    assert terms_of(spacy.load(tmp_path)("حفظ الكتاب عن ظهر قلب."))["عن ظهر قلب"] == "by heart"
    without_general = spacy.load(tmp_path, config={"components.proposer.model.general": False})
    assert terms_of(without_general("حفظ الكتاب عن ظهر قلب.")) == {}


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("الجو حار اليوم.", "اليوم", "today"),
        ("أعلنت الوزارة اليوم عن خطة جديدة.", "اليوم", "today"),
        ("سنخرج الليلة مع الأطفال.", "الليلة", "tonight"),
        ("سأسافر هذه الليلة.", "الليلة", "tonight"),
        ("اليوم كل المحلات مغلقة.", "اليوم", "today"),
        ("كانت الليلة مظلمة.", "الليلة", "night"),
        ("قضيت اليوم كله في البيت.", "اليوم", "day"),
        ("تناول حبة واحدة في اليوم.", "اليوم", "day"),
        ("اليوم العالمي للمرأة مناسبة مهمة.", "اليوم", "day"),
        ("سعر الليلة في الفندق مئة دولار.", "الليلة", "night"),
    ],
)
def test_a_time_word_is_an_adverb_unless_its_neighbours_make_it_a_noun(general, text, word, expected):
    assert translation_of(general["ar"], text, word) == expected


def test_a_corpus_that_never_says_today_is_not_given_it():
    pairs = [(f"{verb} اليوم", f"This day he {english}") for verb, english in [("كتب", "wrote"), ("قرأ", "read")] * 2]
    pairs += [("اليوم طويل", "The day is long"), ("يوم جميل", "A fine day"), ("يوم بارد", "A cold day")]
    assert translation_of(alsel_spacy.learn(pairs, general=False), "كتب اليوم", "اليوم") == "day"


@pytest.mark.parametrize(
    "text",
    [
        "لم يعد الهاتف يعمل.",
        "لم يعد المنتج متاحا في بلدك.",
        "لم يعد من الممكن السفر.",
        "لم يعد لدي الكثير من الوقت.",
        "لم يعد الوقت مبكرا.",
        "لم يعد جزءا من الفريق.",
    ],
)
def test_a_negated_return_is_no_longer_before_a_predicate(general, text):
    assert translation_of(general["ar"], text, "يعد") == "no longer"


@pytest.mark.parametrize(
    "text",
    [
        "لم يعد عمي من المزرعة.",
        "لم يعد المسافرون بعد.",
        "لم يعد الولد إلى البيت القديم.",
        "لم يعد أبي.",
        "لم يعد أبي مبكرا.",
        "لم يعد أخي سالما من الحرب.",
        "لم يعد الحارس ليلا.",
    ],
)
def test_with_no_predicate_it_is_not(general, text):
    assert translation_of(general["ar"], text, "يعد") in ("return", "come back")


@pytest.mark.parametrize(("english", "terms"), [("forthwith", []), ("right away", ["right away"])])
def test_a_corpus_that_says_a_set_phrase_otherwise_wins(english, terms):
    verbs = {"كتب": "wrote", "قرأ": "read", "خرج": "left", "رجع": "returned", "أكل": "ate", "شرب": "drank"}
    pairs = [(f"{arabic} الولد على الفور", f"The boy {verb} {english}") for arabic, verb in verbs.items()]
    nlp = alsel_spacy.learn([*pairs, ("نام الولد", "The boy slept")])
    assert list(terms_of(nlp("نام على الفور")).values()) == terms
    assert english in (translation_of(nlp, "نام على الفور", "الفور"), *terms)


@pytest.mark.parametrize(("decision", "terms"), [("accept", ["from memory"]), ("forbid", [])])
def test_a_glossary_overrules_a_set_phrase(tmp_path, decision, terms):
    translation = "from memory" if decision == "accept" else "by heart"
    glossary = tmp_path / "glossary.csv"
    glossary.write_text(f"source,target,decision\nعن ظهر قلب,{translation},{decision}\n", "utf-8")
    nlp = alsel_spacy.load_general("ar")
    alsel_spacy.use_glossary(nlp, glossary)
    assert list(terms_of(nlp("حفظ القصيدة عن ظهر قلب.")).values()) == terms
