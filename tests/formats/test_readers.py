"""Every format, as people really save it, gives the same pairs."""

import csv
import gzip
import io
import json
import random
import zipfile

import openpyxl
import polib
import pytest
import spacy
from conftest import PAIRS, SAMPLE, write
from translate.storage import tmx, xliff

import alsel_spacy
from alsel_spacy import InputError

ARABIC, ENGLISH = ("\n".join(side) + "\n" for side in zip(*PAIRS, strict=True))


def read(*paths, **options):
    return [pair[:2] for pair in alsel_spacy.read_pairs(*paths, **options)]


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256", "iso8859-6"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_line_parallel_files(tmp_path, encoding, newline):
    assert read(SAMPLE[1], write(tmp_path / "ar.txt", (ARABIC + "\n\n").replace("\n", newline), encoding)) == PAIRS


def test_stray_line_breaks_do_not_shift_the_pairing(tmp_path):
    messy = ARABIC.replace(" ", "\r", 1).replace(" ", "\u2028\x85", 1)
    assert read(write(tmp_path / "ar.txt", messy), SAMPLE[1])[1:] == PAIRS[1:]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", table(PAIRS)),
        ("a.csv", table([("ENGLISH", "Arabic"), *(pair[::-1] for pair in PAIRS)], delimiter=";")),
        (
            "a.csv",
            table(
                [
                    ("My memory, 2020",),
                    (),
                    ("id", "ar-SA", "notes", "en_US"),
                    *((n, a, "checked by Ali", b) for n, (a, b) in enumerate(PAIRS)),
                ]
            ),
        ),
        ("a.csv", table([("النص", "النص المترجم"), *PAIRS[:9], ("", ""), *PAIRS[9:]])),
        ("a.csv", "sep=;\n" + table([("Source", "Target"), *(pair[::-1] for pair in PAIRS)], delimiter=";")),
        ("a.txt", "".join(f"{b}\t{a}\tCC-BY 2.0 #{n}\n" for n, (a, b) in enumerate(PAIRS))),
        ("a.txt", "".join(f"{b} ||| {a}\n" for a, b in PAIRS)),
        ("a.jsonl", "".join(json.dumps({"id": 1, "translation": {"en": b, "ar": a}}) + "\n" for a, b in PAIRS)),
        ("a.jsonl", "".join(json.dumps(pair) + "\n\n" for pair in PAIRS)),
    ],
    ids=range(9),
)
def test_tables(tmp_path, name, text):
    assert read(write(tmp_path / name, text, "cp1256")) == PAIRS


@pytest.mark.parametrize(
    "row", [("أتكلم العربية", "I speak English"), ("المصدر", "Translation"), ("كورونا", "Corona (كورونا)")]
)
def test_a_pair_is_not_taken_for_a_header(tmp_path, row):
    pairs = [row, *PAIRS[:3], row, *PAIRS[3:]]
    assert read(write(tmp_path / "a.csv", table(pairs))) == pairs


def test_columns_of_language_codes_are_not_the_text(tmp_path):
    assert read(write(tmp_path / "a.tsv", "".join(f"1\teng\t{b}\t2\tara\t{a}\n" for a, b in PAIRS))) == PAIRS


def test_files_pair_by_language_and_not_by_neighbour(tmp_path):
    assert read(SAMPLE[0], write(tmp_path / "2.ar", ARABIC), SAMPLE[1], write(tmp_path / "2.en", ENGLISH)) == PAIRS * 2


def test_windows_1252(tmp_path):
    pair = ("زار مونيوز ساو باولو", "Señor Muñoz visited São Paulo and the École Normale")
    assert read(write(tmp_path / "a", pair[0]), write(tmp_path / "b", pair[1], "cp1252")) == [pair]


def test_webvtt_notes_and_cue_names_are_not_words(tmp_path):
    vtt = "WEBVTT\n\n00:01.000 --> 00:02.000\n{}\n\nNOTE hi\n\ncue2\n00:05.000 --> 00:06.000\n{}\n"
    files = (
        write(tmp_path / "a.vtt", vtt.format("نعم أيها الملك.", "لا.")),
        write(tmp_path / "b.vtt", vtt.format("Yes.", "No.")),
    )
    assert read(*files) == [("نعم أيها الملك.", "Yes."), ("لا.", "No.")]


def test_a_quotation_mark_in_tsv_is_text(tmp_path):
    pairs = [("قال نعم", '"Yes, he said'), ("قال لا", 'No," he said'), ("ثم ذهب", 'and left"')]
    assert read(write(tmp_path / "a.tsv", "".join(f"{a}\t{b}\n" for a, b in pairs))) == pairs


