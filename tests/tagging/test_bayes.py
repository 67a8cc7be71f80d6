import pytest
from conftest import blank, tagged_examples

from alsel_spacy import InputError

TRAINING = ["المسلمون/NN يكتبون/VV", "المعلمون/NN يعلمون/VV", "الكتاب/NN"]


def trained(texts, **settings):
    nlp = blank()
    nlp.add_pipe("alsel_bayes_tagger", config=settings)
    nlp.initialize(tagged_examples(nlp, texts))
    return nlp


def test_unseen_words_are_tagged_by_their_ends():
    assert [(t.tag_, t.pos_) for t in trained(TRAINING)("المؤمنون يكتمون")] == [("NN", "NOUN"), ("VV", "VERB")]


def test_backoff_to_fewer_letters():
    assert trained(TRAINING, backoff=False)("يشربون")[0].tag_ == "UN"
    assert trained(TRAINING, backoff=True)("يشربون")[0].tag_ == "VV"


@pytest.mark.parametrize(("weight", "tag"), [(None, "VV"), (1.4, "NN"), (10.0, "VV")])
def test_emission_weight_sets_letters_against_context(weight, tag):
    # Equation 4.5 gives NN 0.4a + 1 and VV 0.6a, so the noun wins while a < 5.
    nlp = trained(["ذهب/VV"] * 3 + ["من/PREP ذهب/NN"] * 2, emission_weight=weight)
    assert nlp("من ذهب")[1].tag_ == tag


def test_no_gold_is_an_error():
    nlp = blank()
    nlp.add_pipe("alsel_bayes_tagger")
    with pytest.raises(InputError, match="no tagged text"):
        nlp.initialize()
    with pytest.raises(InputError, match="not trained"):
        nlp("كتاب")


def test_another_tagset_keeps_its_own_tags_for_numbers_and_punctuation():
    assert [token.tag_ for token in trained(["كتاب/N 5/CD ./PUNC"])("كتاب 5.")] == ["N", "CD", "PUNC"]
