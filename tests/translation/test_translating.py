"""Whole sentences, as users ask for them."""

import json
import pickle
import re
from itertools import product, repeat

import kenlm
import pytest
import spacy
import srsly
from conftest import PAIRS, ROOT, SAMPLE, alsel, assert_refused, write
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from spacy.training import Example

import alsel_spacy
from alsel_spacy import DecoderOptions, InputError, drafts, learn, translate, use_glossary

BACKWARD = [(english, arabic) for arabic, english in PAIRS]


def translated(nlp, text):
    (translation,) = translate(nlp, [text])
    return translation


@pytest.fixture(scope="module")
def to_english():
    return learn([*PAIRS, ("افتح <b>الباب</b>", "Get that <b>door</b> open")], decoder=True)


@pytest.fixture(scope="module")
def to_arabic():
    return learn(BACKWARD, source_lang="en", decoder=True)


@pytest.fixture(scope="module")
def saved(to_english, tmp_path_factory):
    path = tmp_path_factory.mktemp("decoder") / "sample"
    translated(to_english, "كتب الولد الكتاب.")
    alsel_spacy.save(to_english, path)
    return path


@pytest.fixture
def with_glossary(tmp_path):
    used = []

    def use(nlp, rows):
        used.append(nlp)
        use_glossary(nlp, write(tmp_path / "glossary.csv", "source,target,decision\n" + rows))
        return nlp

    yield use
    for nlp in used:
        use_glossary(nlp, [])


NEW_SENTENCES = [
    ("شرب الملك الماء.", "The king drank the water."),
    ("شربت البنت الماء في المدينة.", "The girl drank the water in the city."),
    ("فتح الولد الباب الكبير.", "The boy opened the big door."),
    ("أكل الرجل الخبز واللحم.", "The man ate the bread and the meat."),
]


@pytest.mark.parametrize(("arabic", "english"), NEW_SENTENCES)
def test_a_new_sentence_is_translated_in_both_directions(to_english, to_arabic, arabic, english):
    assert translated(to_english, arabic) == english
    assert translated(to_arabic, english) == arabic


@pytest.mark.parametrize("scheme", ["D0", "D1", "D2", "TB", "S2", "LEM"])
def test_any_scheme_will_do(scheme):
    nlp = learn(PAIRS, decoder=DecoderOptions(scheme=scheme))
    assert translated(nlp, "شرب الملك الماء.") == "The king drank the water."
    if scheme != "LEM":
        assert {"and", "with", "their", "car"} <= set(translated(nlp, "وجد الملك الكتاب وبسيارتهم").split())


@pytest.mark.parametrize("scheme", ["D0", "TB"])
def test_arabic_is_joined_again_whatever_the_scheme(scheme):
    nlp = learn(BACKWARD, source_lang="en", decoder=DecoderOptions(scheme=scheme, reorder_source=False))
    assert translated(nlp, "The king ate the meat and the bread.") == "أكل الملك اللحم والخبز."


def test_the_general_lexicon_and_transliteration_cover_unseen_words(to_english, to_arabic):
    assert translated(to_english, "فتح الطبيب الصندوق.") == "The doctor opened the box."
    assert "teachers" in translated(to_english, "وجد الملك المعلمين.")
    assert translated(to_english, "كتب ستانيسلاف الرسالة.") == "Stanislav wrote the letter."
    assert translated(to_arabic, "The doctor opened the door.") == "فتح الطبيب الباب."


@pytest.mark.parametrize(
    ("english", "word"),
    [
        ("The king found the doctors.", "الأطباء"),
        ("The man sells the bread.", "يبيع"),
        ("The man found the cars.", "السيارات"),
    ],
)
def test_an_unseen_arabic_word_is_inflected(to_arabic, english, word):
    assert word in translated(to_arabic, english).removesuffix(".").split()


@pytest.mark.parametrize(
    ("arabic", "word"),
    [("اشترى الرجل الخبز.", "bought"), ("وجد الملك الأطفال.", "children"), ("حمل الولد الكتاب.", "carried")],
)
def test_an_unseen_english_word_is_inflected(to_english, arabic, word):
    assert word in translated(to_english, arabic).removesuffix(".").split()


