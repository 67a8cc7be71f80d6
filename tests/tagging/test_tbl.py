import pytest
import spacy
from conftest import blank, tagged_examples
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.language import Language

from alsel_spacy import InputError


@Language.component("everything_is_a_noun")
def everything_is_a_noun(doc):
    for token in doc:
        token.tag_ = "NN"
    return doc


def corrected(nlp, texts, **settings):
    tbl = nlp.add_pipe("alsel_tbl", config=settings)
    tbl.initialize(tagged_examples(nlp, texts), nlp=nlp)
    return [str(rule) for rule in tbl.rules]


def test_brills_example_over_spacys_own_attribute_ruler():
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("attribute_ruler")
    for word, tag in {"the": "AT", "we": "PN", "can": "VM", "rusted": "VV", "fell": "VV", "go": "VV"}.items():
        ruler.add([[{"LOWER": word}]], {"TAG": tag})
    texts = ["the/AT can/NN rusted/VV", "the/AT can/NN fell/VV", "we/PN can/VM go/VV"]
    assert corrected(nlp, texts) == ["VM -> NN if tag@-1 = AT"]
    assert [token.tag_ for token in nlp("we can go the can")] == ["PN", "VM", "VV", "AT", "NN"]


def test_a_foreign_tagset_is_left_whole():
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("attribute_ruler")
    for word, tag in {"it": "PRP", "costs": "NNS", "$": "$", "5": "CD", ".": "."}.items():
        ruler.add([[{"LOWER": word}]], {"TAG": tag})
    corrected(nlp, ["it/PRP costs/VBZ $/$ 5/CD ./."] * 2)
    assert [token.tag_ for token in nlp("it costs $5.")] == ["PRP", "VBZ", "$", "CD", "."]


def test_affix_templates_reach_unseen_words():
    nlp = blank()
    nlp.add_pipe("everything_is_a_noun")
    rules = corrected(nlp, ["كتبوا/VV", "شربوا/VV", "دخلوا/VV", "دنيا/NN", "عصا/NN"])
    assert rules == ["NN -> VV if suffix2@0 = وا"]
    assert nlp("خرجوا")[0].tag_ == "VV"


@pytest.mark.parametrize(("folds", "learns"), [(1, False), (4, True)])
def test_it_learns_from_the_mistakes_on_held_out_text(folds, learns):
    nlp = blank()
    nlp.add_pipe("alsel_bayes_tagger")
    tbl = nlp.add_pipe("alsel_tbl", config={"folds": folds})
    nlp.initialize(tagged_examples(nlp, [f"في/PREP {noun}/NN" for noun in ("بيت", "نهر", "سوق", "جبل")]))
    assert bool(tbl.rules) == learns
    assert (nlp("في غرفة")[1].tag_ == "NN") == learns


WORDS = st.tuples(st.sampled_from(["a", "b", "ab", "ba"]), st.sampled_from(["NN", "VV", "AJ"])).map("/".join)


@settings(max_examples=25)
@given(st.lists(st.lists(WORDS, min_size=1, max_size=6).map(" ".join), min_size=1, max_size=6))
def test_every_rule_mends_more_than_it_breaks(texts):
    def errors(max_rules):
        nlp = spacy.blank("xx")
        nlp.add_pipe("everything_is_a_noun")
        rules = corrected(nlp, texts, min_score=1, max_rules=max_rules)
        wrong = 0
        for example in tagged_examples(nlp, texts)():
            for gold, token in zip(example.reference, nlp(example.text), strict=True):
                wrong += gold.tag_ != token.tag_
        return len(rules), wrong

    rule_count, errors_after = errors(max_rules=100)
    _, errors_before = errors(max_rules=0)
    assert errors_after <= errors_before - rule_count


def test_bad_settings_are_named():
    with pytest.raises(InputError, match="colour@1"):
        blank().add_pipe("alsel_tbl", config={"templates": ["colour@1"]})
    with pytest.raises(InputError, match="no component before it"):
        corrected(blank(), ["كتاب/NN"])
