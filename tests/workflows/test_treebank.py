"""The treebank workflow, on a treebank of three sentences."""

import shutil

import spacy
from conftest import ROOT, python, write

# As PADT has them: vowelled lemmas, a hamza and a dagger alef put into multiword tokens, and a number cut at its point.
TREES = """\
# text = واعلن انه باع 2.5
1-2 واعلن _ _ _ _ _ _ _ _
1 و وَ CCONJ C _ 2 cc _ _
2 أعلن أَعلَن VERB V Aspect=Perf 0 root _ _
3-4 انه _ _ _ _ _ _ _ _
3 أن أَنَّ SCONJ C _ 5 mark _ _
4 ه هُوَ PRON S Gender=Masc 5 nsubj _ _
5 باع بَاع VERB V Aspect=Perf 2 ccomp _ _
6 2 2 NUM Q _ 5 obj _ SpaceAfter=No
7 . . PUNCT G _ 8 punct _ SpaceAfter=No
8 5 5 NUM Q _ 6 conj _ _

# text = ذهب لذلك البيت
1 ذهب ذَهَب VERB V Aspect=Perf 0 root _ _
2-3 لذلك _ _ _ _ _ _ _ _
2 ل لِ ADP P _ 4 case _ _
3 ذٰلك ذٰلِكَ DET S Gender=Masc 4 det _ _
4 البيت بَيت NOUN N Number=Sing 1 obl _ _

# text = قرر أن يكتب ـ
1 قرر قَرَّر VERB V Aspect=Perf 0 root _ _
2 أن أَن SCONJ C _ 3 mark _ _
3 يكتب كَتَب VERB V Aspect=Imp 1 xcomp _ _
4 ـ ـ PUNCT G _ 1 punct _ _

"""
CONLLU = "".join(line if line[0] == "#" else line.replace(" ", "\t") for line in TREES.splitlines(keepends=True))


def test_the_workflow_learns_a_treebanks_conventions_and_packages_its_licence(tmp_path):
    for name in ("corpus", "configs"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("downloads", "built"))
    # The build's own environment would be downloaded, so the test makes the package's folder and no wheel.
    write(tmp_path / "project.yml", (ROOT / "project.yml").read_text("utf-8").replace("--build wheel", "--build none"))
    (tmp_path / "treebank").mkdir()
    for name, text in {"train.conllu": CONLLU * 12, "test.conllu": CONLLU, "LICENSE.txt": "Some terms"}.items():
        write(tmp_path / "treebank" / name, text)
    parser = (tmp_path / "configs/parser.cfg").read_text("utf-8")
    write(tmp_path / "configs/parser.cfg", parser.replace("size = 800", "size = 30").replace("depth = 6", "depth = 1"))
    run = python("-m", "spacy", "project", "run", "treebank", ".", "--vars.steps", 150, cwd=tmp_path)
    assert run.returncode == 0, run.stdout + run.stderr
    nlp = spacy.load(tmp_path / "training/treebank/pipeline")
    assert {name: nlp.meta["performance"][name] for name in ("Words", "UPOS", "Lemmas", "LAS")} == dict.fromkeys(
        ("Words", "UPOS", "Lemmas", "LAS"), 100
    )
    assert (tmp_path / "packages/ar_treebank-0.1.0/LICENSE").read_text() == "Some terms"
    assert [len(sentence) for sentence in nlp("ذهب. ذهب\nقرر").sents] == [4, 1]