def test_ambiguous_columns_name_the_option(tmp_path):
    path = write(tmp_path / "a.csv", table((a, b, b.replace("The", "Le")) for a, b in PAIRS))
    with pytest.raises(InputError, match="--columns"):
        read(path)
    assert read(path, columns=("1", "B")) == PAIRS


def test_a_workbook_with_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in [("Title",), (), (None, "العربية", "الإنجليزية"), *((None, *pair) for pair in PAIRS)]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == PAIRS


def test_files_that_other_tools_write_in_one_run(tmp_path):
    memory, job, catalogue = (
        tmx.tmxfile(),
        xliff.xlifffile(sourcelanguage="en-US", targetlanguage="ar-SA"),
        polib.POFile(),
    )
    catalogue.metadata = {"Language": "ar", "Content-Type": "text/plain; charset=UTF-8"}
    for arabic, english in PAIRS:
        memory.addtranslation(english, "EN-us", arabic, "ar-SA")
        job.addsourceunit(english).target = arabic
        catalogue.append(polib.POEntry(msgid=f"_{english}", msgstr=arabic))
    (tmp_path / "a.tmx.gz").write_bytes(gzip.compress(bytes(memory)))
    (tmp_path / "a.xlf").write_bytes(bytes(job))
    catalogue.save(tmp_path / "a.po")
    catalogue.save_as_mofile(tmp_path / "a.mo")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, text in {"README": "Hello", "c.ar": ARABIC, "c.en": ENGLISH}.items():
            archive.writestr(name, text)
    assert read(*(tmp_path / f"a.{suffix}" for suffix in ("tmx.gz", "xlf", "po", "zip"))) == PAIRS * 4
    assert sorted(read(tmp_path / "a.mo")) == sorted(PAIRS)


