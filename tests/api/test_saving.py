"""What is saved stays whole, and what is the user's stays theirs."""

import configparser
import json
import os
import random
import shutil
from pathlib import Path

import pytest
import spacy
import srsly
from conftest import PAIRS, ROOT, SAMPLE, alsel, assert_refused, best, python, write
from spacy.language import Language
from spacy.training import Example

import alsel_spacy


@pytest.fixture
def copy(folder, tmp_path):
    return Path(shutil.copytree(folder, tmp_path / "copy"))


def contents(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def identity(folder):
    return json.loads((folder / "meta.json").read_text("utf-8"))["alsel_identity"]


def test_saving_again_leaves_a_backup_and_empty_folders_alone(folder, copy):
    shutil.copytree(folder, copy / "backup")
    (copy / ".git/refs/tags").mkdir(parents=True)
    inode = copy.stat().st_ino
    alsel_spacy.save(alsel_spacy.learn(PAIRS[:20]), copy)
    assert contents(copy / "backup") == contents(folder)
    assert (copy / ".git/refs/tags").is_dir()
    assert copy.stat().st_ino == inode  # so that a shell inside it is not left in a deleted folder
    assert identity(copy) == identity(folder)


def test_a_pipeline_of_another_shape_leaves_none_of_the_old_one(english, copy):
    alsel_spacy.save(english, copy)
    assert not (copy / "proposer").exists()
    assert spacy.load(copy)("kings")[0].lemma_ == "king"


def test_a_users_file_in_the_way_stops_the_save_and_loses_nothing(english, copy):
    write(copy / "tokenizer/notes.txt", "mine")  # and the English tokenizer is a file of that name
    before = contents(copy)
    with pytest.raises(alsel_spacy.InputError, match="in the way"):
        alsel_spacy.save(english, copy)
    assert contents(copy) == before


def test_a_save_that_was_killed_is_undone_by_the_next(learned, copy):
    code = """import alsel_spacy, os, pathlib, sys
def rename(path, target):
    if path.parent.name == "tagger" and path.parent.parent.name == "new":
        os._exit(9)
    os.rename(path, target)
pathlib.Path.rename = rename
alsel_spacy.save(alsel_spacy.load_english(), sys.argv[1])"""
    before = contents(copy)
    assert python("-c", code, copy).returncode == 9
    assert not (copy / "meta.json").exists()
    alsel_spacy.save(learned, copy)
    assert set(contents(copy)) == set(before)
    assert best(spacy.load(copy), "الماء") == ["water"]


def test_no_command_writes_over_its_input_or_another_kind_of_file(copy, tmp_path):
    glossary = write(tmp_path / "g.csv", "ملك,sultan\n")
    os.link(glossary, tmp_path / "link.csv")
    text = write(tmp_path / "text.txt", "الماء\n")
    before = contents(tmp_path)
    assert_refused(alsel("lexicon", copy, "--glossary", glossary, "-o", tmp_path / "link.csv"), "input", "--force")
    assert_refused(alsel("lexicon", copy, "-o", glossary), "not a lexicon", "--force")
    assert_refused(alsel("lexicon", copy, "--format", "xlsx", "-o", glossary), "not a lexicon")
    assert_refused(alsel("report", copy, "-o", glossary), "not a review page")
    assert_refused(alsel("segment", text, "--table", text), "input")
    assert_refused(alsel("learn", *SAMPLE, "--source-pipeline", copy, "-o", copy), "input")
    assert_refused(alsel("learn", *SAMPLE, "--config", copy / "config.cfg", "-o", copy), "input")
    assert contents(tmp_path) == before
    assert alsel("lexicon", copy, "--glossary", glossary, "-o", glossary, "--force").returncode == 0
    assert "headword" in glossary.read_text("utf-8")


def test_learning_does_not_replace_an_analyser(english, tmp_path):
    english.to_disk(tmp_path)
    assert_refused(alsel("learn", *SAMPLE, "-o", tmp_path), "no lexicon", "--force")


@pytest.mark.parametrize("name", ["a.tsv", "a.csv", "a.xlsx", "a.jsonl", "a.tbx", "a.html"])
def test_a_command_replaces_what_it_wrote_before(learned, folder, tmp_path, name):
    path = tmp_path / name
    if name == "a.html":
        write(path, alsel_spacy.review_page(learned, "old"))
    else:
        path.write_bytes(alsel_spacy.export(alsel_spacy.lexicon(learned)[:1], path.suffix[1:]))
    before = path.read_bytes()
    assert alsel("report" if name == "a.html" else "lexicon", folder, "-o", path).returncode == 0
    assert path.read_bytes() != before


def test_any_flipped_bit_is_noticed(learned):
    chance = random.Random(0)
    stage = spacy.blank("ar").add_pipe("alsel_lemmatizer")
    saved = learned.get_pipe("lemmatizer").to_bytes()
    for bit in [*range(8 * 40), *chance.sample(range(8 * len(saved)), 100)]:
        damaged = bytearray(saved)
        damaged[bit // 8] ^= 1 << bit % 8
        with pytest.raises(alsel_spacy.InputError):
            stage.from_bytes(bytes(damaged))


def test_a_flipped_bit_in_the_parser_is_noticed(analyser, tmp_path):
    analyser.to_disk(tmp_path)
    weights = bytearray((tmp_path / "parser/model").read_bytes())
    weights[len(weights) // 2] ^= 1
    (tmp_path / "parser/model").write_bytes(weights)
    with pytest.raises(alsel_spacy.InputError, match="damaged"):
        spacy.load(tmp_path)


@pytest.mark.parametrize(
    "override",
    [
        {"components.chunker.rules": {"@readers": "srsly.read_json.v1", "path": "secret.json"}},
        {"nlp.after_creation": {"@callbacks": "spacy.copy_from_base_model.v1", "tokenizer": "alsel_spacy"}},
        {"components.chunker": {"source": "alsel_spacy"}},
        {"components.chunker.noun_phrase": "../secret"},
        {"paths.dev": {"@readers": "srsly.read_json.v1", "path": "x"}, "components.chunker.rules": "${paths.dev}"},
    ],
)
def test_a_config_that_reaches_outside_its_folder_is_refused(copy, override):
    config = spacy.util.load_config(copy / "config.cfg")
    for name, value in override.items():
        spacy.util.set_dot_to_object(config, name, value)
    config.to_disk(copy / "config.cfg")
    with pytest.raises(alsel_spacy.InputError, match="reaches outside"):
        alsel_spacy.learn(PAIRS, source_pipeline=str(copy))


def test_the_config_of_the_target_side_is_held_to_the_same(copy):
    path = copy / "proposer/state.msgpack"
    state = srsly.msgpack_loads(srsly.msgpack_loads(path.read_bytes())["state"])
    reader = 'rules = {"@readers": "srsly.read_json.v1", "path": "secret.json"}'
    state["target"]["config"] = state["target"]["config"].replace("rules = null", reader)
    path.write_bytes(srsly.msgpack_dumps({"format": 1, "state": state}))
    assert_refused(alsel("lookup", copy, "water"), "reaches outside", "srsly.read_json.v1")


@Language.factory("someone_elses", default_config={"marks": ["/", "..."]})
def someone_elses(nlp, name, marks):
    return lambda doc: doc


def test_other_peoples_components_still_load(tmp_path):
    nlp = alsel_spacy.load(exclude=["parser"])
    nlp.add_pipe("someone_elses")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "X", "pattern": "الملك"}])
    for _ in range(2):
        alsel_spacy.save(nlp, tmp_path)
    assert alsel_spacy.learn(PAIRS, source_pipeline=str(tmp_path))("الملك").ents[0].label_ == "X"


