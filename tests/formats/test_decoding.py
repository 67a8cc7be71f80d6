"""Encodings, line ends and escapes."""

import csv

import openpyxl
import pytest
from conftest import PAIRS, blank, write

from alsel_spacy import InputError, read_pairs
from alsel_spacy.formats.conllu_reader import read_conllu
from alsel_spacy.formats.glossary_file import read_glossary
from alsel_spacy.formats.text import read_lines

TABLE = "".join(f"{arabic}\t{english}\n" for arabic, english in PAIRS)


def read(*paths, **options):
    return [pair[:2] for pair in read_pairs(*paths, **options)]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "cp720"])
def test_an_encoding_with_no_mark_is_found(tmp_path, encoding):
    assert read(write(tmp_path / "a.tsv", TABLE, encoding)) == PAIRS


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("word", ["باب", "door"])
def test_one_word_of_utf16(tmp_path, word, encoding):
    assert read_lines(write(tmp_path / "a.txt", f"{word}\n", encoding)) == [word]


def test_too_few_words_to_tell_are_not_guessed(tmp_path):
    with pytest.raises(InputError, match="--encoding"):
        read_lines(write(tmp_path / "a.txt", "لقاح,vaccine\n", "iso8859-6"))


@pytest.mark.parametrize("encoding", ["cp720", "mac-arabic", "utf-32"])
def test_every_reader_takes_an_encoding(tmp_path, encoding):
    path = write(tmp_path / "a.tsv", "باب\tdoor\n", encoding)
    assert read(path, encoding=encoding) == [("باب", "door")]
    assert read_lines(path, encoding=encoding) == ["باب\tdoor"]
    assert read_glossary(path, ("ar", "en"), encoding=encoding)[0].source == "باب"
    treebank = write(tmp_path / "a.conllu", "1\tباب" + "\t_" * 8, encoding)
    assert [doc.text for doc in read_conllu(treebank, blank().vocab, encoding=encoding)] == ["باب"]


def test_a_byte_order_mark_is_not_text(tmp_path):
    assert read_lines(write(tmp_path / "a", "باب", "utf-8-sig"), encoding="utf-8") == ["باب"]


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("arabish", "'arabish' is not"), ("base64", "'base64' is not"), ("ascii", "line 2.*ascii"), ("utf-32", "utf-32")],
)
def test_a_wrong_encoding_is_named(tmp_path, encoding, message):
    with pytest.raises(InputError, match=message):
        read_lines(write(tmp_path / "a", "door\nباب"), encoding=encoding)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_quoted_tsv(tmp_path, line_end):
    pairs = [('قال "نعم"', 'He said "yes"'), ("الاسم\tالعنوان", "Name\tAddress"), *PAIRS[:3], ("سطر\nآخر", "a\nline")]
    with (tmp_path / "a.tsv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator=line_end, quoting=csv.QUOTE_ALL).writerows(pairs)
    assert read(tmp_path / "a.tsv") == pairs


def test_excels_escapes_and_errors(tmp_path):
    book = openpyxl.Workbook()
    for row in [("ar", "en"), ("هطل_x000D_\nالمطر", "It_x000D_rained"), ("باب", "#N/A")]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == [("هطل\nالمطر", "It\nrained"), ("باب", "")]


def test_verses_with_carriage_returns(tmp_path):
    arabic = write(tmp_path / "ar.txt", "112|2|الله الصمد\r112|3|لم يلد\r")
    english = write(tmp_path / "en.txt", "112|2|The Eternal\n112|3|He begets not\n")
    assert read(arabic, english) == [("الله الصمد", "The Eternal"), ("لم يلد", "He begets not")]


@pytest.mark.parametrize("encoding", ["cp1256", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_glossary_beside_a_legacy_text(tmp_path, encoding):
    path = write(tmp_path / "a.csv", "باب,door\n", encoding)
    assert read_glossary(path, ("ar", "en"), encoding="cp1256")[0].source == "باب"