def test_a_negation_that_the_corpus_never_had_is_kept(to_english, to_arabic):
    assert "not" in translated(to_english, "لم يشرب الولد الماء.").split()
    assert {"لا", "لم", "غير", "عدم"} & set(translated(to_arabic, "The boy did not drink the water.").split())


def test_a_segment_of_the_memory_gets_its_translation(to_english):
    assert translated(to_english, "افتح  <b>الباب</b>\u200f ") == "Get that <b>door</b> open "
    first, second = next(drafts(to_english, [PAIRS[0][0]], 2))
    assert (first.text, first.origin, second.origin) == (PAIRS[0][1], "memory", "decoder")


def test_a_memorys_codes_are_filled_from_the_segment(tmp_path):
    bold = '<bpt i="1">&lt;b&gt;</bpt>{}<ept i="1">&lt;/b&gt;</ept>'.format
    italic = '<bpt i="2">&lt;i&gt;</bpt>{}<ept i="2">&lt;/i&gt;</ept>'.format
    units = [
        (f"Open {bold('big')} {italic('doors')}", f"شرّع {italic('الأبواب')} {bold('العظام')}"),
        ("Copy <ph>{a}</ph> to <ph>{b}</ph>", "إلى <ph>{b}</ph> انسخ <ph>{a}</ph>"),
        ("Microsoft Word", "Microsoft Word"),
        *BACKWARD,
    ]
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="ar"><seg>{}</seg></tuv></tu>'
    body = "".join(unit.format(*own) for own in units)
    memory = write(tmp_path / "memory.tmx", f'<tmx version="1.4"><header srclang="en"/><body>{body}</body></tmx>')
    nlp = learn(alsel_spacy.read_pairs(memory, languages=("en", "ar")), source_lang="en", decoder=True)
    assert translated(nlp, "Open <b>big</b> <em>doors</em>") == "شرّع <em>الأبواب</em> <b>العظام</b>"
    assert translated(nlp, "Open big doors") == "شرّع الأبواب العظام"
    assert translated(nlp, "Copy {a} to {b}") == "إلى {b} انسخ {a}"
    assert translated(nlp, "Microsoft Word") == "Microsoft Word"
    assert next(drafts(nlp, ["Copy to"], 1))[0].origin == "decoder"


@pytest.mark.parametrize(
    ("english", "arabic"),
    [
        ("the computer", "الحاسوب الآلي"),
        ("his computer", "حاسوبه الآلي"),
        ("the hospitals", "المراكز الصحية"),
        ("the password", "كلمة المرور"),
    ],
)
def test_an_arabic_term_of_several_words_is_inflected_whole(to_arabic, with_glossary, english, arabic):
    with_glossary(to_arabic, "computer,حاسوب آلي,accept\nhospital,مركز صحي,accept\npassword,كلمة مرور,accept\n")
    assert translated(to_arabic, f"The king found {english}.") == f"وجد الملك {arabic}."


def test_a_possessive_joins_its_noun(to_arabic):
    assert "بابه" in translated(to_arabic, "The king opened his big door.").split()


@pytest.mark.parametrize(
    "literal",
    [
        "-5",
        ".5",
        "10 000",
        "+966 50 123 4567",
        "10²",
        "4.8-13",
        "5k",
        "/usr/bin/env",
        "C:\\Users\\me\\file.txt",
        "getUser()",
        "Ctrl+C",
        "C#",
        "--no-examples",
        "__init__",
        "mg/kg",
        "%s/%s",
        "https://example.com/a_(b)?x=1",
        "A",
    ],
)
def test_a_literal_is_copied_whole(to_english, to_arabic, literal):
    assert f" {literal} " in f" {translated(to_english, f'وجد الولد الكتاب {literal} في البيت')} "
    assert f" {literal} " in f" {translated(to_arabic, f'The boy found the book {literal} in the house')} "


def test_latin_words_in_arabic_keep_their_capitals(to_english):
    assert {"PowerPoint", "iPhone"} <= set(translated(to_english, "فتح الولد PowerPoint في iPhone").split())


