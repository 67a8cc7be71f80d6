"""Each decision on the review page has its effect, on its own entry alone."""

# ruff: noqa: F811

import json
from dataclasses import replace

from browsing import (  # noqa: F401
    annotate,
    browser,
    correct,
    desk,
    download,
    download_file,
    download_rows,
    entry,
    press,
    search,
)
from conftest import PAIRS, best
from playwright.sync_api import expect

import alsel_spacy
from alsel_spacy.lexicon.lexicon import Entry, Translation

WATER = ("ماء", "water", "accept", "NOUN", "")
LOADED = [
    ("لبن", "milk", "forbid", "NOUN", ""),
    ("ملك", '\'=Shah, "x"; y', "accept", "NOUN", "لقب"),
    ("نهر", "", "note", "NOUN", "Not the Nile"),
]
DOWNLOADED = """# alsel glossary 2
source,target,decision,pos,note
"لبن","milk","forbid","NOUN",""
"ملك","'=Shah, ""x""; y","accept","NOUN","لقب"
"نهر","","note","NOUN","Not the Nile"
"""
# Excel pads the first line, and quotes only what it must.
RESAVED = """# alsel glossary 2||||
source|target|decision|pos|note
لبن|milk|forbid|NOUN|
ملك|"'=Shah, ""x""; y"|accept|NOUN|لقب
نهر||note|NOUN|"Not the
Nile"
||||
""".replace("\n", "\r\n")
GLOSSARY_FILES = [
    DOWNLOADED.encode("utf-8-sig"),
    RESAVED.replace("|", ",").encode("utf-8-sig"),
    RESAVED.replace("|", ";").encode("cp1256"),
    RESAVED.replace("|", "\t").encode("utf-16"),
]
REFUSED_FILES = {
    b"PK\x03\x04\x14\x00\x00": "CSV or TSV",
    b'<?xml version="1.0"?><martif/>': "CSV or TSV",
    b"Dear translator,\nhere is the job.": "CSV or TSV",
    b"": "empty",
    b"# alsel glossary 3\nsource,target": "format 3",
    b"source,target\n???,water": "CSV UTF-8",
    "source,target\nلبن,milk\n\nماء,".encode(): "Row 4 needs",
    "source,target,decision\nماء,water,maybe".encode(): '"maybe" is not a decision',
    "source,target,forbidden\nماء,water,yes".encode(): 'a column "forbidden"',
}


def word(headword, pos, *texts, **fields):
    translations = [Translation(text, 2, 1 / len(texts)) for text in texts]
    return Entry(headword, pos, 2, False, translations, **fields)


def load(page, contents):
    with page.expect_file_chooser() as chooser:
        page.locator("#load").click()
    page.evaluate("document.getElementById('message').hidden = true")
    chooser.value.set_files({"name": "terms.csv", "mimeType": "text/csv", "buffer": contents})
    expect(page.locator("#message")).to_be_visible()
    return page.locator("#message-text").inner_text()


def add(page, source, target, pos="", note=""):
    press(page, "New entry…")
    page.get_by_label("Word or term").fill(source)
    page.get_by_label("Its translation").fill(target)
    page.get_by_label("Part of speech").select_option(pos)
    page.locator("#new-note").fill(note)
    page.keyboard.press("Enter")


def test_a_correction_replaces_what_its_entry_had_accepted_and_changes_no_other(desk):
    entries = [
        word("لقاح", "NOUN", "vaccine", "pollen"),
        word("أمن", "NOUN", "safety"),
        word("آمن", "NOUN", "safety"),
        *(word("حجر", pos, "quarantine") for pos in ("TERM", "NOUN", "ADJ", "VERB")),
    ]
    page = desk.report(entries=entries)
    press(page, "Accept vaccine")
    press(page, "Reject pollen")
    correct(page, "لقاح", "shot")
    correct(page, "لقاح", " jab ")
    press(entry(page, "أمن"), "Accept safety")
    correct(page, "حجر", "lockdown", "term")
    press(entry(page, "حجر", "adjective"), "Reject quarantine")
    expect(page.locator(".sense.accept .text")).to_have_text(["jab", "safety", "lockdown"])
    expect(page.locator("#left")).to_have_text("3 left to decide")
    assert download_rows(page) == [
        ("أمن", "safety", "accept", "NOUN", ""),
        ("حجر", "lockdown", "accept", "TERM", ""),
        ("حجر", "quarantine", "forbid", "ADJ", ""),
        ("لقاح", "jab", "accept", "NOUN", ""),
        ("لقاح", "pollen", "forbid", "NOUN", ""),
    ]


