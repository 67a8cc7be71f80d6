"""The analyser's components, trained from nothing on a user's own treebank."""

import pytest
import spacy
from conftest import blank, tagged_examples
from spacy.language import Language

from alsel_spacy import InputError

NOUNS = ["كتاب", "قلم", "بيت", "مفتاح", "دفتر", "باب"]


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    """A treebank with tags of its own, in which ب is a clitic and a pronoun is not."""
    path = tmp_path_factory.mktemp("treebank") / "train.conllu"
    sentence = "1 جاء جاء VERB v|2-3 بال{0} _ _ _|2 ب ب ADP p|3 ال{0} {0} NOUN n|4 {0}هم {0} NOUN n|5 . . PUNCT z"
    rows = (["\t".join([*row.split(), *"_____"]) for row in sentence.format(noun).split("|")] for noun in NOUNS)
    path.write_text("\n\n".join(map("\n".join, rows)), "utf-8")
    corpus = {"corpus": {"@readers": "alsel.Conllu.v1", "path": str(path)}}
    return {
        "nlp": {"tokenizer": {"@tokenizers": "alsel.CliticTokenizer.v1"}},
        "initialize": {"tokenizer": corpus, "components": {"alsel_tagger": corpus, "alsel_lemmatizer": corpus}},
    }


def trained(config):
    nlp = spacy.blank("ar", config=config)
    nlp.add_pipe("alsel_tagger")
    nlp.add_pipe("alsel_lemmatizer")
    nlp.initialize()
    return nlp


def test_they_learn_the_treebanks_conventions_and_keep_them(config, tmp_path):
    nlp = trained(config)
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path)):
        found = [(token.text, token.tag_, token.lemma_) for token in copy("جاء بالأقلام بيتهم.")]
        assert found == [
            ("جاء", "v", "جاء"),
            ("ب", "p", "ب"),
            ("الأقلام", "n", "قلم"),
            ("بيتهم", "n", "بيت"),
            (".", "z", "."),
        ]


def test_training_is_reproducible(config):
    assert trained(config).to_bytes() == trained(config).to_bytes()


def test_the_tokeniser_works_alone_with_what_the_package_learned():
    nlp = spacy.blank("ar", config={"nlp": {"tokenizer": {"@tokenizers": "alsel.CliticTokenizer.v1"}}})
    assert [token.text for token in nlp("وبكتبهم")] == ["و", "ب", "كتب", "هم"]


def test_the_tagger_works_on_spacys_own_tokens(analyser):
    nlp = spacy.blank("ar")
    nlp.add_pipe("tagger", source=analyser)
    assert [token.tag_ for token in nlp("ويقرأ الطلاب بكتبهم")] == ["CONJ+VV", "NN", "PREP+NN+PRO"]


@pytest.mark.parametrize("factory", ["alsel_tagger", "alsel_lemmatizer"])
def test_no_gold_is_an_error(factory):
    nlp = blank()
    nlp.add_pipe(factory)
    with pytest.raises(InputError, match="to learn from"):
        nlp.initialize()


@pytest.mark.parametrize(("constrain", "tags"), [(None, "VV VV"), ("uniform", "NN VV"), ("frequency", "NN VV")])
def test_the_analyser_constrains_the_bayes_tagger(constrain, tags):
    nlp = blank()
    nlp.add_pipe("alsel_bayes_tagger", config={"constrain": constrain})
    nlp.initialize(tagged_examples(nlp, ["يكتبون/VV يكتبين/VV"]))
    assert " ".join(token.tag_ for token in nlp("ياسمين يفرمتون")) == tags  # jasmine, and an unlisted verb


@pytest.mark.parametrize(("constrain", "tag"), [("uniform", "NN"), ("frequency", "VV")])
def test_frequency_weights_count_the_analyses(constrain, tag):
    nlp = blank()
    nlp.add_pipe("alsel_bayes_tagger", config={"constrain": constrain, "emission_weight": None})
    nlp.initialize(tagged_examples(nlp, ["كتب/NN"] * 3 + ["كتب/VV"] * 2))
    assert nlp("كتب")[0].tag_ == tag  # two of its three analyses are verbs


@Language.factory("says", default_config={"tags": ""})
def make_fixed_tagger(nlp, name, tags):
    def tagger(doc):
        for token, tag in zip(doc, tags.split(), strict=True):
            token.tag_ = tag
        return doc

    return tagger


def test_the_vote_takes_the_majority_then_the_first_and_marks_disputes():
    nlp = blank()
    for name, tags in {"a": "NN NN NN", "b": "NN VV VV", "c": "NN VV PART"}.items():
        nlp.add_pipe("says", name, config={"tags": tags})
    nlp.add_pipe("alsel_vote", config={"taggers": ["a", "b", "c"]})
    doc = nlp("كتاب ذهب من")
    assert [token.tag_ for token in doc] == ["NN", "VV", "NN"]
    assert [token._.votes for token in doc][:2] == [None, {"a": "NN", "b": "VV", "c": "VV"}]
