"""The translation of a token that was merged from several words, before the proposer or after it."""

import pytest
import spacy
from conftest import best, write
from spacy.tokens import DocBin

import alsel_spacy

SIDES = [{"before": "proposer"}, {"after": "proposer"}]


@pytest.fixture(scope="module")
def loaded(folder, tmp_path_factory):
    nlp = spacy.load(folder)
    glossary = tmp_path_factory.mktemp("merged") / "glossary.csv"
    alsel_spacy.use_glossary(nlp, write(glossary, "باب المدينة,city gate\nكوفيد-19,COVID-19\n"))
    return nlp


@pytest.fixture
def nlp(loaded):
    own = list(loaded.component_names)
    yield loaded
    for name in set(loaded.component_names) - set(own):
        loaded.remove_pipe(name)


def translations(doc):
    return {token.text: token._.translation for token in doc}


@pytest.mark.parametrize("side", SIDES)
def test_a_noun_chunk_has_all_its_words_translations(nlp, side):
    words = best(nlp, "قرأ في الكتاب الجديد")
    nlp.add_pipe("merge_noun_chunks", **side)
    doc = nlp("قرأ في الكتاب الجديد")
    assert translations(doc) == {"قرأ": words[0], "في": None, "الكتاب الجديد": "book new"}
    assert [text for text, _ in doc[2]._.candidates] == ["book new"]
    assert doc[2]._.origin == "phrase"
    (copy,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    assert translations(copy) == translations(doc[1:].as_doc(copy_user_data=True)) | {"قرأ": words[0]}
    assert translations(copy) == translations(doc)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(
    ("entity", "translation"),
    [
        ("باب المدينة", "city gate"),
        ("باب المدينة الجديد", "city gate new"),
        ("كوفيد-19", "COVID-19"),
        ("والكتاب", "book"),
    ],
)
def test_an_entity_has_the_translations_of_its_terms_and_words(nlp, side, entity, translation):
    nlp.add_pipe("entity_ruler", before="proposer").add_patterns([{"label": "THING", "pattern": entity}])
    nlp.add_pipe("merge_entities", **side)
    found = translations(nlp(f"وجد الملك {entity}"))
    assert found["الملك"] == "king"
    assert found[entity] == translation


def test_a_doc_that_was_merged_by_hand_can_be_translated(nlp):
    doc = nlp("فتح الملك باب المدينة", disable=["proposer"])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:])
    nlp.get_pipe("proposer")(doc)
    assert doc[2]._.translation == "city gate"
    assert [span.text for span in doc.spans["terms"]] == ["باب المدينة"]


def test_the_user_can_set_a_merged_tokens_translation(nlp):
    doc = nlp("قرأ الملك الكتاب الجديد")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:], attrs={"_": {"translation": "new book"}})
    doc[1]._.translation = "monarch"
    assert [token._.translation for token in doc[1:]] == ["monarch", "new book"]


def test_a_merger_does_not_reach_glossaries_or_checks(folder, tmp_path):
    nlp = spacy.load(folder)
    nlp.add_pipe("merge_noun_chunks", before="proposer")
    alsel_spacy.use_glossary(nlp, write(tmp_path / "g.csv", "الكتاب الجديد,novel\n"))
    assert nlp("قرأ في الكتاب الجديد")[-1]._.translation == "novel"
    ((_, departure),) = alsel_spacy.check(nlp, [("في الكتاب الجديد", "In the new book")])
    assert departure.expected == "novel"