@pytest.mark.parametrize("which", ["shipped", "learned"])
def test_a_textcat_can_be_added_and_initialised(which, folder):
    nlp = spacy.load(folder) if which == "learned" else alsel_spacy.load(enable=[], disable=[])
    before = nlp(PAIRS[0][0]).to_json()["tokens"], alsel_spacy.lexicon(nlp) if which == "learned" else None
    nlp.add_pipe("textcat")
    cats = [{"a": 1.0, "b": 0.0}, {"a": 0.0, "b": 1.0}]
    examples = [Example.from_dict(nlp.make_doc(PAIRS[n][0]), {"cats": cats[n]}) for n in range(2)]
    nlp.initialize(lambda: examples)
    doc = nlp(PAIRS[0][0])
    assert set(doc.cats) == {"a", "b"}
    assert (doc.to_json()["tokens"], alsel_spacy.lexicon(nlp) if which == "learned" else None) == before


def test_a_saved_pipeline_holds_no_path_of_its_machine(english, tmp_path):
    english.to_disk(tmp_path / "english")
    settings = f"""
[paths]
source = "{SAMPLE[0]}"
[initialize]
[initialize.components]
[initialize.components.proposer]
target_pipeline = "{tmp_path / "english"}"
corpus = {{"@readers": "alsel.Bitext.v1", "source": "${{paths.source}}"}}
"""
    config = write(tmp_path / "my.cfg", (ROOT / "configs/learn.cfg").read_text("utf-8") + settings)
    alsel_spacy.learn(PAIRS, config).to_disk(tmp_path / "out")
    for data in filter(None, contents(tmp_path / "out").values()):
        assert not any(str(place).encode() in data for place in (tmp_path, ROOT, "corpus/built"))


def test_the_wheel_holds_every_trained_file():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    patterns = setup["options.package_data"]["*"].split(", ")
    files = [path for path in (ROOT / "alsel_spacy" / "trained").rglob("*") if path.is_file()]
    assert [path for path in files if not any(map(path.match, patterns))] == []


@pytest.mark.parametrize("which", ["learned", "analyser", "english"])
def test_the_meta_is_complete_in_itself_and_allows_every_supported_spacy(which, request):
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    meta = request.getfixturevalue(which).meta
    assert f"spacy{meta['spacy_version']}" in setup["options"]["install_requires"].split()
    assert "NOTICE" not in meta["license"]
    assert any("CC BY-SA" in source["name"] for source in meta["sources"])


def test_a_damaged_or_linked_folder_can_be_saved_into_again(learned, copy, tmp_path):
    (copy / "proposer").rename(tmp_path / "elsewhere")
    (copy / "proposer").symlink_to(tmp_path / "elsewhere")
    write(copy / "meta.json", "")
    alsel_spacy.save(learned, copy)
    (copy / "meta.json").unlink()
    alsel_spacy.save(learned, copy, force=True)
    assert (copy / "proposer").is_symlink()
    assert best(spacy.load(copy), "الماء") == ["water"]
