import pytest
import spacy
from conftest import blank, tagged_doc
from hypothesis import assume, given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from alsel_spacy import InputError


def chunker(nlp, **settings):
    nlp.add_pipe("alsel_chunker", config=settings)
    return nlp


ARABIC = chunker(blank())
ENGLISH = chunker(spacy.blank("en"))


def arcs(nlp, text):
    return {(t.head.text, t.text, t._.chunk_rule) for t in nlp(tagged_doc(nlp, text)) if t._.chunk_rule}


def test_the_arabic_examples_of_the_thesis():
    assert arcs(ARABIC, "اذكروا/VV نعمتي/NN+PRO") == {("اذكروا", "نعمتي", "verb_noun")}
    assert arcs(ARABIC, "قد/PART علم/VV كل/DET أناس/NN مشربهم/NN+PRO") == {
        ("علم", "أناس", "verb_first_noun"),
        ("علم", "مشربهم", "verb_second_noun"),
    }
    assert arcs(ARABIC, "لا/PART تفسدوا/VV في/PREP الأرض/NN") == {
        ("تفسدوا", "الأرض", "verb_prep_noun"),
        ("الأرض", "في", "prep_noun"),
    }


def test_the_english_examples_of_the_thesis():
    assert arcs(ENGLISH, "mankind/NN has/VH believed/VV") == {("believed", "mankind", "subject_verb")}
    assert arcs(ENGLISH, "kindle/VV a/AT camp/NN fire/NN") == {("kindle", "fire", "verb_object")}
    assert arcs(ENGLISH, "corrupt/VV in/PR the/AT earth/NN") == {
        ("corrupt", "earth", "verb_prep_noun"),
        ("earth", "in", "prep_noun"),
    }


def test_the_most_specific_rule_wins_wherever_it_is_listed():
    nlp = chunker(blank(), rules={"short": "head=NN nmod=NN", "long": "head=VV NN obj=NN"})
    assert arcs(nlp, "علم/VV آدم/NN الأسماء/NN") == {("علم", "الأسماء", "long")}


@given(st.lists(st.tuples(st.sampled_from(["NN", "VV", "PREP", "DET", "CONJ+VV", "_SP", ""]), st.booleans())))
def test_sentences_stay_whole_trees(tokens):
    assume(not tokens or any(tag for tag, _ in tokens))
    starts = [i == 0 or start for i, (_, start) in enumerate(tokens)]
    doc = ARABIC(Doc(ARABIC.vocab, ["ك"] * len(tokens), tags=[tag for tag, _ in tokens], sent_starts=list(starts)))
    assert [token.is_sent_start for token in doc] == starts
    assert [token.dep_ for token in doc].count("ROOT") == sum(starts)


def test_noun_chunks_survive_bytes():
    doc = ARABIC(tagged_doc(ARABIC, "قرأ/VV هذا/DEMO الكتاب/NN الجديد/NN وكتب/CONJ+VV رسالة/NN"))
    for copy in (doc, Doc(ARABIC.vocab).from_bytes(doc.to_bytes())):
        assert [chunk.text for chunk in copy.noun_chunks] == ["هذا الكتاب الجديد", "رسالة"]


def test_precision_by_rule():
    words = ["تؤثرون", "الحياة", "الدنيا"]
    gold = Doc(ARABIC.vocab, words, heads=[0, 0, 1], deps=["ROOT", "obj", "amod"])
    scores = ARABIC.evaluate([Example(Doc(ARABIC.vocab, words, tags=["VV", "NN", "NN"]), gold)])
    assert scores["arc_per_rule"] == {"verb_first_noun": {"p": 1, "n": 1}, "verb_second_noun": {"p": 0, "n": 1}}


@pytest.mark.parametrize("rule", ["head=VV obj=NN*", "VV obj=NN", "head=VV (NN"])
def test_a_bad_rule_is_refused(rule):
    with pytest.raises(InputError):
        chunker(blank(), rules={"bad": rule})
