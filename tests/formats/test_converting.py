"""Parallel text written as TMX, TSV and XLSX."""

import io
import random

import openpyxl
import pytest
from conftest import alsel, assert_refused, write
from lxml import etree
from test_translation_tools import tmx, unit, xliff
from translate.storage.tmx import tmxfile

from alsel_spacy import InputError, convert, read_pairs, segment_of

SUFFIXES = ["tmx", "tsv", "xlsx"]
DOOR = ("باب", "door")
# What TMX 1.4b's DTD asks of the elements that are written.
TMX_RULES = """
<!ELEMENT tmx (header, body)> <!ATTLIST tmx version CDATA #FIXED "1.4">
<!ELEMENT header EMPTY>
<!ATTLIST header creationtool CDATA #REQUIRED creationtoolversion CDATA #REQUIRED o-tmf CDATA #REQUIRED
    segtype (block|paragraph|sentence|phrase) #REQUIRED
    adminlang CDATA #REQUIRED srclang CDATA #REQUIRED datatype CDATA #REQUIRED>
<!ELEMENT body (tu*)>
<!ELEMENT tu (tuv+)> <!ATTLIST tu tuid CDATA #IMPLIED>
<!ELEMENT tuv (seg)> <!ATTLIST tuv xml:lang CDATA #REQUIRED>
<!ELEMENT seg (#PCDATA|bpt|ept|ph|it|ut)*>
<!ELEMENT bpt (#PCDATA)> <!ATTLIST bpt i CDATA #REQUIRED x CDATA #IMPLIED type CDATA #IMPLIED>
<!ELEMENT ept (#PCDATA)> <!ATTLIST ept i CDATA #REQUIRED>
<!ELEMENT it (#PCDATA)> <!ATTLIST it pos (begin|end) #REQUIRED x CDATA #IMPLIED type CDATA #IMPLIED>
<!ELEMENT ph (#PCDATA)> <!ATTLIST ph x CDATA #IMPLIED type CDATA #IMPLIED>
<!ELEMENT ut (#PCDATA)> <!ATTLIST ut x CDATA #IMPLIED>
"""
AWKWARD = [*"=+-@'\"<>&%,;|\\ 😀\u200f", "  ", "]]>", "&amp;", "_x000D_", "_x005F_", '<x id="1"/>', "007", "a", "ب"]
CODES = [
    '<g id="1">a</g>',
    '<x id="2" ctype="lb"/>',
    '<ph id="3">%s</ph>',
    '<bpt id="4">&lt;b></bpt>',
    '<ept id="4">&lt;/b></ept>',
    '<bx id="5" rid="r"/>',
    '<ex id="6" rid="r"/>',
    '<it id="7" pos="close">&lt;/i></it>',
    "<ut>{</ut>",
]


def assert_valid(path):
    tree = etree.parse(path)
    etree.DTD(io.StringIO(TMX_RULES)).assertValid(tree)
    for seg in tree.iter("seg"):
        starts = seg.xpath("bpt/@i")
        assert sorted(seg.xpath("ept/@i")) == sorted(set(starts)) == sorted(starts)
        assert len(seg.xpath("*/@x")) == len(set(seg.xpath("*/@x")))


def mixed(chance, pieces, word):
    before = chance.choices(pieces, k=chance.randrange(4))
    after = chance.choices(pieces, k=chance.randrange(4))
    return "".join([*before, word, *after]).strip()


@pytest.mark.parametrize("languages", [("ar", "en"), ("en-GB", "ar-EG")])
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_any_text_reads_back(tmp_path, suffix, languages):
    chance = random.Random(0)
    words = DOOR if languages[0] == "ar" else DOOR[::-1]
    pairs = [tuple(mixed(chance, AWKWARD, word) for word in words) for _ in range(500)]
    path = tmp_path / f"a.{suffix}"
    assert convert(pairs, path, languages=languages).written == 500
    assert [segment_of(pair)[1:] for pair in read_pairs(path, languages=languages)] == pairs


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_any_codes_read_back(tmp_path, suffix):
    chance = random.Random(0)
    pieces = [*CODES, "b", " "]
    units = [unit(mixed(chance, pieces, "door"), mixed(chance, pieces, "باب"), f'id="-{n}"') for n in range(300)]
    pairs = list(read_pairs(write(tmp_path / "a.xlf", xliff("".join(units)))))
    path = tmp_path / f"a.{suffix}"
    convert(pairs, path)
    again = list(read_pairs(path))
    assert [segment_of(pair).id for pair in again] == [segment_of(pair).id for pair in pairs]
    if suffix == "tmx":
        assert_valid(path)
        assert [pair[:2] for pair in again] == [pair[:2] for pair in pairs]
    else:
        assert list(map(segment_of, again)) == list(map(segment_of, pairs))


