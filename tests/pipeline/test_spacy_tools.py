"""The shipped analyser with spaCy's tools and with CoNLL-U's."""

import pickle
import subprocess
import sys
from pathlib import Path

import conllu
import pytest
import spacy
from conftest import alsel, python
from spacy import displacy
from spacy.matcher import Matcher, PhraseMatcher
from spacy.tokens import DocBin

import alsel_spacy

TEXT = "زار الوزير المدارس الجديدة وتحدث لطلابها."


def test_matchers(analyser):
    doc = analyser(TEXT)
    matcher, phrases = Matcher(analyser.vocab), PhraseMatcher(analyser.vocab, attr="LEMMA")
    matcher.add("root", [[{"_": {"root": "درس"}}, {"POS": "ADJ"}]])
    phrases.add("lemmas", [analyser("مدرسة جديدة")])
    assert [span.text for find in (matcher, phrases) for span in find(doc, as_spans=True)] == ["المدارس الجديدة"] * 2


def test_entity_ruler_finds_a_name_behind_a_clitic():
    nlp = spacy.load("alsel_spacy")
    nlp.add_pipe("entity_ruler", config={"phrase_matcher_attr": "NORM"}).add_patterns(
        [{"label": "ORG", "pattern": "الأمم المتحدة"}]
    )
    assert [entity.text for entity in nlp("كتب تقريرا للأمم المتحدة").ents] == ["لأمم المتحدة"]


def test_docbin_and_pickle(analyser):
    def columns(doc):
        return [(t.text, t.norm_, t.tag_, t.lemma_, str(t.morph), t.head.i, t._.root) for t in doc]

    doc = analyser(TEXT)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (copy,) = DocBin(store_user_data=True).from_bytes(data).get_docs(spacy.blank("ar").vocab)
    assert columns(copy) == columns(pickle.loads(pickle.dumps(analyser))(TEXT)) == columns(doc)


def test_displacy(analyser):
    page = displacy.render(analyser(TEXT), style="dep")
    assert "direction: rtl" in page
    assert "المدارس" in page


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(method, tmp_path):
    (tmp_path / "main.py").write_text(
        f"""import multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method("{method}")
    docs = spacy.load("alsel_spacy").pipe(["في المدارس", "هم يقولون"], n_process=2, batch_size=1)
    print(*(doc[1].lemma_ + " " + doc[1]._.root for doc in docs))
""",
        "utf-8",
    )
    assert python(tmp_path / "main.py").stdout == "مدرسة درس قال قول\n"


def test_analysis_inside_a_memory_zone(analyser):
    for _ in range(2):
        with analyser.memory_zone():
            assert [token.lemma_ for token in analyser("وبالزرافات")] == ["و", "ب", "زرافة"]


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    path = tmp_path_factory.mktemp("conllu") / "out.conllu"
    text = f"{TEXT} عاد للبيت\u200f،ثم قال: «عَلَّمَهُ  ٣٫٥\tمرات» ۚ 😀\n\n\u200f\nسا\u0654لهم عليّ _ #"
    path.write_text(alsel("tag", "--format", "conllu", input=text).stdout, "utf-8")
    return path


def test_conllu_has_multiword_tokens(treebank):
    second = conllu.parse(treebank.read_text("utf-8"))[1]
    assert [(row["id"], row["form"]) for row in second[1:4]] == [((2, "-", 3), "للبيت"), (2, "ل"), (3, "البيت")]


def test_conllu_is_valid_at_level_2(treebank):
    command = [Path(sys.executable).with_name("udvalidate"), "--lang", "ar", "--level", "2", treebank]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, result.stderr


def test_evaluate_reads_multiword_tokens_as_written(analyser, tmp_path):
    rows = ["1-2 للبيت _ _ _", "1 ل ل ADP PREP", "2 البيت بيت NOUN NN", "3 باب نافذة NOUN VV"]
    (tmp_path / "gold.conllu").write_text("".join("\t".join([*r.split(), *"_____"]) + "\n" for r in rows), "utf-8")
    scores = alsel_spacy.evaluate(analyser, tmp_path / "gold.conllu")
    assert (scores["pos_acc"], scores["lemma_acc"]) == (1, 1 / 2)
