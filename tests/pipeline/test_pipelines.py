"""Whole pipelines in the hands of spaCy's own tools."""

import json
import os
import pickle
import shutil
from pathlib import Path

import pytest
import spacy
import srsly
from conftest import PAIRS, ROOT, SAMPLE, best, python
from spacy.language import Language

import alsel_spacy

TEXT = "شرب الملك الماء في المدرسة."


def analysis(nlp):
    return [(t.text, t.tag_, t.head.i, t._.stem, t._.translation, list(t._.candidates)) for t in nlp(TEXT)]


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def thesis(tmp_path_factory):
    """configs/thesis.cfg, assembled by spaCy from the sample and a few tagged words."""
    folder = tmp_path_factory.mktemp("thesis")
    rows = ["شرب VV,الولد NN,الماء NN,في PREP,البيت NN", "دخل VV,الملك NN,المدرسة NN"]
    tagged = "\n\n".join("\n".join("{0}\t{0}\t{1}".format(*w.split()) for w in row.split(",")) for row in rows)
    (folder / "tagged.tsv").write_text(tagged, "utf-8")
    paths = ["--paths.tagged", folder / "tagged.tsv", "--paths.source", SAMPLE[0], "--paths.target", SAMPLE[1]]
    result = python("-m", "spacy", "assemble", ROOT / "configs/thesis.cfg", folder / "out", *paths)
    assert result.returncode == 0, result.stderr
    return spacy.load(folder / "out")


@pytest.mark.parametrize(("which", "verb"), [("learned", "drink"), ("thesis", "drank")])
def test_an_unseen_sentence_is_translated_after_disk_bytes_and_pickle(which, verb, request, tmp_path):
    nlp = request.getfixturevalue(which)
    assert best(nlp, TEXT) == [verb, "king", "water", "school"]
    nlp.to_disk(tmp_path)
    rebuilt = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), rebuilt, pickle.loads(pickle.dumps(nlp))):
        assert analysis(copy) == analysis(nlp)
        assert alsel_spacy.lexicon(copy) == alsel_spacy.lexicon(nlp)


def test_a_fresh_interpreter_needs_no_import_of_ours(folder, tmp_path):
    code = """import spacy, sys
print(spacy.load("alsel_spacy")("في")[0].tag_, spacy.load(sys.argv[1])("الماء")[0]._.translation)"""
    assert python("-c", code, folder, cwd=tmp_path).stdout == "PREP water\n"


def test_two_runs_give_the_same_files(tmp_path, monkeypatch):
    runs = []
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        assert python("-m", "alsel_spacy", "learn", *SAMPLE, "-o", tmp_path / "out").returncode == 0
        runs.append(files(tmp_path / "out"))
    assert runs[0] == runs[1]


@Language.component("kings_are_not_words")
def kings_are_not_words(doc):
    for token in doc:
        if token.text == "الملك":
            token.pos_ = "SYM"
    return doc