def test_a_row_written_by_hand_shows_on_its_entry_and_is_undone_there(desk):
    rows = [("المدارس", "academy", "accept", "", "Not for adults"), ("زرافة", "giraffe", "accept", "", "")]
    page = desk.report(rows)
    expect(entry(page, "مدرسة").locator(".sense.accept .text, .note")).to_have_text(["academy", "Not for adults"])
    expect(entry(page, "زرافة").locator(".sense.accept .text")).to_have_text("giraffe")
    expect(entry(page, "المدارس")).to_have_count(0)
    assert download_rows(page) == rows
    press(page, "Accept academy")
    press(page, "Accept giraffe")
    assert download_rows(page) == [("المدارس", "", "note", "", "Not for adults")]
    annotate(page, "مدرسة", "")
    assert download_rows(page) == []


def test_a_row_for_two_entries_is_undone_on_one_of_them(desk):
    pairs = [(english, arabic) for arabic, english in PAIRS]
    pairs += [
        (f"The {man} drank the drink.", f"شرب {arabic} الشراب.") for man, arabic in [("boy", "الولد"), ("man", "الرجل")]
    ]
    nlp = alsel_spacy.learn(pairs, source_lang="en", target_lang="ar")
    row = ("drink", "جرع", "forbid", "", "")
    page = desk.report([row], nlp=nlp)
    expect(page.locator(".sense.forbid")).to_have_count(2)
    assert download_rows(page) == [row]
    press(entry(page, "drink", "verb"), "Reject جرع")
    assert download_rows(page) == [("drink", "جرع", "forbid", "NOUN", "")]

    # A job that has only the verb must not take the row from the noun.
    verbs = [found for found in alsel_spacy.lexicon(nlp) if (found.headword, found.pos) == ("drink", "VERB")]
    page = desk.report([row], "job.html", nlp, verbs)
    press(page, "Reject جرع")
    assert download_rows(page) == [("drink", "جرع", "forbid", "NOUN", "")]


def test_new_entries_and_notes_reach_the_glossary_and_the_next_page(desk):
    page = desk.report()
    add(page, "زرافة", "giraffe", "NOUN", 'Tall, "very"')
    expect(page.locator("h2").first).to_have_text("زرافة")
    add(page, "monarch", "ملك")
    expect(entry(page, "ملك").locator(".sense.accept .text")).to_have_text("monarch")
    annotate(page, "نهر", "accept")
    expect(page.locator("#unsaved")).to_have_text("4 not downloaded")
    assert page.title().startswith("●")
    page.reload()
    assert search(page, "giraffes") == ["زرافة"]
    rows = [
        ("زرافة", "giraffe", "accept", "NOUN", 'Tall, "very"'),
        ("ملك", "monarch", "accept", "", ""),
        ("نهر", "", "note", "NOUN", "accept"),
    ]
    assert download_rows(page) == rows
    assert page.title() == "client: lexicon review"

    glossary = desk.folder / "downloaded.csv"
    glossary.write_bytes(download_file(page).read_bytes())
    alsel_spacy.use_glossary(desk.nlp, glossary)
    assert best(desk.nlp, "الملك والزرافة والنهر") == ["monarch", "giraffe", "river"]
    page = desk.visit(alsel_spacy.review_page(desk.nlp))
    page.get_by_label("Show").select_option("noted")
    expect(page.locator(".note")).to_have_text(["accept", 'Tall, "very"'])
    expect(page.locator("#left")).to_have_text("1 left to decide")
    assert download_rows(page) == rows


def test_a_note_that_the_glossary_has_changed_too_is_a_conflict(desk):
    annotate(desk.report(), "نهر", "Mine")
    page = desk.report([("نهر", "", "note", "NOUN", "Theirs")])
    expect(page.locator(".conflict")).to_contain_text("Yours: note MineGlossary: note Theirs")
    press(page, "Keep mine")
    assert download_rows(page) == [("نهر", "", "note", "NOUN", "Mine")]


