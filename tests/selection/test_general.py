"""The general lexicon, alone and behind a learned pipeline."""

import json

import numpy
import pytest
import spacy
from conftest import PAIRS, alsel, assert_refused, best, translation_of

import alsel_spacy
from alsel_spacy.selection.general import General

JABS = [
    ("أخذ الطفل اللقاح", "The child took the jab"),
    ("اللقاح آمن", "The jab is safe"),
    ("وصل اللقاح إلى القرية", "The jab reached the village"),
]


@pytest.fixture(scope="module")
def from_arabic():
    return alsel_spacy.load_general()


@pytest.fixture(scope="module")
def from_english():
    return alsel_spacy.load_general("en")


def test_it_glosses_text_with_no_corpus(from_arabic, from_english):
    assert best(from_arabic, "شرب الطفل الحليب") in (["drink", "child", "milk"], ["drink", "baby", "milk"])
    assert best(from_english, "The child drank the milk") == ["طفل", "شرب", "حليب"]


def test_a_term_is_translated_whole(from_arabic):
    doc = from_arabic("نسيت كلمة المرور مرة أخرى")
    terms = doc.spans["terms"]
    assert ("كلمة المرور", "password") in [(term.text, term._.translation) for term in terms]


@pytest.mark.parametrize(
    ("text", "word", "accepted"),
    [
        ("We booked a table for dinner.", "booked", {"حجز"}),
        ("I read a book.", "book", {"كتاب"}),
        ("The cause is unknown.", "unknown", {"غير معروف", "مجهول"}),
        ("The medication is ineffective.", "ineffective", {"غير فعال", "غير مؤثر", "غير مجد"}),
        ("The medication is ineffective.", "medication", {"دواء"}),
        ("Please sign the form.", "Please", {"يرجى", "من فضلك", "رجاء", "الرجاء"}),
        ("He scored twice.", "twice", {"مرتين"}),
        ("The shop opens today.", "today", {"اليوم"}),
        ("Unauthorised access is a crime.", "Unauthorised", {"غير مصرح به", "غير مرخص"}),
        ("Smoking is prohibited.", "prohibited", {"حظر", "منع", "ممنوع", "محظور"}),
        ("Uninstall the app first.", "Uninstall", {"إلغاء تثبيت", "ألغى تثبيت", "ألغى التثبيت", "إلغاء التثبيت"}),
        ("The shop will reopen on Monday.", "reopen", {"أعاد فتح", "إعادة فتح"}),
        ("He has hypertension.", "hypertension", {"ارتفاع ضغط الدم"}),
    ],
)
def test_english_words_get_their_whole_meaning_in_their_class(from_english, text, word, accepted):
    assert translation_of(from_english, text, word) in accepted


@pytest.mark.parametrize(
    ("text", "word", "accepted"),
    [
        ("The landlord raised the rent.", "landlord", {"مالك", "مؤجر", "مالك العقار"}),
        ("Can I cancel my subscription?", "subscription", {"اشتراك"}),
        ("Prices rose last year.", "rose", {"ارتفع"}),
        ("She complains of a headache.", "complains", {"شكا", "اشتكى"}),
    ],
)
def test_it_knows_the_words_of_everyday_english(from_english, text, word, accepted):
    assert translation_of(from_english, text, word) in accepted


def test_a_participle_is_not_given_its_agent(from_arabic):
    assert translation_of(from_arabic, "أنكر المتهم التهمة", "المتهم") in ("accused", "defendant")


def test_a_subject_and_its_object_are_no_term(from_arabic):
    clause, phrase = from_arabic.pipe(["رفضت المحكمة الاستئناف", "رفضت محكمة الاستئناف الطلب"])
    assert not clause.spans["terms"]
    assert [term.text for term in phrase.spans["terms"]] == ["محكمة الاستئناف"]


def test_a_name_that_no_dictionary_has_is_spelt_in_the_other_script(from_arabic, from_english):
    (token,) = [token for token in from_english("I met Mr Brandolini there.") if token.text == "Brandolini"]
    assert (token._.translation, token._.origin) == ("براندوليني", "transliteration")
    assert translation_of(from_arabic, "قال السيد ماركوفيتز إنه سعيد", "ماركوفيتز") in ("Markovitz", "Markowitz")


def test_words_can_be_looked_up_and_pairs_aligned(from_arabic, from_english):
    assert alsel_spacy.lookup(from_arabic, "بالمستشفيات")[0].translations[0].text == "hospital"
    assert alsel_spacy.lookup(from_english, "hospitals")[0].translations[0].text == "مستشفى"
    assert [entry.headword for entry in alsel_spacy.lookup(from_english, "hospitality")] == ["hospitality"]
    ((_, links),) = alsel_spacy.align(from_arabic, [("قطة سوداء", "black cat")])
    assert links == [(0, 3, 6, 9), (4, 9, 0, 5)]