def test_of_a_segments_translations_the_commonest_wins_and_then_the_latest():
    more = [("نعم", "Yes"), ("نعم", "Yes"), ("نعم", "Aye"), ("شكرا", "Thanks"), ("شكرا", "Thank you")]
    assert list(translate(learn(PAIRS + more, decoder=True), ["نعم", "شكرا"])) == ["Yes", "Thank you"]


def test_drafts_differ_and_fall_in_score(to_english):
    found = next(drafts(to_english, ["شرب الملك الماء."], 5))
    assert len({draft.text for draft in found}) == 5
    assert found[0].text == "The king drank the water."
    assert [draft.score for draft in found] == sorted((draft.score for draft in found), reverse=True)


def test_a_glossarys_terms_are_used_even_against_the_memory(to_english, to_arabic, with_glossary):
    with_glossary(to_english, "ملك,monarch,accept\nباب المدينة,Golden Gate,accept\nكتاب,volume,accept\n")
    assert translated(to_english, "فتح الملك باب المدينة.").replace("the G", "G") == "The monarch opened Golden Gate."
    assert "volumes" in translated(to_english, "وجد الرجل الكتب.")
    with_glossary(to_arabic, "king,عاهل,accept\n")
    assert translated(to_arabic, "The king entered the city.") == "دخل العاهل المدينة."


@pytest.mark.parametrize(
    ("row", "text", "forbidden"),
    [
        ("رسالة,letter", PAIRS[0][0], "letter"),
        ("رسالة,letter", "كتب الولد الرسالة والخطاب.", "letter"),
        ("كتاب,book", "قرأ الأولاد الكتب في المدارس.", "book"),
        ("البيت الكبير,big house", "دخل الملك البيت الكبير.", "big house"),
    ],
)
def test_a_forbidden_translation_is_in_no_draft(to_english, with_glossary, row, text, forbidden):
    assert forbidden in translated(to_english, text)
    with_glossary(to_english, f"{row},forbid\n")
    for draft in next(drafts(to_english, [text], 10)):
        assert not re.search(rf"\b{forbidden}s?\b", draft.text.lower())
        assert draft.text.isascii()


@pytest.mark.parametrize(
    ("arabic", "kept"),
    [
        ("قرأ الولد ٣٥ رسالة في 2019/05/03.", ["35", "2019/05/03"]),
        ("وجد %s الكتاب في %d مدرسة و{name} في %1$s", ["%s", "%d", "{name}", "%1$s"]),
        ("فتح الرجل https://example.org/a?b=1&c=2 وuser_name", ["https://example.org/a?b=1&c=2", "user_name"]),
        ("شرب الملك 50% من الماء (≥ 1.5).", ["50%", "(≥ 1.5)"]),
        ("{n, plural, one {كتاب} other {# مدارس}}", ["{n, plural, one {", "} other {#", "}}"]),
    ],
)
def test_numbers_and_placeholders_pass_through_in_order(to_english, arabic, kept):
    assert re.search(".*".join(map(re.escape, kept)), translated(to_english, arabic))


def test_tags_move_with_their_words(to_english, to_arabic):
    english = translated(to_english, 'فتح <a href="x">الولد</a> الباب <b>الكبير</b>.<br/>شرب الملك الماء.')
    assert english == 'The <a href="x">boy</a> opened the <b>big</b> door.<br/>The king drank the water.'
    assert translated(to_arabic, "The king drank the <b>water</b>.") == "شرب الملك <b>الماء</b>."


PARTS = st.sampled_from(
    ["كتب", "الولد", "والباب", "في", "the", "king", "of", "and", "&amp;", "%s", "42", '"', "،", "."]
)
MARKED = st.recursive(
    PARTS | st.just("<x id='1'/>"),
    lambda inner: (
        st.lists(inner, min_size=1, max_size=4).map(" ".join)
        | st.tuples(st.sampled_from("bi"), inner).map(lambda own: f"<{own[0]}>{own[1]}</{own[0]}>")
    ),
    max_leaves=10,
)


@settings(max_examples=60)
@given(MARKED)
def test_any_markup_stays_well_formed_and_whole(to_english, to_arabic, text):
    for nlp in (to_english, to_arabic):
        translation = translated(nlp, text)
        etree.fromstring(f"<segment>{translation}</segment>")
        for code in ("<b>", "<i>", "<x id='1'/>", "%s", "42", "&amp;"):
            assert translation.count(code) == text.count(code)


