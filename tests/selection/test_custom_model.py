"""A user's own model gets saving and glossaries from the proposer."""

import pytest
import spacy
from conftest import write

import alsel_spacy
from alsel_spacy.selection.model import Choices, SelectionModel, numbered_tokens


@spacy.registry.misc("test.WordList.v1")
class WordList(SelectionModel):
    """Reads each pair as a word and its translation."""

    def __init__(self, origin: str | None = "word"):
        self.origin = origin
        self.words = {}

    def learn(self, corpus, examples):
        self.words = dict(corpus.pairs)

    def choose(self, docs, source):
        choices = Choices()
        for number, token in numbered_tokens(docs, source):
            if token.text in self.words:
                choices.add(number, [(self.words[token.text], 1.0)], self.origin)
        return choices

    def state(self):
        return self.words

    def restore(self, state):
        self.words = state


def learned_with(english, **settings):
    nlp = spacy.blank("ar")
    proposer = nlp.add_pipe("alsel_proposer", config={"model": {"@misc": "test.WordList.v1", **settings}})
    proposer.learn(nlp, [("خبز", "bread"), ("ماء", "water")], english, alsel_spacy.Workers())
    return nlp


def translations(doc):
    return {token.text: token._.translation for token in doc if token._.translation}


def test_choices_land_on_their_tokens_despite_blank_tokens_and_empty_docs(english):
    docs = learned_with(english).pipe(["  هذا \n خبز", "", "ماء  بارد"])
    assert [translations(doc) for doc in docs] == [{"خبز": "bread"}, {}, {"ماء": "water"}]


def test_with_no_origin_it_abstains(english):
    (token,) = learned_with(english, origin=None)("خبز")
    assert token._.translation is None
    assert token._.candidates == [("bread", 1.0)]


def test_it_is_saved_and_a_glossary_overrules_it(english, tmp_path):
    alsel_spacy.save(learned_with(english), tmp_path / "out")
    nlp = spacy.load(tmp_path / "out")
    alsel_spacy.use_glossary(nlp, write(tmp_path / "terms.tsv", "خبز\tloaf\n"))
    assert translations(nlp("خبز ماء")) == {"خبز": "loaf", "ماء": "water"}


def test_a_missing_method_is_named():
    class Incomplete(SelectionModel):
        def learn(self, corpus, examples):
            pass

    with pytest.raises(TypeError, match="choose"):
        Incomplete()