def test_it_holds_no_example_sentences(from_arabic):
    entries = alsel_spacy.lookup(from_arabic, "بيت")
    assert entries
    assert not any(translation.examples for entry in entries for translation in entry.translations)


def test_the_commands_take_its_names_unless_a_folder_has_one(learned, tmp_path):
    assert "\tpassword\t" in alsel("select", "ar-en", input="نسيت كلمة المرور", cwd=tmp_path).stdout
    alsel_spacy.save(learned, tmp_path / "ar-en")
    assert_refused(alsel("lookup", "ar-en", "حاسوب", cwd=tmp_path), "no entry")


def test_other_languages_have_none():
    with pytest.raises(alsel_spacy.InputError, match="no general lexicon"):
        alsel_spacy.load_general("fr")


def test_it_stands_behind_a_learned_pipeline_but_is_not_in_its_lexicon(learned):
    (token,) = learned("المستشفى")
    assert (token._.translation, token._.origin) == ("hospital", "general")
    assert not alsel_spacy.lookup(learned, "مستشفى")
    assert "general lexicon" in alsel_spacy.explain(learned, token.doc)[0]["hospital"]


def test_the_corpus_wins_where_it_has_evidence():
    (token,) = alsel_spacy.learn([*PAIRS, *JABS])("اللقاحات")
    assert (token._.translation, token._.origin) == ("jab", "lemma")
    flipped = [(english, arabic.replace("اللقاح", "المصل")) for arabic, english in JABS]
    flipped = [(english.replace("jab", "vaccine"), arabic) for english, arabic in flipped]
    nlp = alsel_spacy.learn([*(pair[::-1] for pair in PAIRS), *flipped], source_lang="en", target_lang="ar")
    assert translation_of(nlp, "We need a vaccine", "vaccine") == "مصل"


def test_it_can_be_turned_off():
    nlp = alsel_spacy.learn([pair[::-1] for pair in PAIRS], source_lang="en", target_lang="ar", general=False)
    assert translation_of(nlp, "I saw a hospital", "hospital") is None


def test_a_learned_folder_keeps_its_own_copy(folder, monkeypatch):
    monkeypatch.setattr("alsel_spacy.selection.general._shipped", lambda folder: b"")
    assert best(spacy.load(folder), "المستشفى") == ["hospital"]


def test_an_unrelated_pair_gets_no_links_and_a_low_score(from_arabic):
    arabic = "اشترى الفلاح بقرة من السوق"
    pairs = [(arabic, "The farmer bought a cow at the market"), (arabic, "Heavy rain closed the airport yesterday")]
    (_, related), (_, unrelated) = alsel_spacy.align(from_arabic, pairs)
    assert len(related) == len(related.scores) >= 4
    assert related.score > 0.9
    assert unrelated == []
    assert unrelated.score < 0.3


def test_a_sentence_with_no_translation_gets_no_links(from_arabic):
    english = "The farmer bought a cow. Heavy rain closed the airport."
    ((_, links),) = alsel_spacy.align(from_arabic, [("اشترى الفلاح بقرة.", english)])
    assert links
    assert max(end for _, _, _, end in links) <= english.index("Heavy")


def test_jsonl_has_a_score_for_each_link_and_for_the_pair():
    record = json.loads(alsel("align", "ar-en", "-", "--format", "jsonl", input="قطة سوداء ||| black cat").stdout)
    assert len(record["scores"]) == len(record["links"]) == 2
    assert all(0.5 < score <= 1 for score in [*record["scores"], record["score"]])


def test_a_piece_does_not_pass_for_the_whole(from_english):
    assert translation_of(from_english, "He gave up smoking last year.", "gave") != "أعطى"
    non, _, smokers, *_ = from_english("Non-smokers live longer.")
    assert non._.translation or not smokers._.translation


def test_translations_into_arabic_are_scored(from_english, tmp_path):
    (tmp_path / "test.en").write_text("The son drank\n", "utf-8")
    words = [{"start": 4, "end": 7, "accept": ["إبن"]}, {"start": 8, "end": 13, "accept": ["أكل"]}]
    (tmp_path / "test.gold.jsonl").write_text(json.dumps({"words": words}) + "\n", "utf-8")
    assert alsel_spacy.evaluate(from_english, tmp_path)["selection_f"] == 0.5