TMX = """<?xml version="1.0" encoding="UTF-8"?>{}<tmx><body>
<tu><tuv xml:lang="fr"><seg>Ouvrez</seg></tuv><tuv xml:lang="AR"><seg>افتح <hi>الباب</hi></seg></tuv>
<tuv lang="en"><seg>Open
<bpt i="1">&lt;b&gt;</bpt>the<ept i="1">&lt;/b&gt;</ept><ph>&lt;br/&gt;</ph>door{}</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Alone</seg></tuv></tu></body></tmx>"""
XLIFF_1 = """<xliff version="1.2"><file source-language="en" target-language="ar"><body><trans-unit id="1">
<source>Open the door</source>
<seg-source><mrk mtype="seg" mid="1">Open <g id="1">the</g> <x id="2"/>door</mrk>
</seg-source>
<target><mrk mtype="seg" mid="1">افتح الباب</mrk></target><alt-trans><target>لا</target></alt-trans></trans-unit>
<trans-unit id="2"><source>Alone</source><target state="new">Alone</target></trans-unit></body></file></xliff>"""
XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="ar" trgLang="en">
<file id="f">
<unit id="1"><segment><source>افتح <pc id="1">الباب</pc></source><target>Open <ph id="2"/>the door</target></segment>
<segment><source/><target>Alone</target></segment></unit></file></xliff>"""


@pytest.mark.parametrize("text", [TMX.format("", ""), XLIFF_1, XLIFF_2], ids=["tmx", "xliff1", "xliff2"])
def test_inline_tags_and_untranslated_units(tmp_path, text):
    assert read(write(tmp_path / "a.xml", text, "utf-16")) == [("افتح الباب", "Open the door"), ("", "Alone")]


def test_entities_are_not_expanded(tmp_path):
    secret = write(tmp_path / "secret", "classified")
    declarations = f'<!DOCTYPE tmx [<!ENTITY a "aaaa"><!ENTITY file SYSTEM "{secret.as_uri()}">]>'
    assert read(write(tmp_path / "a.tmx", TMX.format(declarations, " &a; &file;")))[0][1] == "Open the door &a; &file;"


def test_html_entities_give_the_same_lexicon(learned):
    escaped = [(a.replace(" ", "&nbsp;", 1), b.replace("king", "k&#105;ng")) for a, b in PAIRS]
    found = [
        [(e.headword, [t.text for t in e.translations]) for e in alsel_spacy.lexicon(nlp)]
        for nlp in (alsel_spacy.learn(escaped), learned)
    ]
    assert found[0] == found[1]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.tmx", b"<tmx>" + b"<a>" * 300, "256"),
        ("a.tmx", TMX.format("", "").encode()[:-30], "XML"),
        ("a.txt", b"a ||| b " * 200_000, "1,000,000"),
        ("a.tsv.gz", gzip.compress(b"x\ty\n" * 99)[:-9], "cut short"),
        ("a.xlsx", b"not a workbook", "workbook"),
        ("a.zip", b"not a zip", "zip"),
        ("a.mo", b"not a catalogue", "catalogue"),
        ("a.jsonl", b'{"ar": "a", "en": "b"}\n{', "line 2"),
        ("a.txt", ARABIC.encode(), "one language"),
        ("a.csv", "ar,fr\nبيت,maison".encode(), "ar and fr"),
        ("a.po", b'msgid ""\nmsgstr "Language: fr\\n"\n\nmsgid "house"\nmsgstr "maison"', "'fr'"),
        ("a.doc", b"PK", "save it as"),
    ],
    ids=range(12),
)
def test_bad_files_are_named(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        read(tmp_path / name)


def test_a_bomb_is_refused_unopened(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.tsv", b"a\tb\n" * 26_000_000)
    with pytest.raises(InputError, match="unpacks"):
        read(tmp_path / "a.zip")


def test_tanzil_pairs_by_verse(tmp_path):
    arabic = write(
        tmp_path / "quran.txt", "112|1|بسم الله الرحمن الرحيم قل هو الله أحد\n112|2|الله الصمد\n\n# Tanzil\n"
    )
    xml = '<!-- a -- b --><quran><sura index="112" name=""><aya index="1" text="Say: He is One"/></sura></quran>'
    assert read(write(tmp_path / "en.xml", xml), arabic) == [("قل هو الله أحد", "Say: He is One"), ("الله الصمد", "")]


def test_subtitles_pair_by_time_and_join_into_sentences(tmp_path):
    def srt(*cues):
        return "".join(
            f"{n}\n00:00:{a:02},000 --> 00:00:{b:02},000\n{text}\n\n" for n, (a, b, text) in enumerate(cues, 1)
        )

    arabic = srt((1, 5, "شرب الولد الماء."), (6, 8, "<i>ثم دخل</i>"), (8, 10, "البيت."))
    english = srt(
        (1, 3, "The boy drank"), (3, 5, "the water."), (6, 8, "Then he"), (8, 10, "went\nhome."), (20, 22, "[music]")
    )
    assert read(write(tmp_path / "en.srt", english), write(tmp_path / "ar.srt", arabic, "cp1256")) == [
        ("شرب الولد الماء.", "The boy drank the water."),
        ("ثم دخل البيت.", "Then he went home."),
        ("", "[music]"),
    ]


@pytest.mark.parametrize("joiner", ["\n", " "])
def test_documents_with_merged_and_missing_sentences(tmp_path, joiner):
    arabic, english = ([*side] for side in zip(*PAIRS, strict=True))
    arabic[12:14] = [f"{arabic[12][:-1]} ثم {arabic[13]}"]
    del english[28]
    files = write(tmp_path / "a.txt", joiner.join(arabic)), write(tmp_path / "b.txt", joiner.join(english))
    merged = arabic[12], " ".join(english[12:14])
    assert read(*files, sentence_align=True) == [*PAIRS[:12], merged, *PAIRS[14:28], (PAIRS[28][0], ""), *PAIRS[29:]]


def slipped_files(tmp_path, size, start, end):
    """Two files whose lines are one apart from `start` to `end`."""
    chance = random.Random(0)
    sizes = [chance.randint(2, 30) for _ in range(size)]
    slipped = [*sizes[: start - 1], *sizes[start:end], 5, *sizes[end:]]
    arabic = write(tmp_path / "a", "\n".join("كلمة " * n for n in sizes))
    return arabic, write(tmp_path / "b", "\n".join("word " * n for n in slipped))


def test_files_that_are_out_of_step_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"about line (14[7-9]|15[0-3]):.*--sentence-align"):
        read(*slipped_files(tmp_path, 300, 150, 300))


def test_a_short_slip_in_a_long_corpus_is_located(tmp_path, caplog):
    assert len(read(*slipped_files(tmp_path, 3000, 150, 190))) == 3000
    assert abs(int(caplog.text.split("about line ")[1].split(":")[0]) - 150) <= 3


def test_a_config_can_name_a_reader(tmp_path):
    corpus = {"@readers": "alsel.Tmx.v1", "source": str(write(tmp_path / "memory", TMX.format("", "")))}
    nlp = spacy.blank("ar")
    (example,) = spacy.registry.resolve({"corpus": corpus})["corpus"](nlp)
    assert (example.reference.text, example.reference._.translation) == ("افتح الباب", "Open the door")
