import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.lang.ar import Arabic
from spacy.tokens import Doc

import alsel_spacy
from alsel_spacy.pipeline.clitic_tokenizer import CliticTokenizer

# Some are cut by what stands beside them, which must not be in another text.
WORDS = ["وكتبها", "ألم", "يكتب", "الدكتور", "بشار", "بالـ", "Wi-Fi", "لايمكن", "للجنة", ".", "\n", "\u200f", " "]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join), max_size=7)


def described(docs):
    return [[(token.text_with_ws, token.norm_, token.tag_, token.lemma_) for token in doc] for doc in docs]


@pytest.fixture(scope="module")
def nlp():
    return alsel_spacy.load(exclude=["ner", "parser", "diacritizer"])


@settings(max_examples=60)
@given(TEXTS, st.integers(1, 8))
def test_a_text_is_analysed_alike_alone_and_in_a_batch(nlp, texts, batch_size):
    assert described(nlp.pipe(texts, batch_size=batch_size)) == described(map(nlp, texts))


def test_the_tokeniser_gets_whole_batches_and_no_more(nlp, monkeypatch):
    sizes = []
    usual_cuts = nlp.tokenizer.usual_cuts
    monkeypatch.setattr(nlp.tokenizer, "usual_cuts", lambda texts: sizes.append(len(texts)) or usual_cuts(texts))
    texts = iter(["وكتبها"] * 7)
    docs = nlp.pipe(texts, batch_size=3)
    next(docs)
    assert sizes == [3]
    assert len(list(texts)) == 4


def test_docs_and_contexts_keep_their_places(nlp):
    own = Doc(nlp.vocab, ["وكتبها"])
    docs = list(nlp.pipe(["وكتبها", own, "بالقلم"]))
    assert docs[1] is own
    assert [len(doc) for doc in docs] == [3, 1, 2]
    pairs = nlp.pipe([("وكتبها", "first"), ("بالقلم", "second")], as_tuples=True)
    assert [(len(doc), context) for doc, context in pairs] == [(3, "first"), (2, "second")]


def test_a_text_that_is_too_long_is_still_refused(nlp, monkeypatch):
    monkeypatch.setattr(nlp, "max_length", 10)
    with pytest.raises(ValueError, match="E088"):
        list(nlp.pipe(["كتاب", "كتاب " * 3]))


class Titling(CliticTokenizer):
    def __call__(self, text):
        return super().__call__(f"عنوان {text}")


def test_a_users_own_way_to_make_docs_is_followed(nlp, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(nlp, "make_doc", lambda text: nlp.tokenizer(text.strip("*")))
        assert next(nlp.pipe(["*كتاب*"])).text == "كتاب"
    monkeypatch.setattr(nlp, "tokenizer", Titling(nlp.vocab, split_clitics=True))
    assert next(nlp.pipe(["كتاب"])).text == next(nlp.tokenizer.pipe(["كتاب"])).text == "عنوان كتاب"


def test_it_is_still_spacys_arabic_when_saved_or_pickled(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    for other in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert isinstance(other, Arabic)
        assert type(other) is type(nlp)
        assert [token.text for token in next(other.pipe(["وكتبها"]))] == ["و", "كتب", "ها"]
