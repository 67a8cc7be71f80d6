"""Special cases, `explain` and `pipe`, on each of our tokenisers."""

import pickle

import pytest
import spacy
from spacy.attrs import NORM, ORTH

from alsel_spacy import InputError

TOKENIZERS = [
    {"@tokenizers": "alsel.Tokenizer.v1"},
    {"@tokenizers": "alsel.CliticTokenizer.v1"},
    {"@tokenizers": "alsel.DialectTokenizer.v1", "dialect": "egyptian"},
]


def make_tokenizer(settings):
    return spacy.blank("ar", config={"nlp": {"tokenizer": settings}}).tokenizer


def texts(doc):
    return [token.text for token in doc]


@pytest.mark.parametrize("settings", TOKENIZERS, ids=lambda settings: settings["@tokenizers"])
def test_special_cases_hold_beside_punctuation_and_are_saved(settings):
    tokenizer = make_tokenizer(settings)
    tokenizer.add_special_case("عبدالله", [{ORTH: "عبد"}, {ORTH: "الله"}])
    tokenizer.add_special_case("د.", [{ORTH: "د.", NORM: "دكتور"}])
    tokenizer.add_special_case("وبالبيت", [{"ORTH": "وبالبيت"}])
    tokenizer.add_special_case("أبو ظبي", [{"ORTH": "أبو ظبي"}])
    text = "(د.عبدالله)، وبالبيت! أبو ظبي محمد."
    expected = ["(", "د.", "عبد", "الله", ")", "،", "وبالبيت", "!", "أبو ظبي", "محمد", "."]
    loaded = make_tokenizer(settings).from_bytes(tokenizer.to_bytes())
    for copy in tokenizer, loaded, pickle.loads(pickle.dumps(tokenizer)):
        (doc,) = copy.pipe([text])
        assert (doc.text, texts(doc), doc[1].norm_) == (text, expected, "دكتور")
        assert [piece for _, piece in copy.explain(text)] == expected


def test_it_explains_as_spacy_does():
    ours = make_tokenizer(TOKENIZERS[0])
    theirs = spacy.blank("ar").tokenizer
    for tokenizer in ours, theirs:
        tokenizer.add_special_case("عبدالله", [{ORTH: "عبد"}, {ORTH: "الله"}])
    assert ours.explain("جاء  عبدالله") == theirs.explain("جاء  عبدالله")


def test_it_explains_clitics():
    explained = make_tokenizer(TOKENIZERS[1]).explain("وكتابهم")
    assert explained == [("PREFIX", "و"), ("TOKEN", "كتاب"), ("SUFFIX", "هم")]


def test_the_longest_case_holds():
    tokenizer = make_tokenizer(TOKENIZERS[0])
    for text in "ق.", "ق.م.":
        tokenizer.add_special_case(text, [{ORTH: text}])
    assert texts(tokenizer("ق.م. ق.ب")) == ["ق.م.", "ق.", "ب"]


@pytest.mark.parametrize(
    ("tokens", "message"),
    [
        ([{ORTH: "عن"}, {ORTH: "ما"}], "must spell it"),
        ([{ORTH: "عما", "LEMMA": "عن"}], "only ORTH and NORM"),
        ([{ORTH: "عما"}, {NORM: "ما"}], "no ORTH"),
        (["ع", "ما"], "needs a dict"),
    ],
)
def test_a_bad_case_is_refused(tokens, message):
    with pytest.raises(InputError, match=message):
        make_tokenizer(TOKENIZERS[0]).add_special_case("عما", tokens)


def test_two_words_that_a_special_case_parts_are_each_tagged_as_a_word():
    nlp = spacy.load("alsel_spacy")
    nlp.tokenizer.add_special_case("عبدالله", [{ORTH: "عبد"}, {ORTH: "الله"}])
    assert [(token.tag_, token.pos_) for token in nlp("جاء عبدالله")[1:]] == [("NN", "PROPN"), ("NN", "PROPN")]
