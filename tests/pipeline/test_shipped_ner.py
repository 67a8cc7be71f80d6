import json

import pytest
from conftest import alsel

import alsel_spacy


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("فاطمة", [("فاطمة", "PER")]),
        ("سافر خالد إلى تونس وباريس", [("خالد", "PER"), ("تونس", "LOC"), ("باريس", "LOC")]),
        ("سَافَرَتْ مَرْيَمُ إِلَى دِمَشْقَ.", [("مَرْيَمُ", "PER"), ("دِمَشْقَ", "LOC")]),
        ("احمد ساكن في الاسكندريه", [("احمد", "PER"), ("الاسكندريه", "LOC")]),
        ("قال الدكتور سمير منصور إن الأمم المتحدة سترسل وفدا.", [("سمير منصور", "PER"), ("الأمم المتحدة", "ORG")]),
        ("تعمل أختي في شركة سامسونج بمدينة جدة.", [("سامسونج", "ORG"), ("جدة", "LOC")]),
        ("أضف ملعقة من الكمون إلى العدس واتركه يغلي.", []),
        ("لا تنس أن تتصل بي عندما تصل.", []),
        ("هذا رجل كريم وبيته جميل.", []),
    ],
)
def test_everyday_text(analyser, text, expected):
    assert [(span.text, span.label_) for span in analyser(text).ents] == expected


def test_a_word_that_is_listed_as_a_noun_is_no_entity():
    nlp = alsel_spacy.load()
    alsel_spacy.add_words(nlp, [{"word": "باريس", "pos": "NOUN"}])
    assert [span.text for span in nlp("سافر خالد إلى باريس").ents] == ["خالد"]


def test_the_tag_command_prints_entities():
    record = json.loads(alsel("tag", "--format", "jsonl", input="سافر خالد إلى تونس").stdout)
    assert [word.get("entity") for word in record["words"]] == [None, "B-PER", None, "B-LOC"]
    assert "NE=B-LOC" in alsel("tag", "--format", "conllu", input="سافر خالد إلى تونس").stdout
