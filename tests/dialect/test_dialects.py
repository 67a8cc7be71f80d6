"""Telling dialects apart, and analysing them through standard Arabic."""

import pickle

import pytest
import spacy
from conftest import blank, tagged_doc, write
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.training import Example

import alsel_spacy
from alsel_spacy import InputError


@pytest.fixture(scope="module")
def dialects():
    return {name: alsel_spacy.load_dialect(name) for name in ("levantine", "egyptian")}


@pytest.mark.parametrize(
    ("dialect", "text", "tagged"),
    [
        ("egyptian", "أنا مبحبوش", "أنا/PRO م/PART ب/PART حب/VV و/PRO ش/PART"),
        ("egyptian", "مش هنلعب", "مش/PART ه/FUT نلعب/VV"),
        ("egyptian", "الولد اللي بيكتب", "الولد/NN اللي/RELPRO ب/PART يكتب/VV"),
        ("levantine", "وحيروح عالبيت", "و/CONJ ح/FUT يروح/VV ع/PREP البيت/NN"),
        ("levantine", "منشرب هالقهوة", "م/PART نشرب/VV ه/DEMO القهوة/NN"),
        ("levantine", "عم بكتب", "عم/PART ب/PART كتب/VV"),
        ("levantine", "زار عم الولد بشار", "زار/VV عم/NN الولد/NN بشار/NN"),
        ("levantine", "ذهب بسيارته إلى بيروت", "ذهب/VV ب/PREP سيارت/NN ه/PRO إلى/PREP بيروت/NN"),
    ],
)
def test_dialect_clitics_are_split_and_tagged(dialects, dialect, text, tagged):
    assert " ".join(f"{token.text}/{token.tag_}" for token in dialects[dialect](text)) == tagged


def test_a_verb_follows_the_dialects_word_for_maybe(dialects):
    assert [token.pos_ for token in dialects["levantine"]("يمكن نزل الشغل")] == ["ADV", "VERB", "NOUN"]


def test_lemmas_and_arcs_come_back_to_the_words_as_written(dialects):
    doc = dialects["egyptian"]("مابيكتبش الدرس")
    assert [(t.text, t.lemma_, t.dep_, t.head.text) for t in doc[1:]] == [
        ("ب", "ب", "aux", "يكتب"),
        ("يكتب", "كتب", "ROOT", "يكتب"),
        ("ش", "ش", "advmod", "يكتب"),
        ("الدرس", "درس", "obj", "يكتب"),
    ]


BITS = [*"ب ش ما م ح ه ع ال و ل يكتب بيت ها ك شو َ ـ . ﻻ 3".split(), " ", " ", "\n\n", "\u200f"]


@settings(max_examples=80)
@given(text=st.lists(st.sampled_from(BITS), max_size=12).map("".join))
def test_the_text_is_kept_and_every_token_is_tagged(dialects, text):
    doc = dialects["levantine"](text)
    assert doc.text == text
    assert all(token.tag_ and token.dep_ for token in doc)


def test_a_dialects_words_are_segmented_around_their_stems(dialects):
    doc = dialects["levantine"]("حيروح عالبيت")
    assert alsel_spacy.segment(doc, "TB") == "ح+ يروح ع+ البيت"
    assert alsel_spacy.segment(doc, "LEM") == "راح بيت"


def test_a_lexicon_of_ones_own_is_saved_with_the_pipeline(tmp_path):
    nlp = alsel_spacy.load_dialect(lexicon=write(tmp_path / "gulf.tsv", '"وايد"\t"كثير"\r\nأبغى\tأريد\n', "utf-8-sig"))
    nlp.to_disk(tmp_path / "gulf")
    for copy in (spacy.load(tmp_path / "gulf"), pickle.loads(pickle.dumps(nlp))):
        assert [token.lemma_ for token in copy("أبغى ماء وايد")] == ["أراد", "ماء", "كثير"]


@pytest.mark.parametrize("line", ["وايد", "وايد\tكثير جدا", "وايد\tكثير\tnoun", "وايد\t-"])
def test_a_bad_lexicon_names_its_line(line, tmp_path):
    with pytest.raises(InputError, match="line 2"):
        alsel_spacy.load_dialect(lexicon=write(tmp_path / "bad.tsv", f"شو\tماذا\n{line}\n"))


NOUNS = "الولد الرجل المعلم الطبيب التاجر الملك الطالب الجندي".split()


def test_words_are_found_in_parallel_text():
    pairs = [(f"قوص {noun} اليوم", f"أطلق {noun} اليوم") for noun in NOUNS] + [(f"نام {x} اليوم",) * 2 for x in NOUNS]
    assert [row[:2] for row in alsel_spacy.words_from_parallel_text(pairs)] == [("قوص", "أطلق")]


def test_words_are_found_by_spelling_and_company():
    standard = [f"{noun} صغير جدا" for noun in NOUNS] + ["هم صغار السن"] * 9
    found = alsel_spacy.words_from_untagged_text([f"{noun} زغير جدا" for noun in NOUNS], standard)
    assert [row[:2] for row in found] == [("زغير", "صغير")]


TEXTS = {
    "MSA": ["ماذا تريد أن تفعل الآن", "لا أعرف أين البيت", "هذا هو الكتاب الذي قرأته"],
    "Egyptian": ["عايز تعمل ايه دلوقتي", "مش عارف البيت فين", "ده الكتاب اللي قريته"],
    "Levantine": ["شو بدك تعمل هلق", "ما بعرف وين البيت", "هيدا الكتاب يلي قريتو"],
}


def test_the_identifier_sets_five_cats_and_marks_dialect_words(tmp_path):
    nlp = blank()
    nlp.add_pipe("alsel_dialect")
    examples = [Example.from_dict(nlp.make_doc(x), {"cats": {label: 1}}) for label in TEXTS for x in TEXTS[label] * 9]
    nlp.initialize(lambda: examples)
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("عايز الكتاب دلوقتي")
    assert list(doc.cats) == ["MSA", "Egyptian", "Levantine", "Gulf", "Maghrebi"]
    assert (max(doc.cats, key=doc.cats.get), sum(doc.cats.values())) == ("Egyptian", pytest.approx(1))
    assert [token._.dialect for token in doc] == ["Egyptian", None, "Egyptian"]
    assert not any(nlp("hello").cats.values())


def test_an_untrained_identifier_says_so():
    nlp = blank()
    nlp.add_pipe("alsel_dialect")
    with pytest.raises(InputError, match="not trained"):
        nlp("شو")
    with pytest.raises(InputError, match="two or more"):
        nlp.initialize()


def test_the_dialect_tagger_reads_a_word_by_its_dialect():
    nlp, examples = blank(), []
    nlp.add_pipe("alsel_dialect_tagger", "tagger")
    for dialect, text in {"Levantine": "عم/PART بيكتب/PROG+V", "Gulf": "عم/NOUN بيكتب/FUT+V"}.items():
        gold = tagged_doc(nlp, text)
        gold.cats = {dialect: 1}
        examples += [Example(nlp.make_doc(gold.text), gold)] * 3
    nlp.config["initialize"]["components"]["tagger"] = {"training": {"members": 2, "share_parts": True, "width": 16}}
    nlp.initialize(lambda: examples)
    for example in examples:
        doc = nlp.make_doc(example.text)
        doc.cats = example.reference.cats
        assert [token.tag_ for token in nlp(doc)] == [token.tag_ for token in example.reference]