def test_a_word_in_latin_letters_stays_as_it_is(from_arabic):
    assert translation_of(from_arabic, "درس الطالب في معهد MIT سنتين", "MIT") == "MIT"


def test_a_british_spelling_has_the_american_ones_translations(from_english):
    british, american = (from_english(f"It was a {word}.")[3] for word in ("misdemeanour", "misdemeanor"))
    assert "جنحة" in dict(american._.candidates)
    assert "جنحة" in dict(british._.candidates)


def test_a_corpus_that_the_general_lexicon_has_seen_gets_a_ranker_of_its_own(monkeypatch, tmp_path):
    monkeypatch.setattr(General, "is_new", lambda self, source: numpy.zeros(len(source), "bool"))
    monkeypatch.setattr("alsel_spacy.selection.training._MIN_SEEN_SHARE", 0.001)
    nlp = alsel_spacy.learn([*PAIRS, *JABS])
    assert nlp.get_pipe("proposer").model.state()["selector"]["own_ranker"]
    alsel_spacy.save(nlp, tmp_path / "seen")
    (token,) = spacy.load(tmp_path / "seen")("اللقاح")
    assert token._.translation == "jab"
    assert token._.candidates == nlp("اللقاح")[0]._.candidates


def test_a_word_does_not_keep_a_terms_translation_outside_it(from_arabic):
    assert translation_of(from_arabic, "استأصل الجراح الزائدة الدودية", "الجراح") == "surgeon"


@pytest.mark.parametrize(
    ("text", "word", "accepted"),
    [
        ("Turn the heating off when you leave.", "Turn", ["أطفأ", "أوقف", None]),
        ("Turn the lights on every morning.", "Turn", ["شغل", "أشعل", "أضاء", None]),
        ("They carried the man out of the building.", "carried", ["حمل", "نقل"]),
        ("They turned the offer down.", "turned", ["رفض", None]),
        ("We called the wedding off yesterday.", "called", ["ألغى", None]),
        ("She put the book on the table.", "put", ["وضع"]),
        ("He is still here.", "still", ["ما زال", "لا يزال", "لا زال", "ما يزال"]),
    ],
)
def test_a_particle_is_not_cut_off(from_english, text, word, accepted):
    assert translation_of(from_english, text, word) in accepted


def test_a_noun_and_its_preposition_are_no_phrasal_verb(from_english):
    noun, verb = from_english.pipe(["He threw a log in the river.", "Please log in now."])
    assert not noun.spans["terms"]
    assert [term.text for term in verb.spans["terms"]] == ["log in"]


def test_last_month_keeps_its_article(from_english):
    doc = from_english("I paid it last month.")
    assert [term._.translation for term in doc.spans["terms"]] == ["الشهر الماضي"]


def test_a_corpus_that_parts_a_verb_from_its_particle_keeps_its_usage():
    things = {"lamp": "المصباح", "alarm": "المنبه", "engine": "المحرك", "computer": "الحاسوب", "phone": "الهاتف"}
    people = {"man": "الرجل", "boy": "الولد", "driver": "السائق", "teacher": "المعلم", "doctor": "الطبيب"}
    pairs = [(f"The {a} turned the {b} off.", f"عطل {people[a]} {things[b]}.") for a in people for b in things]
    pairs += [(f"The {a} found the {b}.", f"وجد {people[a]} {things[b]}.") for a in people for b in things]
    assert translation_of(alsel_spacy.learn(pairs, source_lang="en"), "He turned the lamp off.", "turned") == "عطل"


def test_a_noun_in_apposition_stays_in_its_term(from_arabic):
    doc = from_arabic("وافقت الشركة الأم على الطلب")
    assert [term._.translation for term in doc.spans["terms"]] == ["parent company"]


def test_a_verb_is_linked_across_the_whole_sentence(from_arabic):
    arabic = "يجوز ركن الدراجات أمام مدخل المرآب الخلفي."
    english = "Parking bicycles in front of the garage entrance is allowed."
    ((_, links),) = alsel_spacy.align(from_arabic, [(arabic, english)])
    linked = {(arabic[a:b], english[c:d]) for a, b, c, d in links}
    assert {source for source, target in linked if target == "allowed"} == {"يجوز"}


def test_an_auxiliary_of_the_passive_has_no_translation(from_arabic):
    auxiliary, verbal_noun, *_ = from_arabic("تم إلغاء الرحلة أمس.")
    assert auxiliary._.translation is None
    assert verbal_noun._.translation.startswith("cancel")


