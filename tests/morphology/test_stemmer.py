import pytest
import spacy
from conftest import blank
from spacy.tokens import Doc
from spacy.training import Example

from alsel_spacy import InputError


def stemmer(nlp, corpus, **settings):
    nlp.add_pipe("alsel_stemmer", config=settings)
    nlp.initialize(lambda: [Example.from_dict(nlp.make_doc(corpus), {})])
    return nlp


@pytest.mark.parametrize(
    ("make", "words", "stem"),
    [
        (blank, "أصاب أصابها أصابت أصابك أصابهم", "أصاب"),
        (blank, "ختم يختم وختم نختم", "ختم"),
        (blank, "ماكثون ماكثين", "ماكث"),
        (blank, "مذعنين", "مذعنين"),
        (lambda: spacy.blank("en"), "conceal conceals concealed concealing", "conceal"),
        (lambda: spacy.blank("en"), "change changed changing", "chang"),
    ],
)
def test_the_clusters_of_tables_6_13_to_6_19(make, words, stem):
    assert {token._.stem for token in stemmer(make(), words)(words)} == {stem}


def test_an_unseen_word_joins_its_cluster():
    assert stemmer(blank(), "شرح نشرح")("فَشَرَحُوا")[0]._.stem == "شرح"


def test_cluster_precision_of_table_6_17():
    nlp = stemmer(blank(), "الشر الشرك بالشر")
    gold = Doc(nlp.vocab, ["الشر", "الشرك", "بالشر"], lemmas=["شر", "شرك", "شر"])
    assert nlp.evaluate([Example(nlp.make_doc(gold.text), gold)])["stem_p"] == pytest.approx(1 / 3)


def test_affixes_for_another_language():
    nlp = stemmer(spacy.blank("es"), "gato gatos", suffixes=["s"])
    assert nlp("gatos")[0]._.stem == "gato"


def test_no_corpus_is_an_error():
    nlp = blank()
    nlp.add_pipe("alsel_stemmer")
    with pytest.raises(InputError, match="no words"):
        nlp.initialize()