def test_accepting_all_takes_the_undecided_entries_that_are_listed_and_is_undone(desk):
    nouns = [word(f"اسم{n}", "NOUN", f"best{n}", f"second{n}") for n in range(60)]
    page = desk.report(entries=[*nouns, word("فعل", "VERB", "do"), word("غريب", "NOUN")])
    press(page, "Accept second0")
    page.get_by_label("Type").select_option("NOUN")
    press(page, "Accept all (59)")
    mine = {("اسم0", "second0", "accept")}
    assert download(page) == mine | {(f"اسم{n}", f"best{n}", "accept") for n in range(1, 60)}
    press(page, "Reject best1")
    page.reload()
    press(page, "Undo")
    assert download(page) == mine | {("اسم1", "best1", "forbid")}


def test_a_glossary_loads_as_it_was_downloaded_and_as_excel_saves_it(desk):
    page = desk.report([WATER, ("ملك", "ruler", "accept", "NOUN", "")])
    for contents in GLOSSARY_FILES:
        assert load(page, contents) == "Loaded terms.csv: 3 entries changed."
        assert download_rows(page) == sorted([WATER, *LOADED])
        page.locator("#undo").click()
    assert download(page) == {WATER[:3], ("ملك", "ruler", "accept")}
    load(page, "loaf\tخبز\nزرافة\tgiraffe\n".encode())
    expect(page.locator(".sense.accept .text")).to_have_count(4)
    expect(entry(page, "خبز").locator(".sense.accept .text")).to_have_text("loaf")


def test_any_other_file_gets_one_message_and_changes_nothing(desk):
    page = desk.report([WATER])
    for contents, words in REFUSED_FILES.items():
        message = load(page, contents)
        assert message.startswith("terms.csv was not loaded."), message
        assert words in message
    assert download_rows(page) == [WATER]


def test_a_jobs_page_shows_each_terms_origin_and_downloads_the_whole_glossary(desk):
    learned = {found.headword: found for found in alsel_spacy.lexicon(desk.nlp)}
    entries = [
        word("زرافة", "NOUN", example="رأيت الزرافات <b>هناك</b>"),
        replace(learned["ملك"], translations=[Translation("monarch", 0, 1)], origin="glossary"),
        replace(learned["نهر"], count=7, origin="memory"),
        word("قلم", "NOUN", "pen", origin="general", example="اشتريت أقلاما"),
    ]
    page = desk.report([WATER, ("الملوك", "monarch", "accept", "", "")], entries=entries)
    expect(page.locator("h2")).to_have_text(["زرافة", "ملك", "نهر", "قلم"])
    origins = ["No translation found", "Approved in the glossary", "From the translation memory"]
    expect(page.locator(".origin")).to_have_text([*origins, "From the general dictionary"])
    expect(entry(page, "نهر")).to_contain_text("7 times in the job")
    expect(entry(page, "زرافة")).to_contain_text("<b>هناك</b>")
    expect(page.locator("mark")).to_have_text(["الزرافات", "أقلاما"])
    expect(page.locator("#left")).to_have_text("3 left to decide")
    add(page, "فيل", "elephant")
    page.reload()
    expect(page.locator("h2").last).to_have_text("فيل")
    page.get_by_label("Origin").select_option(label="No translation found")
    expect(page.locator("h2")).to_have_text(["زرافة"])
    page.locator("#search").focus()
    for key in ["ArrowDown", "c", *"giraffe", "Enter"]:
        page.keyboard.press(key)
    assert {target for _, target, _ in download(page)} == {"water", "monarch", "elephant", "giraffe"}


def test_decisions_that_a_page_without_notes_stored_still_count_and_can_be_undone(desk):
    page = desk.report([("الملوك", "ruler", "accept", "", "")])
    data = json.loads(page.locator("#data").text_content())
    old_page = {"path": "/old.html", "title": "client", "written": 1}
    # Such a page named a decision by its folded source, and took a glossary's row back under the row's own source.
    stored = {
        '["مدرسه","NOUN","school"]': ("مدرسة", "school", "accept", "NOUN", None),
        '["الملوك","","ruler"]': ("الملوك", "ruler", None, "", "accept"),
    }
    for name, values in stored.items():
        value = dict(zip(["source", "target", "verdict", "pos", "glossarySaid"], values, strict=True))
        value |= {"knownTargets": [], "page": old_page, "time": 1}
        key = f"alsel/{data['identity']}/2/pending/{name}"
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(value)])
    page.reload()
    expect(page.locator(".sense.accept .text")).to_have_text(["school"])
    press(page, "Accept school")
    expect(page.locator(".sense.accept")).to_have_count(0)
    assert download(page) == set()