@settings(max_examples=60)
@given(st.text(max_size=30))
def test_any_text_has_a_translation(to_english, to_arabic, text):
    for nlp in (to_english, to_arabic):
        assert translated(nlp, text).count("\n") == text.count("\n")


def test_without_examples_nothing_of_one_segment_is_kept(tmp_path):
    secret = ("دفع الملك 4417 إلى زنجبيل سرا.", "The king paid 4417 to Zanjabil secretly.")
    text = write(tmp_path / "more.en", f"The vizier hid the key. {secret[1]}\nThe vizier slept.\n")
    nlp = learn([*PAIRS, secret, secret], examples=False, general=False, decoder=DecoderOptions(target_text=text))
    translator = nlp.get_pipe("translator")
    saved = srsly.msgpack_dumps(translator.state()).lower()
    for word in ("4417", "zanjabil", "secretly", "paid", "slept", "زنجبيل"):
        assert word.encode() not in saved
    segments = [f"<s> {english.lower().replace('.', ' .')} </s>" for _, english in PAIRS]
    segments += [
        "<s> the vizier hid the key . </s>",
        "<s> the vizier slept . </s>",
        "<s> the king <unk> to <unk> . </s>",
    ]
    ngrams = [" ".join(ngram.words) for ngram in alsel_spacy.language_model(nlp).ngrams()]
    table = translator.decoder.table
    phrases = [" ".join(table.forms[word].key for word in row if word >= 0) for row in table.words]
    assert "the vizier" in ngrams
    for words in filter(lambda words: words and "<unk>" not in words, ngrams + phrases):
        assert sum(f" {words} " in f" {segment} " for segment in segments) >= 2, words
    assert next(drafts(nlp, [PAIRS[0][0]], 1))[0].origin == "decoder"


def test_tuning_is_the_same_every_time_and_learns_the_corpuss_order():
    subjects = {"الولد": "boy", "الرجل": "man", "الملك": "king", "الطبيب": "doctor", "المعلم": "teacher"}
    subjects |= {"التاجر": "merchant", "الجندي": "soldier", "القاضي": "judge"}
    verbs = {"وجد": "found", "فتح": "opened", "أخذ": "took", "ترك": "left", "اشترى": "bought"}
    things = {"الكتاب": "book", "الباب": "door", "الصندوق": "box", "البيت": "house"}
    kinds = {"الكبير": "big", "الجديد": "new", "القديم": "old", "الصغير": "small", "الأحمر": "red"}
    pairs = [
        (
            f"{verb} {subject} {thing} {kind}.",
            f"The {subjects[subject]} {verbs[verb]} the {kinds[kind]} {things[thing]}.",
        )
        for subject, verb, thing, kind in product(subjects, verbs, things, kinds)
    ]
    options = DecoderOptions(reorder_source=False)
    first = learn(pairs[:660], decoder=options)
    second = learn(pairs[:660], decoder=options, workers=alsel_spacy.Workers(2))
    assert first.get_pipe("translator").to_bytes() == second.get_pipe("translator").to_bytes()
    assert first.get_pipe("translator").weights != learn(PAIRS, decoder=True).get_pipe("translator").weights
    arabic, english = zip(*pairs[660:700], strict=True)
    assert tuple(translate(first, arabic)) == english


def test_the_component_translates_docs_once_it_is_enabled(saved):
    nlp = spacy.load(saved)
    assert nlp("شرب الملك الماء.")._.translation is None
    nlp.enable_pipe("translator")
    assert nlp("شرب الملك الماء.")._.translation == "The king drank the water."
    assert pickle.loads(pickle.dumps(nlp))("شرب الملك\nالماء")._.translation.count("\n") == 1


def test_the_component_learns_in_initialize(folder):
    nlp = spacy.load(folder)
    translator = nlp.add_pipe("alsel_translator")
    examples = [Example(nlp.make_doc(arabic), nlp.make_doc(arabic)) for arabic, _ in PAIRS]
    for example, (_, english) in zip(examples, PAIRS, strict=True):
        example.reference._.translation = english
    translator.initialize(lambda: examples, nlp=nlp)
    assert nlp("شرب الملك الماء.")._.translation == "The king drank the water."
    nlp.get_pipe("proposer").initialize(lambda: examples[:20], nlp=nlp)
    with pytest.raises(InputError, match="initialize again"):
        translated(nlp, PAIRS[30][0])


