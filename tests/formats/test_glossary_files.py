"""Glossaries and termbases, as terminology tools export them."""

import pytest
from conftest import write

from alsel_spacy import InputError
from alsel_spacy.formats.glossary_file import read_glossary

VACCINE = ("لقاح", "vaccine", False)
POLLEN = ("لقاح", "pollen", True)


def read(path, languages=("ar", "en")):
    return [decision[:3] for decision in read_glossary(path, languages)]


@pytest.mark.parametrize("header", ["Arabic,English,Usage status\n", "ar,en,الحالة\n", "ar,en,Verdict\n", ""])
@pytest.mark.parametrize(
    ("yes", "no"), [("Admitted", "not recommended"), ("", "Obsolete."), ("preferredTerm-admn-sts", "supersededTerm")]
)
def test_statuses(tmp_path, header, yes, no):
    assert read(write(tmp_path / "a.csv", f"{header}لقاح,vaccine,{yes}\nلقاح,pollen,{no}")) == [VACCINE, POLLEN]


def test_only_a_status_column_decides(tmp_path):
    text = "Arabic,English,Synonym\nرفض,refuse,reject\nمصطلح,expression,term"
    decisions = read_glossary(write(tmp_path / "a.csv", text), ("ar", "en"))
    assert decisions == [("رفض", "refuse", False, "", ""), ("مصطلح", "expression", False, "", "")]


def test_a_column_of_notes_decides_nothing(tmp_path):
    text = "ar,en,Remarks\nلقاح,vaccine,avoid\nباب,door,approved\nقفل,lock,ask Ali"
    assert not any(forbid for _, _, forbid in read(write(tmp_path / "a.csv", text)))


def test_a_decision_among_notes_is_not_passed_over(tmp_path):
    with pytest.raises(InputError, match="row 1: 'medical' is not a decision"):
        read(write(tmp_path / "a.csv", "لقاح,vaccine,medical\nلقاح,pollen,forbid\nباب,door,"))


@pytest.mark.parametrize("info", ["Term_Info", "Term Info"])
def test_memoq(tmp_path, info):
    text = (
        f"Entry_ID,English_Def,English_United_States,{info},Term_Example,English_United_States,{info},Arabic,{info}\n"
        "0,a dose,pollen,NonTerm;HalfPrefix,,vaccine,HalfPrefix,لقاح,HalfPrefix\n"
        "1,,untranslated,,,,,,\n"
    )
    assert read(write(tmp_path / "a.csv", text)) == [VACCINE, POLLEN]


def test_omegat(tmp_path):
    text = "# Glossary -*- coding: utf-8 -*-\nvaccine\tلقاح\tused in medicine\nkey\tمفتاح\tof a door, or of a map\n"
    assert read(write(tmp_path / "a.txt", text)) == [VACCINE, ("مفتاح", "key", False)]


TBX_2008 = """<martif><text><body><termEntry>
<langSet xml:lang="en-GB">
<ntig><termGrp><term>pollen</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termGrp>
</ntig><tig><term>vac<hi>cine</hi></term></tig></langSet>
<langSet xml:lang="fr"><tig><term>vaccin</term></tig></langSet>
<langSet xml:lang="ar"><tig><term>لقاح</term></tig></langSet></termEntry></body></text></martif>"""
TBX_2019 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="min"><text><body><conceptEntry><langSec xml:lang="en">
<termSec><term>pollen</term><min:administrativeStatus>deprecatedTerm-admn-sts</min:administrativeStatus></termSec>
<termSec><term>vaccine</term></termSec></langSec>
<langSec xml:lang="ar"><termSec><term>لقاح</term></termSec></langSec></conceptEntry></body></text></tbx>"""


@pytest.mark.parametrize(("name", "text"), [("a.tbx", TBX_2008), ("a.xml", TBX_2019)], ids=["2008", "2019"])
def test_tbx(tmp_path, name, text):
    path = write(tmp_path / name, text)
    assert read(path) == [VACCINE, POLLEN]
    assert read(path, ("en", "ar")) == [("pollen", "لقاح", False), ("vaccine", "لقاح", False)]
    with pytest.raises(InputError, match="both ar and de"):
        read(path, ("ar", "de"))


def test_statuses_are_not_taken_for_a_missing_target(tmp_path):
    with pytest.raises(InputError, match="column"):
        read(write(tmp_path / "a.csv", "Arabic,Status\nلقاح,Preferred\nطعم,Admitted"))


def test_a_table_copied_from_a_page(tmp_path):
    text = "```csv\nsource,target,pos\nلقاح,flu\u00a0jab,Noun.\n```\n"
    assert read_glossary(write(tmp_path / "a.csv", text), ("ar", "en")) == [("لقاح", "flu jab", False, "NOUN", "")]
