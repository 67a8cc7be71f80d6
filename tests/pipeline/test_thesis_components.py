"""The thesis's components beside annotations that others have made."""

import pytest
from conftest import blank, tagged_examples
from spacy.training import Example

# ذهب is a verb, "went", except after من, where it is "gold".
TRAINING = ["ذهب/VV"] * 3 + ["من/PREP ذهب/NN"] * 2
TAGGERS = ["alsel_bayes_tagger", "alsel_rule_tagger"]


def tagger(factory, **settings):
    nlp = blank()
    nlp.add_pipe(factory, name="tagger", config=settings)
    nlp.initialize(tagged_examples(nlp, TRAINING))
    return nlp


def annotations(doc):
    return [(token.tag_, token.pos_) for token in doc]


@pytest.mark.parametrize("factory", TAGGERS)
@pytest.mark.parametrize(("overwrite", "first"), [(False, ("RELPRO", "PRON")), (True, ("PREP", "ADP"))])
def test_a_given_tag_stays_unless_it_may_be_overwritten(factory, overwrite, first):
    nlp = tagger(factory, overwrite=overwrite)
    doc = nlp.make_doc("مِنْ .")
    doc[0].tag_ = "RELPRO"
    assert annotations(nlp(doc)) == [first, ("PU", "PUNCT")]


@pytest.mark.parametrize("factory", TAGGERS)
def test_what_an_attribute_ruler_sets_stays(factory):
    nlp = tagger(factory)
    ruler = nlp.add_pipe("attribute_ruler", first=True)
    ruler.add([[{"ORTH": "مصر"}]], {"TAG": "NN", "POS": "PROPN"})
    assert annotations(nlp("مِنْ مصر")) == [("PREP", "ADP"), ("NN", "PROPN")]


def test_a_given_tag_is_context_for_the_next_word():
    nlp = tagger("alsel_bayes_tagger")
    assert nlp("بـ ذهب")[1].tag_ == "VV"
    doc = nlp.make_doc("بـ ذهب")
    doc[0].tag_ = "PREP"
    assert nlp(doc)[1].tag_ == "NN"


def test_a_tagger_replaces_its_own_earlier_tags():
    nlp = tagger("alsel_bayes_tagger")
    doc = nlp("ذهب")
    assert annotations(doc) == [("VV", "VERB")]
    nlp.initialize(tagged_examples(nlp, ["ذهب/NN"]))
    assert annotations(nlp(doc)) == [("NN", "NOUN")]


def test_corrected_tags_are_not_taken_for_given_ones():
    nlp = blank()
    bayes = nlp.add_pipe("alsel_bayes_tagger", config={"emission_weight": None})
    nlp.add_pipe("alsel_tbl", config={"folds": 1})
    nlp.initialize(tagged_examples(nlp, TRAINING))
    doc = nlp("من ذهب")
    assert annotations(doc)[1] == ("NN", "NOUN")
    assert annotations(bayes(doc))[1] == ("VV", "VERB")


@pytest.mark.parametrize("factory", TAGGERS)
def test_an_empty_text(factory):
    assert len(tagger(factory)("")) == 0


@pytest.mark.parametrize(
    ("factory", "gold"),
    [
        ("alsel_bayes_tagger", {"tags": ["NN"]}),
        ("alsel_rule_tagger", {"tags": ["NN"]}),
        ("alsel_tbl", {"tags": ["NN"]}),
        ("alsel_chunker", {"heads": [0], "deps": ["ROOT"]}),
        ("alsel_dialect", {"cats": {"MSA": 1.0}}),
    ],
)
def test_update_warns_only_of_gold_that_is_meant_for_it(factory, gold, recwarn):
    nlp = blank()
    nlp.add_pipe(factory)
    nlp.update([Example.from_dict(nlp.make_doc("كتاب"), {"lemmas": ["كتاب"]})])
    assert not [warning for warning in recwarn if "cannot learn" in str(warning.message)]
    with pytest.warns(UserWarning, match=f"'{factory}' cannot learn from update"):
        nlp.update([Example.from_dict(nlp.make_doc("كتاب"), gold)])
