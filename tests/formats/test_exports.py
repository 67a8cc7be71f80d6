"""Each export, opened by a real consumer."""

import csv
import io
import json

import openpyxl
import pytest
from conftest import alsel, best
from lxml import etree
from translate.storage import tbx

import alsel_spacy
from alsel_spacy.formats.glossary_file import read_glossary
from alsel_spacy.lexicon.lexicon import Entry, Translation

HOSTILE = '=HYPERLINK("x")<b>&\x07'
ENTRIES = [Entry("كتاب", "NOUN", 4, False, [Translation("book", 3, 0.75), Translation(HOSTILE, 1, 0.25)])]


@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_delimited_text(format, delimiter):
    data = alsel_spacy.export(ENTRIES, format)
    assert data.startswith(b"\xef\xbb\xbf") == (format == "csv")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))
    assert [(row["headword"], row["translation"][:3]) for row in rows] == [("كتاب", "boo"), ("كتاب", "'=H")]


def test_xlsx():
    _, book, hostile = openpyxl.load_workbook(io.BytesIO(alsel_spacy.export(ENTRIES, "xlsx"))).active.rows
    assert [cell.value for cell in book[:5]] == ["كتاب", "NOUN", "book", 3, 0.75]
    assert (hostile[2].data_type, hostile[2].value.strip()) == ("s", HOSTILE[:-1])


def test_tbx():
    units = tbx.tbxfile.parsestring(alsel_spacy.export(ENTRIES, "tbx")).units
    assert [(unit.source, unit.target.strip()) for unit in units] == [("كتاب", "book"), ("كتاب", HOSTILE[:-1])]


def test_tbx_has_the_core_structure_and_names_its_constraints():
    root = etree.fromstring(alsel_spacy.export(ENTRIES, "tbx"))
    assert root.getroottree().docinfo.system_url == "TBXcoreStructV02.dtd"
    assert root.findtext("martifHeader/encodingDesc/p[@type='XCSURI']") == "TBXXCSV02.xcs"
    order = {
        ".": ["martifHeader", "text"],
        "martifHeader": ["fileDesc", "encodingDesc"],
        "text/body/termEntry": ["note", "langSet", "langSet"],
        "text/body/termEntry/langSet/tig": ["term", "termNote"],
    }
    assert {path: [child.tag for child in root.find(path)] for path in order} == order


def test_tbx_cannot_be_empty():
    with pytest.raises(alsel_spacy.InputError, match="no entries"):
        alsel_spacy.export([], "tbx")


@pytest.mark.parametrize("format", ["tbx", "csv", "tsv", "xlsx"])
def test_an_export_reads_back_as_a_glossary(tmp_path, format):
    path = tmp_path / f"terms.{format}"
    path.write_bytes(alsel_spacy.export(ENTRIES, format))
    assert read_glossary(path, ("ar", "en")) == [
        ("كتاب", "book", False, "NOUN", ""),
        ("كتاب", HOSTILE[:-1], False, "NOUN", ""),
    ]


@pytest.mark.parametrize("format", ["tbx", "csv", "tsv", "jsonl"])
def test_lines_end_in_a_line_feed(format):
    data = alsel_spacy.export(ENTRIES, format)
    assert data.endswith(b"\n")
    assert b"\r" not in data


def test_jsonl_is_exact():
    assert json.loads(alsel_spacy.export(ENTRIES, "jsonl"))["translations"][1]["text"] == HOSTILE


def test_filters_and_the_format_by_suffix(folder, tmp_path):
    alsel("lexicon", folder, "-o", tmp_path / "out.xlsx", "--pos", "adj", "--min-count", "3", "--min-probability", ".5")
    _, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert {row[2] for row in rows} == {"big", "new"}


def test_an_edited_export_is_a_glossary(tmp_path):
    (tmp_path / "terms.csv").write_bytes(alsel_spacy.export(ENTRIES, "csv").replace(b"book", b"volume"))
    nlp = alsel_spacy.learn([("الكتاب جديد", "The book is new")], glossary=tmp_path / "terms.csv")
    assert best(nlp, "الكتاب") == ["volume"]
