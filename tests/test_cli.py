import csv
import io
import json

import conllu
import pytest
from conftest import SAMPLE, alsel, assert_refused

from alsel_spacy.formats.text import read_parallel
from alsel_spacy.formats.tsv import tsv_line


def test_select_answers_every_line_with_exact_offsets(folder):
    lines = ["وَجَدَ  الملكُ", "", "الماء"]
    records = [
        json.loads(x) for x in alsel("select", folder, "--format", "jsonl", input="\n".join(lines)).stdout.splitlines()
    ]
    assert [[(r["text"][w["start"] : w["end"]], w["translation"]) for w in r["words"]] for r in records] == [
        [("وَجَدَ", "found"), ("الملكُ", "king")],
        [],
        [("الماء", "water")],
    ]


def test_lookup_shows_counts_and_examples(folder):
    (entry,) = map(json.loads, alsel("lookup", folder, "اللَّبَن", "--format", "jsonl").stdout.splitlines())
    best = entry["translations"][0]
    assert (entry["count"], best["text"], best["count"]) == (2, "milk", 2)
    assert best["examples"][0]["target"] == "The king drank the milk."


def test_lexicon_is_tsv(folder):
    rows = list(csv.DictReader(io.StringIO(alsel("lexicon", folder).stdout), delimiter="\t"))
    assert next(row["translation"] for row in rows if "خبز" in row["headword"]) == "bread"


def test_cells_stay_text():
    (row,) = csv.reader([tsv_line(["=1+1", "@x", '"a', "b\tc\x1b"])], delimiter="\t")
    assert row == ["'=1+1", "'@x", '"a', "b c "]


def test_tag_writes_conllu():
    first, second = conllu.parse(alsel("tag", "--format", "conllu", input="دخل في البيت. ثم خرج.").stdout)
    assert [(t["form"], t["xpos"], t["head"]) for t in first][:3] == [
        ("دخل", "VV", 0),
        ("في", "PREP", 3),
        ("البيت", "NN", 1),
    ]
    assert second.metadata["text"] == "ثم خرج."


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"One line.\n", ["36 lines", "has 1"]),
        (b" \n", ["is empty"]),
        ("سطر أول\nسطر".encode() + b"\xff" + "ثان".encode(), ["line 2", "damaged"]),
        (None, ["No such file"]),
        (b"PK\3\4\0\0\xff", ["not text"]),
    ],
)
def test_a_bad_corpus_gets_one_line(tmp_path, content, words):
    if content:
        (tmp_path / "target").write_bytes(content)
    assert_refused(alsel("learn", SAMPLE[0], tmp_path / "target", "-o", tmp_path / "out"), *words)
    assert not (tmp_path / "out").exists()


def test_a_folder_that_is_not_a_pipeline_is_neither_read_nor_written(tmp_path):
    (tmp_path / "thesis.docx").write_text("years of work")
    assert_refused(alsel("select", tmp_path, input="كتاب"), "not a pipeline")
    assert_refused(alsel("learn", *SAMPLE, "-o", tmp_path), "not a pipeline")
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.docx"]


def test_the_analyser_has_no_lexicon():
    assert_refused(alsel("lookup", "arabic", "كتاب"), "no lexicon")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256", "iso8859-6"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_files_as_people_save_them(tmp_path, encoding, newline):
    (tmp_path / "source").write_text(SAMPLE[0].read_text("utf-8") + "\n\n", encoding, newline=newline)
    assert read_parallel(tmp_path / "source", SAMPLE[1]) == read_parallel(*SAMPLE)