def test_a_component_from_outside_plugs_into_a_config(tmp_path):
    config = spacy.util.load_config(ROOT / "configs/learn.cfg")
    config["nlp"]["pipeline"].insert(-1, "outside")
    config["components"]["outside"] = {"factory": "kings_are_not_words"}
    config.to_disk(tmp_path / "mine.cfg")
    nlp = alsel_spacy.learn(PAIRS, tmp_path / "mine.cfg")
    assert [e.pos for e in alsel_spacy.lexicon(nlp) if e.headword == "ماء"] == ["NOUN"]
    assert not [entry for entry in alsel_spacy.lexicon(nlp) if entry.headword == "ملك"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [(lambda data: data[:40], "cut short"), (lambda data: srsly.msgpack_dumps({"format": 99, "state": {}}), "upgrade")],
)
def test_damaged_or_newer_state_is_named(folder, tmp_path, damage, message):
    state = shutil.copytree(folder, tmp_path / "copy") / "proposer/state.msgpack"
    state.write_bytes(damage(state.read_bytes()))
    with pytest.raises(alsel_spacy.InputError, match=message):
        spacy.load(tmp_path / "copy")


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
def test_a_failed_save_leaves_the_old_pipeline(learned, folder, tmp_path, monkeypatch, failure):
    def fail(*_, **__):
        raise failure

    shutil.copytree(folder, tmp_path / "out")
    monkeypatch.setattr(learned.get_pipe("proposer"), "to_disk", fail)
    with pytest.raises(failure):
        alsel_spacy.save(learned, tmp_path / "out")
    assert files(tmp_path / "out") == files(folder)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_saving_again_keeps_the_users_own_files(learned, folder, tmp_path):
    shutil.copytree(folder, tmp_path / "out")
    mine = [tmp_path / "out" / name for name in ("notes.txt", "tagger.json", "proposer/notes.txt")]
    for path in mine:
        path.write_text("mine")
    alsel_spacy.save(learned, tmp_path / "out")
    assert [path.read_text() for path in mine] == ["mine"] * 3


def test_an_interrupt_between_the_renames_puts_the_old_pipeline_back(learned, folder, tmp_path, monkeypatch):
    def rename(path, target):
        if path.parent.name == "new" and path.name == "meta.json":
            raise KeyboardInterrupt
        return os.rename(path, target)  # noqa: PTH104

    shutil.copytree(folder, tmp_path / "out")
    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(KeyboardInterrupt):
        alsel_spacy.save(learned, tmp_path / "out")
    assert files(tmp_path / "out") == files(folder)


def test_a_pair_with_an_empty_side_is_skipped_and_reported(caplog):
    nlp = alsel_spacy.learn([*PAIRS[:3], ("الزرافة", " "), *PAIRS[3:]])
    assert "1 (line 4)" in caplog.text
    assert not alsel_spacy.lookup(nlp, "الزرافة")


def test_swapped_sides_are_named():
    with pytest.raises(alsel_spacy.InputError, match="almost no Arabic"):
        alsel_spacy.learn(pair[::-1] for pair in PAIRS)


@pytest.mark.parametrize("change", [{"nlp": {"lang": "zz"}}, {"components": {"tagger": {"factory": "tagger"}}}])
def test_a_bad_config_is_named(tmp_path, change):
    config = spacy.util.load_config(ROOT / "configs/learn.cfg")
    for section, values in change.items():
        config[section].update(values)
    config.to_disk(tmp_path / "bad.cfg")
    with pytest.raises(alsel_spacy.InputError, match=r"bad\.cfg"):
        alsel_spacy.learn(PAIRS, tmp_path / "bad.cfg")


def test_selection_scores(learned, tmp_path):
    # One right, one wrong, one unanswered, one not scored.
    spans = [(0, 5, "water"), (6, 11, "loaf"), (12, 15, "xyz")]
    gold = {"words": [{"start": start, "end": end, "accept": [word]} for start, end, word in spans]}
    (tmp_path / "test.ar").write_text("الماء الخبز ضظغ الملك\n", "utf-8")
    (tmp_path / "test.gold.jsonl").write_text(json.dumps(gold) + "\n")
    scores = alsel_spacy.evaluate(learned, tmp_path)
    assert [scores[f"selection_{name}"] for name in "prf"] == pytest.approx([1 / 2, 1 / 3, 2 / 5])


def test_tagging_scores(analyser, tmp_path):
    (tmp_path / "gold.tsv").write_text("# 1\nفي\tفِي\tPREP\nبيته\tبَيْتِهِ\t_\n\nفي\tفِي\tNN\n", "utf-8")
    scores = alsel_spacy.evaluate(analyser, tmp_path / "gold.tsv", diacritized=True)
    assert (scores["tag_acc"], scores["tag_words"]) == (0.5, 2)
    assert scores["tag_per_type"]["PREP"] == pytest.approx({"p": 1 / 2, "r": 1, "f": 2 / 3})
