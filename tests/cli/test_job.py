"""The commands of a translator's job: its terms, a search of the memory, and the check."""

import json

import docx
import openpyxl
import pytest
from conftest import alsel, assert_refused, write
from lxml import html
from memory import MEMORY, pipeline
from translate.storage import tbx

import alsel_spacy

XLIFF = """<xliff version="1.2"><file source-language="ar" target-language="en" original="a"><body>
<trans-unit id="dose"><source>خذ <g id="1">5</g> أقراص</source>
<target>Take <g id="1">6</g> tablets</target></trans-unit>
<trans-unit id="door"><source>=افتح الباب</source><target>=Open the  door &lt;script&gt;</target></trans-unit>
<trans-unit id="fine"><source>شكرا</source><target>Thanks</target></trans-unit>
</body></file></xliff>"""
JOB = {
    "en": "The vaccines have side effects. Store the vaccine in a refrigerator. Patients wear a zorbic mask. "
    "Wash the zorbic masks. The refrigerator is cold.",
    "ar": "للقاحات آثار جانبية. احفظ اللقاح في ثلاجة. يلبس المرضى قناع الزوربك. اغسل قناع الزوربك. الثلاجة باردة.",
}


@pytest.fixture
def delivery(tmp_path):
    return write(tmp_path / "delivery.xlf", XLIFF)


def test_findings_have_a_severity_and_the_segments_id(folder, delivery):
    result = alsel("check", folder, delivery, "--format", "jsonl", "--skip", "placeholder", "--fail-on", "error")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(record["id"], record["reason"], record["severity"]) for record in records] == [
        ("dose", "number", "error"),
        ("door", "typography", "warning"),
    ]
    assert result.returncode == 3


def test_a_warning_does_not_fail_on_errors_and_a_workbook_holds_text(folder, delivery, tmp_path):
    result = alsel("check", folder, delivery, "--only", "typography", "--fail-on", "error", "-o", tmp_path / "qa.xlsx")
    assert result.returncode == 0
    header, row = openpyxl.load_workbook(tmp_path / "qa.xlsx").active.rows
    cells = {title.value: cell for title, cell in zip(header, row, strict=True)}
    assert (cells["id"].value, cells["source"].value, cells["source"].data_type) == ("door", "=افتح الباب", "s")


def test_check_does_not_write_over_its_input(folder, tmp_path):
    table = write(tmp_path / "delivery.tsv", "باب\tdoor\n")
    assert_refused(alsel("check", folder, table, "-o", table), "is an input")


def test_the_page_marks_both_sides_and_keeps_text_as_text(learned, delivery):
    page = html.fromstring(alsel_spacy.findings_page(alsel_spacy.check(learned, alsel_spacy.read_pairs(delivery))))
    assert [mark.text for mark in page.xpath("//mark[@class='number']")] == ["5", "6"]
    assert not page.xpath("//script")
    assert "door <script>" in page.text_content()


@pytest.mark.parametrize(
    ("lang", "row", "expected"),
    [
        ("en", ("vaccine", "طعم"), {"vaccine": "طعم", "side effect": "أثر جانبي", "refrigerator": "ثلاجة"}),
        ("ar", ("لقاح", "jab"), {"لقاح": "jab", "أثر جانبي": "side effect", "ثلاجة": "refrigerator"}),
    ],
)
def test_a_jobs_terms_come_from_the_client_then_the_memory_then_the_general_lexicon(lang, row, expected, tmp_path):
    entries = alsel_spacy.terms(pipeline(lang, tmp_path, [row]), [JOB[lang]])
    by_headword = {entry.headword: entry for entry in entries}
    for (headword, translation), origin in zip(expected.items(), ["glossary", "memory", "general"], strict=True):
        assert by_headword[headword].origin == origin
        assert translation in [found.text for found in by_headword[headword].translations]
    assert (entries[0].headword, entries[0].count) == (row[0], 2)
    assert all(entry.example in JOB[lang] and len(entry.example) < 50 for entry in entries)
    untranslated = [entry for entry in entries if not entry.translations]
    assert entries[-len(untranslated) :] == untranslated
    assert {"zorbic mask", "قناع الزوربك"} & {entry.headword for entry in untranslated}


