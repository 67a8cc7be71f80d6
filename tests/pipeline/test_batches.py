"""A batch gives what its Docs give alone, whatever the caches hold."""

import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from conftest import PAIRS, blank, write
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

import alsel_spacy
from alsel_spacy import InputError

WORDS = [*{word: 0 for source, _ in PAIRS for word in source.split()}, "ألم", ".", "؟", "\n\n", "\u200f", "WHO", "12"]
WORDS += ["تم", "حذف"]


def annotations(doc):
    native = [(t.text, t.norm_, t.tag_, t.pos_, str(t.morph), t.lemma_, t.head.i, t.dep_, t.is_sent_start) for t in doc]
    return native, dict(doc.user_data), [(span.start, span.end) for span in doc.spans["terms"]]


@settings(max_examples=40)
@given(texts=st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), max_size=6))
def test_pipe_equals_one_call_for_each_text(learned, texts):
    assert [annotations(doc) for doc in learned.pipe(texts)] == [annotations(learned(text)) for text in texts]


def test_strings_come_back_after_a_memory_zone():
    nlp = spacy.load("alsel_spacy")
    with nlp.memory_zone():
        nlp("وبمستشفياتهم")
    assert [(t.lemma_, t.tag_) for t in nlp("وبمستشفياتهم")][2] == ("مستشفى", "NN")


def test_full_caches_and_threads_change_nothing(learned, monkeypatch):
    texts = [" ".join(random.Random(n).choices(WORDS, k=9)) for n in range(60)]
    expected = [annotations(learned(text)) for text in texts]
    monkeypatch.setattr("alsel_spacy.ml.caching.LIMIT", 5)
    with ThreadPoolExecutor(4) as pool:
        assert [annotations(doc) for doc in pool.map(learned, texts)] == expected


def test_the_longest_term_of_a_glossary_wins(tmp_path):
    text = "قرأ الرجل الرسالة في بيت الملك قرب المدينة"
    nlp = alsel_spacy.learn(PAIRS, glossary=write(tmp_path / "g.tsv", f"الرسالة في\tshort\n{text}\tlong\n"))
    doc = nlp(text)
    assert [span._.translation for span in doc.spans["terms"]] == ["long"]


def test_an_error_handler_is_used():
    nlp, failed = blank(), []
    nlp.add_pipe("alsel_tagger")
    with pytest.raises(InputError):
        list(nlp.pipe(["كتب"]))
    nlp.set_error_handler(lambda name, component, docs, error: failed.append(name))
    assert (list(nlp.pipe(["كتب"])), failed) == ([], ["alsel_tagger"])


def test_the_parsers_error_handler_is_used():
    nlp, failed = blank(), []
    nlp.add_pipe("alsel_parser")
    with pytest.raises(KeyError, match="not been allocated"):
        list(nlp.pipe(["كتب"]))
    nlp.set_error_handler(lambda name, component, docs, error: failed.append(name))
    assert (list(nlp.pipe(["كتب"])), failed) == ([], ["alsel_parser"])


BARE = spacy.blank("xx")
ELEMENTS = st.tuples(st.sampled_from(["A", "B", "A|B"]), st.sampled_from(["", "?", "*", "+"]))


@given(st.lists(ELEMENTS, min_size=1, max_size=4), st.text("ABC", max_size=10))
def test_patterns_match_as_regular_expressions_do(elements, tags):
    source = " ".join(tag + repeat for tag, repeat in elements)
    chunker = BARE.create_pipe("alsel_chunker", config={"rules": {}, "noun_phrase": source})
    doc = chunker(Doc(BARE.vocab, list(tags), tags=list(tags)))
    regex = "".join(f"[{tag}]{repeat}" for tag, repeat in elements)
    expected = [match.span() for match in re.finditer(regex, tags) if match[0]]
    assert [(chunk.start, chunk.end) for chunk in doc.noun_chunks] == expected
