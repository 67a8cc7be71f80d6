"""The entity recogniser's contract, with a small model that knows its sentences by heart."""

import pickle

import pytest
import spacy
from conftest import blank
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example

from alsel_spacy import InputError

GOLD = [
    "زار محمود/B-PER درويش/I-PER بيروت/B-LOC",
    "وصل كريم/B-PER إلى القاهرة/B-LOC",
    "سافر إلى دمشق/B-LOC وبغداد/B-LOC",
    "تعمل في الأمم/B-ORG المتحدة/I-ORG",
    "جاء يزرع/B-PER",
    "قرأ الولد الكتاب",
]
VISIT = "زار محمود درويش بيروت"
VISITED = [("محمود درويش", "PER"), ("بيروت", "LOC")]


def examples(nlp):
    found = []
    for sentence in GOLD:
        items = [item.partition("/") for item in sentence.split()]
        gold = Doc(nlp.vocab, [word for word, _, _ in items], ents=[tag or "O" for _, _, tag in items])
        found.append(Example(nlp.make_doc(gold.text), gold))
    return found


def entities(doc):
    return [(span.text, span.label_) for span in doc.ents]


@pytest.fixture(scope="module")
def nlp():
    nlp = blank()
    ner = nlp.add_pipe("alsel_ner", name="ner")
    ner.initialize(lambda: examples(nlp) * 3, gazetteer={"بيروت": "city"}, training={"width": 16, "members": 2})
    return nlp


@pytest.fixture(scope="module")
def tagging(nlp):
    tagging = spacy.load("alsel_spacy", exclude=["ner", "parser"])
    tagging.add_pipe("alsel_ner", name="ner", after="tagger").from_bytes(nlp.get_pipe("ner").to_bytes())
    return tagging


def test_it_learns_labels_and_is_scored(nlp):
    assert nlp.get_pipe("ner").labels == ("LOC", "ORG", "PER")
    assert entities(nlp(VISIT)) == VISITED
    assert nlp.evaluate(examples(nlp))["ents_f"] == 1


def test_it_needs_no_tagger_and_sets_no_tags_without_one(nlp):
    ner = nlp.get_pipe("ner")
    doc = ner(spacy.blank("ar")(VISIT))
    assert entities(doc) == VISITED
    assert not doc.has_annotation("POS")


def test_an_entity_leaves_out_proclitics(nlp):
    doc = Doc(nlp.vocab, ["سافر", "إلى", "دمشق", "و", "بغداد"], [True, True, True, False, False])
    assert entities(nlp(doc)) == [("دمشق", "LOC"), ("بغداد", "LOC")]


def test_blank_tokens_are_ignored(nlp):
    assert entities(nlp("زار  محمود \u200f درويش  بيروت\n")) == [("محمود \u200f درويش", "PER"), ("بيروت", "LOC")]
    assert [entities(doc) for doc in nlp.pipe(["", " ", VISIT, ""])] == [[], [], VISITED, []]
    assert nlp(" ").has_annotation("ENT_IOB")


def test_no_entity_crosses_a_sentence_boundary(nlp):
    doc = nlp(Doc(nlp.vocab, VISIT.split(), sent_starts=[True, False, True, False]))
    assert doc.ents
    assert all(span.end <= 2 or span.start >= 2 for span in doc.ents)


def test_given_entities_stay_and_its_own_are_replaced(nlp):
    doc = nlp.make_doc(VISIT)
    doc.ents = [Span(doc, 3, 4, "SHIP", kb_id="Q1")]
    assert entities(nlp(doc)) == [("محمود درويش", "PER"), ("بيروت", "SHIP")]

    (doc,) = DocBin(store_user_data=True, docs=[doc]).get_docs(nlp.vocab)
    wary = blank()
    wary.add_pipe("alsel_ner", name="ner", config={"caution": 1000.0}).from_bytes(nlp.get_pipe("ner").to_bytes())
    assert [(span.text, span.label_, span.kb_id_) for span in wary(doc).ents] == [("بيروت", "SHIP", "Q1")]


def test_a_ruler_and_blocked_tokens_come_first(nlp):
    ruler = blank().add_pipe("entity_ruler")
    ruler.add_patterns([{"label": "FAMILY", "pattern": "درويش"}])
    doc = ruler(ruler.nlp.make_doc(VISIT))
    doc.set_ents([], blocked=[doc[3:]], default="unmodified")
    found = entities(nlp.get_pipe("ner")(doc))
    assert found[-1] == ("درويش", "FAMILY")


def test_a_name_becomes_a_proper_noun(tagging):
    with tagging.select_pipes(disable="ner"):
        assert tagging("جاء يزرع")[1].pos_ == "VERB"
    name = tagging("جاء يزرع")[1]
    assert (name.pos_, name.tag_, name.lemma_, name.morph.get("Person")) == ("PROPN", "NN", "يزرع", [])
    assert [token.pos_ for token in tagging("تعمل في الأمم المتحدة").ents[0]] != ["PROPN", "PROPN"]


def test_a_given_part_of_speech_stays(tagging):
    doc = tagging.make_doc("جاء يزرع")
    doc[1].pos_ = "VERB"
    assert [(token.ent_type_, token.pos_) for token in tagging(doc)][1] == ("PER", "VERB")


def test_it_is_saved(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert entities(copy(VISIT)) == VISITED


def test_update_warns(nlp):
    with pytest.warns(UserWarning, match="cannot learn from update"):
        nlp.update(examples(nlp))


def test_it_refuses_to_run_or_learn_with_nothing():
    nlp = blank()
    nlp.add_pipe("alsel_ner")
    with pytest.raises(InputError, match="not trained"):
        nlp(VISIT)
    with pytest.raises(InputError, match="no entities"):
        nlp.initialize()