def test_an_entry_is_no_piece_of_a_set_phrase(from_english):
    (please,) = [entry for entry in alsel_spacy.lookup(from_english, "please") if entry.pos == "INTJ"]
    assert please.translations[0].text in ("من فضلك", "يرجى", "رجاء")


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("المنتج غير متوفر حاليا.", "حاليا", "currently"),
        ("افتتح المتجر رسميا أمس.", "رسميا", "officially"),
        ("تناول الدواء مرتين يوميا.", "يوميا", "daily"),
        ("أصدر الوزير بيانا رسميا.", "رسميا", "official"),
        ("كان الاجتماع ناجحا.", "ناجحا", "successful"),
    ],
)
def test_an_accusative_adjective_is_an_adverb_only_where_it_describes_no_noun(from_arabic, text, word, expected):
    assert translation_of(from_arabic, text, word) == expected


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("المنتج متوفر الآن.", "الآن", "now"),
        ("اشتريت تذكرة واحدة فقط.", "فقط", "only"),
        ("يبيع المتجر الكتب أيضا.", "أيضا", "also"),
        ("الطقس بارد جدا.", "جدا", "very"),
        ("دفعت الرسوم في الجمارك.", "الجمارك", "customs"),
        ("سنرسل الرد لاحقا.", "لاحقا", "later"),
    ],
)
def test_an_english_function_word_or_plural_may_be_the_translation(from_arabic, text, word, expected):
    assert translation_of(from_arabic, text, word) == expected


@pytest.mark.parametrize(("word", "right"), [("beneath", "تحت"), ("via", "عبر")])
def test_a_preposition_takes_no_stray_word(from_english, word, right):
    assert translation_of(from_english, f"The water flows {word} the old bridge.", word) in (right, None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("كانت رحلة لا تنسى.", ["unforgettable"]),
        ("كانت رحلتنا لا تنسى.", ["unforgettable"]),
        ("باريس لا تنسى.", ["unforgettable"]),
        ("هذا لا يقدر بثمن.", ["priceless"]),
        ("لا تنس المفتاح.", []),
        ("لا تنسى المفتاح.", []),
        ("يا ولد لا تنس المفتاح.", []),
    ],
)
def test_a_negated_verb_is_an_adjective_only_where_it_describes(from_arabic, text, expected):
    doc = from_arabic(text)
    assert [span._.translation for span in doc.spans["terms"]] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I paid the bank charges.", ["bank charges"]),
        ("I paid the bank charges this month.", ["bank charges"]),
        ("I lost my boarding pass this morning.", ["boarding pass", "this morning"]),
        ("The bank charged me twice.", []),
        ("The bank charges a fee.", []),
        ("The bank charged you twice.", []),
        ("In May the bank charged a fee.", []),
        ("The bank charges 5 dollars.", []),
    ],
)
def test_a_subject_and_its_verb_are_no_term(from_english, text, expected):
    doc = from_english(text)
    assert [span.text for span in doc.spans["terms"]] == expected


def test_candidates_that_make_one_adverb_are_offered_once(from_arabic):
    *_, adverb, _ = from_arabic("تناول الدواء مرتين يوميا.")
    assert [text for text, _ in adverb._.candidates].count("daily") == 1


def test_a_light_verb_has_no_translation_apart_from_its_term(from_english):
    doc = from_english("Make sure that the door is locked.")
    assert doc[0]._.translation in (None, "تأكد")
    assert [span._.translation for span in doc.spans["terms"]] == ["تأكد"]
    assert from_english("Make sure children wash their hands.")[0]._.translation in (None, "تأكد")
    assert from_english("Give birth certificates to the clerk.")[0]._.translation is not None


def test_a_word_takes_no_stray_sense_inside_a_term(from_arabic):
    doc = from_arabic("ركبت سيارة أجرة من المطار")
    assert [span._.translation for span in doc.spans["terms"]] == ["taxi"]
    assert doc[1]._.translation in (None, "car", "taxi")


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("Nobody told me about the change.", "Nobody", "لا أحد"),
        ("Nothing is missing from the box.", "Nothing", "لا شيء"),
        ("We have nowhere to go.", "nowhere", "لا مكان"),
        ("There were ants everywhere.", "everywhere", "في كل مكان"),
        ("You can use it anywhere.", "anywhere", "في أي مكان"),
        ("It must be somewhere in the kitchen.", "somewhere", "في مكان ما"),
    ],
)
def test_an_indefinite_word_has_its_whole_phrase(from_english, text, word, expected):
    assert translation_of(from_english, text, word) == expected


def test_an_action_is_not_its_agent(from_arabic):
    entries = alsel_spacy.lookup(from_arabic, "إطفاء")
    words = [entry for entry in entries if entry.headword == "إطفاء"]
    assert words
    assert "firefighter" not in [translation.text for entry in words for translation in entry.translations]
