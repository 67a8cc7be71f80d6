"""Each pair keeps its segment as the file has it."""

import pickle

import pytest
from conftest import write
from test_translation_tools import tmx, trados_status, unit, xliff, xliff_2

from alsel_spacy import InputError, read_pairs, segment_of

ENGLISH_FIRST = ("en", "ar")
PO_HEADER = 'msgid ""\nmsgstr "Language: ar\\n"\n\n'


def segments(*paths, languages=ENGLISH_FIRST):
    return [segment_of(pair) for pair in read_pairs(*paths, languages=languages)]


@pytest.mark.parametrize(
    ("name", "text", "english", "arabic"),
    [
        (
            "a.tmx",
            tmx('<bpt i="1">&lt;b></bpt>a<ept i="1">&lt;/b></ept>  door', '<bpt i="7">&lt;b></bpt>باب<ept i="7"/>'),
            '<g id="1">a</g>  door',
            '<g id="1">باب</g>',
        ),
        (
            "a.tmx",
            tmx("main<ph>&lt;br/></ph>door<ph>%s</ph>.", "<ph>%d</ph> باب <ph>&lt;br/></ph>كبير"),
            'main<x id="1"/> door<x id="2"/>.',
            '<x id="3"/> باب <x id="1"/>كبير',
        ),
        (
            "a.xlf",
            xliff(unit('<x id="N" equiv-text="{n}"/> <g id="9">door</g>', 'ال<g id="9">باب</g> <x id="N"/>')),
            '<x id="1"/> <g id="2">door</g>',
            'ال<g id="2">باب</g> <x id="1"/>',
        ),
        ("a.xlf", xliff(unit("\n  main\n  door\n  ")), "main door", "باب"),
        ("a.xlf", xliff(unit(target="door")), "door", "door"),
        ("a.xlf", xliff(unit(on_target='state="new"')), "door", "باب"),
        ("a.tmx", tmx("door", "door"), "door", "door"),
        ("a.mxliff", xliff(unit("{b>a&lt;b}{2}door", "باب{2}")), '<g id="1">a</g><x id="2"/> door', 'باب<x id="2"/>'),
        ("a.txt", "20200101~101010\tA\t0\tEN\t&tA;door\tAR\tباب&tB;", '<x id="1"/>door', 'باب<x id="2"/>'),
        ("a.po", PO_HEADER + 'msgid "_Open <b>%s</b>"\nmsgstr "ا_فتح  %s"', "_Open <b>%s</b>", "ا_فتح  %s"),
        ("a.tsv", "a  door\tباب", "a  door", "باب"),
    ],
    ids=range(11),
)
def test_texts(tmp_path, name, text, english, arabic):
    assert segments(write(tmp_path / name, text)) == [("", english, arabic)]


def test_a_segment_survives_swapping_and_pickling(tmp_path):
    path = write(tmp_path / "a.xlf", xliff(unit('door<x id="1"/>', on_unit='id="7"', on_target='state="new"')))
    (pair,) = read_pairs(path)
    same = pickle.loads(pickle.dumps(pair))
    assert same == pair
    assert same[:2] == ("باب", "")
    assert segment_of(same) == ("7", "باب", 'door<x id="1"/>')


MARKS = '<mrk mtype="seg" mid="4">{}</mrk><mrk mtype="seg" mid="5_x0020_a">{}</mrk>'
SEGMENTED = {"target": MARKS.format("قفل", "باب"), "on_unit": 'id="u"'}
SOURCE = f"<seg-source>{MARKS.format('lock', 'door')}</seg-source>"
SIDES = "<source>door</source><target>باب</target>"


@pytest.mark.parametrize(
    ("name", "text", "ids"),
    [
        ("a.tmx", tmx("door").replace("<tu>", '<tu tuid="t9">'), ["t9"]),
        ("a.xlf", xliff(unit(**SEGMENTED, after=SOURCE)), ["u/4", "u/5 a"]),
        ("a.sdlxliff", xliff(unit(**SEGMENTED, after=SOURCE + trados_status("Translated", "4"))), ["4", "5 a"]),
        ("a.xlf", xliff_2(f'<unit id="u"><segment id="s">{SIDES}</segment></unit>'), ["u/s"]),
        ("a.xlf", xliff_2(f'<unit id="u"><segment>{SIDES}</segment></unit>'), ["u"]),
        ("a.po", PO_HEADER + 'msgctxt "menu"\nmsgid "door"\nmsgstr "باب"', ["menu"]),
        ("a.csv", "#,String ID,English,Arabic\n1,home.door,door,باب", ["home.door"]),
        ("a.jsonl", '{"id": 3, "en": "door", "ar": "باب"}', ["3"]),
    ],
    ids=range(8),
)
def test_ids(tmp_path, name, text, ids):
    assert [segment.id for segment in segments(write(tmp_path / name, text))] == ids


def test_ids_are_no_translation(tmp_path):
    with pytest.raises(InputError, match="ids and one language"):
        segments(write(tmp_path / "a.csv", "Key,Arabic\ndoor,باب"))


def test_ids_of_verses_and_cues(tmp_path):
    verses = write(tmp_path / "q.en", "1|2|Praise"), write(tmp_path / "q.ar", "1|2|الحمد")
    assert segments(*verses) == [("1:2", "Praise", "الحمد")]
    cues = "11\n00:00:01,000 --> 00:00:02,000\n{}\n\n12\n00:00:02,000 --> 00:00:03,000\n{}\n"
    english = write(tmp_path / "en.srt", cues.format("Open", "the door."))
    arabic = write(tmp_path / "ar.srt", cues.format("افتح", "الباب."))
    assert segments(english, arabic) == [("11-12", "Open the door.", "افتح الباب.")]


@pytest.mark.parametrize(
    ("message", "form", "english", "arabic"),
    [
        ("Copy %d file to %s", "انسخ ملفا إلى %s", "Copy file to %s", "انسخ ملفا إلى %s"),
        ("Copy %d file to %s", "انسخ %d ملف", "Copy %d file to %s", "انسخ %d ملف"),
        ("Copy a file to %s", "انسخ %d ملف إلى %s", "Copy a file to %s", "انسخ ملف إلى %s"),
    ],
)
def test_the_form_for_one_may_leave_out_the_number(tmp_path, message, form, english, arabic):
    forms = "".join(f'msgstr[{n}] "{form if n == 1 else "انسخ ملفات"}"\n' for n in range(6))
    entry = f'msgid "{message}"\nmsgid_plural "Copy %d files to %s"\n{forms}'
    one, several = segments(write(tmp_path / "a.po", PO_HEADER + entry))
    assert one == ("", english, arabic)
    assert several.source == "Copy %d files to %s"