def test_a_config_may_hold_the_component_and_fix_its_weights(tmp_path):
    config = spacy.util.load_config(ROOT / "configs/learn.cfg")
    config["nlp"]["pipeline"].append("translator")
    config["components"]["translator"] = {"factory": "alsel_translator", "fixed_weights": {"selector": 0.9}}
    config.to_disk(tmp_path / "own.cfg")
    nlp = learn(PAIRS, tmp_path / "own.cfg")
    assert nlp.get_pipe("translator").weights["selector"] == 0.9
    assert nlp("شرب الملك الماء.")._.translation == "The king drank the water."


def test_learning_from_a_pipeline_with_a_decoder_does_not_carry_its_memory_over(saved):
    assert "translator" not in learn(PAIRS[:20], source_pipeline=str(saved)).component_names


def test_the_command_writes_a_line_for_each_line(saved):
    result = alsel("translate", saved, input="شرب الملك الماء.\n\n<br/>\n")
    assert result.stdout == "The king drank the water.\n\n<br/>\n"
    (line,) = alsel("translate", saved, "--n-best", 3, input="شرب الملك الماء.\n").stdout.splitlines()
    assert [draft["origin"] for draft in json.loads(line)["drafts"]] == ["decoder"] * 3


def test_a_language_model_goes_out_to_kenlm_and_comes_back(saved, to_english, tmp_path):
    arpa = write(tmp_path / "model.arpa", alsel("arpa", saved).stdout)
    words = "the king drank the cold water ."
    assert kenlm.Model(str(arpa)).score(words) == pytest.approx(
        alsel_spacy.language_model(to_english).score(words.split())
    )
    assert alsel("learn", *SAMPLE, "-o", tmp_path / "out", "--decoder", "--arpa", arpa).returncode == 0
    assert alsel("arpa", tmp_path / "out").stdout == arpa.read_text("utf-8")


def test_further_target_text_changes_the_wording(to_english, tmp_path):
    text = write(tmp_path / "more.en", "".join(f"The physician {verb} the door.\n" for verb in ("opened", "found") * 9))
    nlp = learn(PAIRS, decoder=DecoderOptions(target_text=text))
    assert translated(to_english, "فتح الطبيب الباب.") == "The doctor opened the door."
    assert translated(nlp, "فتح الطبيب الباب.") == "The physician opened the door."


def test_what_cannot_be_done_is_refused(folder, to_english, tmp_path):
    assert_refused(alsel("translate", folder, input="كتاب\n"), "--decoder")
    assert_refused(alsel("learn", *SAMPLE, "-o", tmp_path / "out", "--scheme", "TB"), "--decoder")
    with pytest.raises(InputError, match="LEM"):
        learn(BACKWARD, source_lang="en", decoder=DecoderOptions(scheme="LEM"))
    with pytest.raises(InputError, match="only one segment"):
        learn(PAIRS, examples=False, decoder=DecoderOptions(arpa="model.arpa"))
    with pytest.raises(InputError, match="line 2: over 20,000"):
        list(translate(to_english, ["كتاب", "كتاب " * 5000]))
    with pytest.raises(InputError, match="at most 200,000 pairs"):
        learn(repeat(("", "")), decoder=True)
    with pytest.raises(InputError, match="target's language"):
        learn(PAIRS, decoder=DecoderOptions(target_text=SAMPLE[0]))
    cased = write(tmp_path / "cased.arpa", "\\data\\\nngram 1=1\n\\1-grams:\n-1 The\n\\end\\\n")
    with pytest.raises(InputError, match="lower case"):
        learn(PAIRS, decoder=DecoderOptions(arpa=cased))
    with pytest.raises(InputError, match="ATB"):
        learn(PAIRS, decoder=DecoderOptions(scheme="ATB"))
    with pytest.raises(InputError, match="list"):
        translate(to_english, "كتاب")