def test_codes_keep_what_they_stand_for(tmp_path):
    bold = '<bpt i="{0}">&lt;b></bpt>{1}<ept i="{0}">&lt;/b></ept>'
    memory = write(tmp_path / "a.tmx", tmx("<ph>%s</ph>" + bold.format(8, "door"), bold.format(9, "باب")))
    convert(read_pairs(memory), tmp_path / "b.tmx")
    english = '<ph x="2">%s</ph><bpt x="1" i="1">&lt;b&gt;</bpt>door<ept i="1">&lt;/b&gt;</ept>'
    assert english in (tmp_path / "b.tmx").read_text("utf-8")
    assert "numbered tags" in str(convert(read_pairs(memory), tmp_path / "b.tsv").changed)


def test_another_tool_reads_the_memory(tmp_path):
    forms = "".join(f'msgstr[{n}] "{"ملف واحد" if n == 1 else "%d ملفات"}"\n' for n in range(6))
    catalogue = write(tmp_path / "a.po", f'msgctxt "count"\nmsgid "%d <file>"\nmsgid_plural "%d files"\n{forms}')
    languages = ("en", "ar")
    conversion = convert(read_pairs(catalogue, languages=languages), tmp_path / "a.tmx", languages=languages)
    units = tmxfile.parsefile(str(tmp_path / "a.tmx")).units
    assert [(unit.getid(), unit.source, unit.target) for unit in units] == [
        ("count", "%d <file>", "ملف واحد"),
        ("count", "%d files", "%d ملفات"),
    ]
    assert conversion.changed == {"without their other plural forms": 1}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_control_characters_become_spaces(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    conversion = convert([("باب", f"a{character}door") for character in "\0\x0b\x1b\uffff\ud800"], path)
    assert conversion.changed.total() == 5
    assert {pair[:2] for pair in read_pairs(path)} == {("باب", "a door")}


def test_formulas_stay_text(tmp_path):
    convert([("باب", "=1+1")], tmp_path / "a.xlsx")
    convert([("باب", "=1+1")], tmp_path / "a.tsv")
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["C2"].data_type == "s"
    assert (tmp_path / "a.tsv").read_text("utf-8") == "id\tar\ten\n\tباب\t'=1+1\n"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_failure_leaves_the_old_file(tmp_path, suffix):
    path = write(tmp_path / f"a.{suffix}", "old")
    for pairs in ([DOOR, ("باب", "door " * 5000)], [("باب", "")]):
        with pytest.raises(InputError):
            convert(pairs, path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("name", "languages", "message"),
    [
        ("a.csv", ("ar", "en"), "end its name in"),
        ("no/a.tmx", ("ar", "en"), "there is no folder"),
        ("a.tmx", ("ar", "Klingon"), "not a language code"),
        ("a.tmx", ("ar", "ar-EG"), "both 'ar'"),
    ],
)
def test_refusals(tmp_path, name, languages, message):
    with pytest.raises(InputError, match=message):
        convert([DOOR], tmp_path / name, languages=languages)


def test_the_command_counts_what_it_leaves_out(tmp_path):
    units = unit() + unit(on_target='state="new"') + unit(target="") + unit(target="door")
    corpus = write(tmp_path / "a.xlf", xliff(units))
    output = tmp_path / "a.xlsx"
    convert([DOOR], output)  # which may be written over
    result = alsel("convert", corpus, "-o", output, "--source-lang", "en-US")
    for count in ("as drafts: 1", "for an empty side: 1", "as untranslated copies: 1", "a.xlsx: 1"):
        assert count in result.stderr
    assert list(openpyxl.load_workbook(output).active.values) == [("id", "en-US", "ar"), (None, "door", "باب")]


def test_the_command_spares_its_input_and_other_memories(tmp_path):
    memory = write(tmp_path / "a.tmx", tmx("door"))
    other = write(tmp_path / "b.tmx", tmx("key"))
    assert_refused(alsel("convert", memory, "-o", memory), "is an input")
    assert_refused(alsel("convert", memory, "-o", other), "--force")
