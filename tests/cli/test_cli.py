import csv
import io
import json

import conllu
import pytest
import spacy
from conftest import PAIRS, ROOT, SAMPLE, alsel, assert_refused, best, python, saved_bytes, write
from thinc.api import Config

from alsel_spacy.formats.tsv import tsv_line


def test_select_answers_every_line_with_exact_offsets(folder):
    lines = ["وَجَدَ  الملكُ", "", "الماء"]
    records = [
        json.loads(x) for x in alsel("select", folder, "--format", "jsonl", input="\n".join(lines)).stdout.splitlines()
    ]
    assert [[(r["text"][w["start"] : w["end"]], w["translation"]) for w in r["words"]] for r in records] == [
        [("وَجَدَ", "find"), ("الملكُ", "king")],
        [],
        [("الماء", "water")],
    ]


def test_lookup_shows_counts_and_examples(folder):
    (entry,) = map(json.loads, alsel("lookup", folder, "اللَّبَن", "--format", "jsonl").stdout.splitlines())
    best = entry["translations"][0]
    assert (entry["count"], best["text"], best["count"]) == (2, "milk", 2)
    assert "The king drank the milk." in [example["target"] for example in best["examples"]]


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
        (b"PK\3\4\0\0\xff", ["zip or an Office file"]),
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


def test_explain_shows_counts_and_where_a_choice_came_from(folder):
    record = json.loads(alsel("select", folder, "--explain", "--format", "jsonl", input="اللبن").stdout)
    (word,) = record["words"]
    assert (word["origin"], word["evidence"]["milk"]["this lemma"]) == ("word", [2, 2])


def test_align_answers_every_pair_in_the_characters_given(folder, tmp_path):
    sources, targets = (
        ["وشرب الملك اللبن", "", "الماء &amp; الخبز"],
        ["And the king drank the milk", "alone", "water &amp; bread"],
    )
    files = [write(tmp_path / name, "\n".join(lines)) for name, lines in (("a", sources), ("b", targets))]
    first, empty, escaped = alsel("align", folder, *files).stdout.splitlines()
    assert {"0-0", "0-3", "1-2", "2-5"} <= set(first.split())
    assert (empty, escaped) == ("", "0-0 1-1 2-2")
    records = [json.loads(line) for line in alsel("align", folder, *files, "--format", "jsonl").stdout.splitlines()]
    assert [(sources[2][a:b], targets[2][c:d]) for a, b, c, d in records[2]["links"]][-1] == ("الخبز", "bread")


def test_check_lists_departures(folder, tmp_path):
    corpus = write(
        tmp_path / "new.txt", "شرب الملك الماء ||| The sultan drank water\nشرب الملك اللبن ||| Kings drink milk"
    )
    glossary = write(tmp_path / "terms.csv", "لبن,milk,forbid")
    rows = [row.split("\t")[:5] for row in alsel("check", folder, corpus, "--glossary", glossary).stdout.splitlines()]
    assert [row[1:4] for row in rows] == [["usual", "الملك", "king"], ["forbidden", "اللبن", ""]]
    assert rows[0][0].endswith("line 1")
    assert "sultan" in rows[0][4]


def test_no_examples_leaves_no_sentence_in_the_folder(folder, tmp_path):
    def holds(folder, text):
        return any(text.encode() in saved_bytes(path.read_bytes()) for path in folder.rglob("*") if path.is_file())

    assert "no sentences" in alsel("learn", *SAMPLE, "-o", tmp_path, "--no-examples").stderr
    for sentence in ("The king drank the milk.", "شرب الملك اللبن."):
        assert (holds(folder, sentence), holds(tmp_path, sentence)) == (True, False)


def test_the_encoding_can_be_named(folder, tmp_path):
    text = write(tmp_path / "text.txt", "الماء", "mac_arabic")
    assert "water" in alsel("select", folder, text, "--encoding", "mac_arabic").stdout
    assert_refused(alsel("select", folder, text, "--encoding", "klingon"), "klingon")


def test_the_encoding_reaches_the_glossary(folder, tmp_path):
    """These few words are not recognised as ISO-8859-6 unless it is named."""
    encoding = "iso8859-6"
    options = ["--encoding", encoding, "--glossary", write(tmp_path / "terms.csv", "ملك,sovereign\n", encoding)]
    text = write(tmp_path / "text.txt", "الملك", encoding)
    assert "sovereign" in alsel("select", folder, text, *options).stdout
    corpus = write(tmp_path / "corpus.txt", "\n".join(map(" ||| ".join, PAIRS)), encoding)
    assert "glossary\tالملك\tsovereign" in alsel("check", folder, corpus, *options).stdout
    alsel("learn", corpus, "-o", tmp_path / "out", *options)
    assert best(spacy.load(tmp_path / "out"), "الملك") == ["sovereign"]


def test_spacy_assemble_reports_drafts_as_learn_does(tmp_path):
    entries = [f'msgid "{english}"\nmsgstr "{arabic}"\n' for arabic, english in PAIRS]
    entries.append('#, fuzzy\nmsgid "The moon"\nmsgstr "الشمس"\n')
    catalogue = write(tmp_path / "ar.po", "\n".join(entries))
    config = Config().from_disk(ROOT / "configs/learn.cfg")
    corpus = {"@readers": "alsel.Bitext.v1", "source": str(catalogue)}
    config["initialize"] = {"components": {"proposer": {"corpus": corpus}}}
    config.to_disk(tmp_path / "learn.cfg")
    learning = alsel("learn", catalogue, "-o", tmp_path / "learned")
    assembling = python("-m", "spacy", "assemble", tmp_path / "learn.cfg", tmp_path / "assembled")
    assert assembling.returncode == 0, assembling.stderr
    for result in (learning, assembling):
        assert result.stderr.count(f"Pairs left out as drafts: 1 ({catalogue}, line ") == 1