@pytest.mark.parametrize("format", ["csv", "xlsx", "tbx"])
def test_a_jobs_glossary_can_be_used_as_one(format, tmp_path):
    nlp = pipeline("en")
    path = tmp_path / f"job.{format}"
    path.write_bytes(alsel_spacy.export(alsel_spacy.terms(nlp, [JOB["en"]]), format, ("en", "ar")))
    alsel_spacy.use_glossary(nlp, path)
    assert "refrigerator" in [entry.headword for entry in alsel_spacy.lexicon(nlp, approved=True)]


def test_a_jobs_term_has_the_general_lexicons_entry_before_any_guess():
    job = ["The landlord repairs the boiler. The landlord keeps the key."]
    by_headword = {entry.headword: entry for entry in alsel_spacy.terms(alsel_spacy.load_general("en"), job)}
    assert by_headword["landlord"].translations[0].text in ("صاحب الملك", "مالك", "مؤجر")


def test_terms_of_a_word_file_as_tbx(folder, tmp_path):
    document = docx.Document()
    document.add_paragraph("شرب الملوك اللبن")
    document.add_table(1, 1).cell(0, 0).text = "دخل الملك"
    document.save(tmp_path / "job.docx")
    alsel("terms", folder, tmp_path / "job.docx", "-o", tmp_path / "job.tbx")
    units = tbx.tbxfile.parsefile(str(tmp_path / "job.tbx")).units
    assert (units[0].source, units[0].target) == ("ملك", "king")
    assert_refused(alsel("lexicon", folder, "-o", tmp_path / "job.tbx"), "is not a lexicon")


def test_a_job_is_the_source_side_of_an_untranslated_catalogue(tmp_path):
    path = write(tmp_path / "job.po", 'msgid "Open %s"\nmsgstr ""\n')
    assert list(alsel_spacy.read_job(path, languages=("en", "ar"))) == ["Open %s"]
    with pytest.raises(alsel_spacy.InputError, match="no text in 'ar'"):
        list(alsel_spacy.read_job(path))


@pytest.mark.parametrize("lang", ["ar", "en"])
@pytest.mark.parametrize("query", ["أثر جانبي", "side effects"])
def test_a_memory_is_searched_in_either_language(lang, query):
    pairs = [pair if lang == "ar" else pair[::-1] for pair in MEMORY]
    marked = [
        {usage.source[slice(*usage.source_span)], usage.target[slice(*usage.target_span)].lower()}
        for _, usage in alsel_spacy.bilingual_concordance(pairs, query, pipeline(lang))
    ]
    assert len(marked) == 4
    assert marked[1:] == [
        {"آثار جانبية", "side effects"},
        {"الآثار الجانبية", "side effects"},
        {"أثر جانبي", "side effect"},
    ]


def test_concordance_tells_a_memory_from_a_text(tmp_path):
    memory = write(tmp_path / "memory.tsv", "".join(f"{arabic}\t{english}\n" for arabic, english in MEMORY))
    rows = [line.split("\t")[1:] for line in alsel("concordance", "child", memory).stdout.splitlines()]
    assert rows == [
        ["أخذ [[الطفل]] اللقاح", "The [[child]] took the vaccine"],
        ["يحمي اللقاح [[الأطفال]]", "The vaccine protects [[children]]"],
    ]


def test_a_phrase_is_found_in_a_text(analyser):
    ((_, hit),) = alsel_spacy.concordance([analyser("افتح التطبيق ببريدك الإلكتروني الآن")], "بريد إلكتروني", width=1)
    assert hit == ("التطبيق", "ببريدك الإلكتروني", "الآن")
