"""`alsel tag --format xml` and `alsel.Zeroual.v1`."""

from xml.etree import ElementTree

import pytest
import spacy
from conftest import alsel, assert_refused, write
from hypothesis import given, settings
from hypothesis import strategies as st

import alsel_spacy
from alsel_spacy.formats.zeroual_writer import corpus_xml, write_sentences

TEXT = 'وسيذهبون لمكتبتهم، بعد الدرس. زار خالد <b> & "باريس"\n\nهل جاء\x01؟\n'
# In the layout of the paper's figure 5.3, with its mark for no root.
HIS_OWN = """<?xml version="1.0" encoding="UTF-8"?>
<Article num="1"><Source name="x"><Language>ara</Language></Source><Text>كتبت الطالبة إلى سامي</Text>
<Annotation><Sentence id="1">
<Word Surfaceform="كتبت" PoS="VERB" Lemma="كَتَبَ" />
<Word Surfaceform="الطالبة" PoS="NOUN" Lemma="طَالِبَةٌ" />
<Word Surfaceform="إلى" PoS="PRT" Lemma="إلى" Root="#" />
<Word Surfaceform="سامي" PoS="PN" Lemma="سَامِي" />
</Sentence></Annotation></Article>
"""


def read(nlp, path):
    return [example.reference for example in spacy.registry.readers.get("alsel.Zeroual.v1")(path)(nlp)]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    result = alsel("tag", "--format", "xml", input=TEXT)
    assert result.returncode == 0, result.stderr
    return write(tmp_path_factory.mktemp("xml") / "corpus.xml", result.stdout)


def test_a_word_element_for_each_written_word(written):
    sentences = ElementTree.parse(written).findall("Annotation/Sentence")
    assert [sentence.get("id") for sentence in sentences] == ["1-1", "1-2", "3-1"]
    assert [word.get("Surfaceform") for word in sentences[0]] == ["وسيذهبون", "لمكتبتهم", "،", "بعد", "الدرس", "."]
    assert [word.get("PoS") for word in sentences[0]] == ["VERB", "NOUN", "SENT", "ADV", "NOUN", "SENT"]
    library = sentences[0][1]
    assert [library.get(name) for name in ("Lemma", "Stem", "Root", "LemmaPattern")] == [
        "مكتبة",
        "مكتب",
        "كتب",
        "مَفْعَلَة",
    ]


def test_it_is_read_back(analyser, written):
    docs = read(analyser, written)
    assert [doc.text for doc in docs] == ["وسيذهبون لمكتبتهم، بعد الدرس.", 'زار خالد <b> & "باريس"', "هل جاء\ufffd؟"]
    word = docs[0][1]
    assert (word.lemma_, word.pos_, word.tag_) == ("مكتبة", "NOUN", "PREP+NN+PRO")
    assert (word._.root, word._.stem, word._.pattern) == ("كتب", "مكتب", "مَفْعَلَة")
    assert word._.traditional == analyser(docs[0].text)[4]._.traditional
    assert docs[0][3].pos_ == "ADP"


def test_a_corrected_pos_wins(analyser, written, tmp_path):
    corrected = written.read_text("utf-8").replace('PoS="NOUN"', 'PoS="ADJ"')
    assert read(analyser, write(tmp_path / "a.xml", corrected))[0][1].pos_ == "ADJ"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_his_own_files_are_read_and_scored(analyser, tmp_path, encoding):
    path = write(tmp_path / "a.xml", HIS_OWN, encoding)
    (doc,) = read(analyser, path)
    assert [token.pos_ for token in doc] == ["VERB", "NOUN", "PART", "PROPN"]
    assert doc[0].lemma_ == "كَتَبَ"
    assert doc[2]._.root == ""
    assert alsel_spacy.evaluate(analyser, path) == {"lemma_acc": 1.0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HIS_OWN[:-30], "cannot be read as XML"),
        ("كتب الولد", "cannot be read as XML"),
        ("<tmx><body/></tmx>", "no Sentence"),
        (HIS_OWN.replace('Surfaceform="إلى"', ""), "line 6: a Word has no Surfaceform"),
        (HIS_OWN.replace('"PN"', '"NAME"'), "line 7: the PoS 'NAME'"),
        (HIS_OWN.replace("Root", "Traditional"), "line 6: '#' is not"),
    ],
    ids=range(6),
)
def test_bad_files_are_refused_in_one_line(analyser, tmp_path, text, message):
    with pytest.raises(alsel_spacy.InputError, match=message) as refusal:
        read(analyser, write(tmp_path / "bad.xml", text))
    assert "bad.xml" in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_half_a_surrogate_pair_is_refused_before_anything_is_written():
    assert_refused(alsel("tag", "--format", "xml", "--encoding", "utf-7", input="a\n+2AA-\n"), "line 2", "damaged")


def test_it_streams_and_is_closed_if_the_text_breaks_off(analyser):
    def sentences():
        yield write_sentences(analyser("جاء"), 1)
        raise alsel_spacy.InputError("damaged")

    parts = []
    with pytest.raises(alsel_spacy.InputError):
        parts.extend(corpus_xml(sentences()))
    assert len(ElementTree.fromstring("".join(parts)).findall(".//Word")) == 1


PIECES = st.sampled_from(
    [*"<>&\"' \t\x00\x1b\x85\uffff\u200f.", "&amp;", "]]>", "<![CDATA[", "وكتبهم", "قال", "لل", "ً"]
)


@settings(max_examples=60)
@given(st.lists(PIECES | st.characters(codec="utf-8"), max_size=12).map("".join))
def test_any_text_is_well_formed_and_read_back(analyser, tmp_path_factory, text):
    xml = "".join(corpus_xml([write_sentences(analyser(text), 1)]))
    words = ElementTree.fromstring(xml).findall(".//Word")
    path = write(tmp_path_factory.getbasetemp() / "any.xml", xml)
    tokens = [token for doc in read(analyser, path) for token in doc]
    assert [token.text for token in tokens] == [word.get("Surfaceform") for word in words]
    assert [token._.pattern for token in tokens] == [word.get("LemmaPattern") for word in words]
    assert [token.pos_ for token in tokens] == [word.get("UPOS") for word in words]
