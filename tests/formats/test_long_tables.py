"""Tables that are longer than the sample that their columns are found from, and what a sheet may hold."""

import datetime
import gzip
import json
import zipfile
from itertools import cycle, islice

import openpyxl
import pytest
from conftest import PAIRS, write
from openpyxl.chart import BarChart

from alsel_spacy import InputError, read_pairs

LONG = list(islice(cycle(PAIRS), 2100))


def read(path, **options):
    return [pair[:2] for pair in read_pairs(path, **options)]


def delimited(pairs, delimiter):
    return "".join(f"{arabic}{delimiter}{english}\n" for arabic, english in pairs)


def jsonl(pairs):
    return "".join(json.dumps({"ar": arabic, "en": english}) + "\n" for arabic, english in pairs)


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.create_chartsheet().add_chart(BarChart())
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", delimited(LONG, ";") + 'باب;"door\n', "perhaps on line 2101"),
        ("a.jsonl", jsonl(LONG) + "{\n", "line 2101: not one JSON value"),
    ],
    ids=["csv", "jsonl"],
)
def test_pairs_come_before_a_late_fault_is_met(tmp_path, name, text, message):
    pairs = read_pairs(write(tmp_path / name, text))
    assert [pair[:2] for pair in islice(pairs, len(LONG))] == LONG
    with pytest.raises(InputError, match=message):
        next(pairs)


def test_late_quotation_marks_in_tsv_swallow_no_rows(tmp_path):
    pairs = [*LONG, ("قال نعم", '"Yes, he said'), ("ثم ذهب", 'and left"')]
    assert read(write(tmp_path / "a.tsv", delimited(pairs, "\t"))) == pairs


def test_late_quoting_in_tsv_is_taken_off(tmp_path):
    text = delimited(LONG, "\t") + 'قال نعم\t"He said ""yes"""\n'
    assert read(write(tmp_path / "a.tsv", text)) == [*LONG, ("قال نعم", 'He said "yes"')]


def test_a_late_key_moves_no_column(tmp_path):
    text = jsonl(LONG) + json.dumps({"note": "checked", "en": "door", "ar": "باب"})
    assert read(write(tmp_path / "a.jsonl", text)) == [*LONG, ("باب", "door")]


def test_long_sheets_of_a_gzipped_workbook(tmp_path):
    path = workbook(tmp_path / "a.xlsx", LONG, [pair[::-1] for pair in LONG])
    (tmp_path / "a.xlsx.gz").write_bytes(gzip.compress(path.read_bytes()))
    assert read(tmp_path / "a.xlsx.gz") == LONG * 2


def test_a_sheets_dates_numbers_and_gaps(tmp_path):
    rows = [("Arabic", None, "English"), (), ("عيد", None, datetime.datetime(2020, 5, 24)), ("سبعة", None, 7)]
    path = workbook(tmp_path / "a.xlsx", rows)
    assert [tuple(pair[:3]) for pair in read_pairs(path)] == [
        ("عيد", "2020-05-24 00:00:00", f"{path}, sheet Sheet1, row 3"),
        ("سبعة", "7", f"{path}, sheet Sheet1, row 4"),
    ]


def test_a_sheet_that_is_cut_short_is_refused(tmp_path):
    path = workbook(tmp_path / "a.xlsx", LONG)
    with zipfile.ZipFile(path) as whole, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as cut:
        for name in whole.namelist():
            data = whole.read(name)
            cut.writestr(name, data[:-300] if name.endswith("worksheets/sheet2.xml") else data)
    with pytest.raises(InputError, match="not an Excel workbook"):
        read(tmp_path / "b.xlsx")
