"""Reading the review page: search, filters, examples and the keyboard."""

# ruff: noqa: F811

import copy

import pytest
from browsing import (  # noqa: F401
    HOSTILE,
    annotate,
    browser,
    correct,
    desk,
    download_file,
    entry,
    press,
    search,
)
from conftest import PAIRS, best, distinct
from playwright.sync_api import expect

import alsel_spacy
from alsel_spacy.lexicon.lexicon import Entry, Translation

# The corpus has each of these words in this form alone.
SINGULARS = [
    ("دخل الطفل المستشفى", "The child entered the hospital"),
    ("شرب الطفل الدواء", "The child drank the medicine"),
    ("وجد الرجل الدواء في المستشفى", "The man found the medicine in the hospital"),
    ("قال الرجل", "The man said"),
    ("قال الطفل", "The child said"),
]
# A query, and the Arabic and English words that it must find first.
INFLECTED = [
    ("مستشفيات", "مستشفى", "hospital"),
    ("أطفال", "طفل", "child"),
    ("وبأطفالهم", "طفل", "child"),
    ("الادويه", "دواء", "medicine"),
    ("تقولون", "قال", "say"),
    ("وَبِالْمَدَارِسِ", "مدرسة", "school"),
    ("لمدرستهم", "مدرسة", "school"),
    ("رسالتان", "رسالة", "letter"),
    ("children", "طفل", "child"),
    ("children's", "طفل", "child"),
    ("cities", "مدينة", "city"),
    ("drunk", "شرب", "drink"),
    ("writing", "كتب", "write"),
    ("bigger", "كبير", "big"),
    ("SCHOOLS", "مدرسة", "school"),
    ("scho", "مدرسة", "school"),
]


@pytest.fixture(scope="module")
def nlp():
    terms = [("زار الملك مجلس الوزراء", "The king visited the cabinet office")] * 3
    return alsel_spacy.learn([*PAIRS, *distinct(terms), (f"{HOSTILE} الزرافة طويلة", f"{HOSTILE} The giraffe is tall")])


@pytest.fixture
def page(desk, nlp):
    return desk.visit(alsel_spacy.review_page(nlp, HOSTILE))


@pytest.mark.parametrize("source", ["ar", "en"])
def test_search_finds_inflections_that_the_corpus_lacks_and_the_readers_own_words(desk, source):
    pairs = distinct([*PAIRS, *SINGULARS * 3])
    if source == "ar":
        nlp = alsel_spacy.learn(pairs, examples=False)
        king, door, pen, row = "ملك", "باب", "قلم", ("قلم", "pen")
    else:
        nlp = alsel_spacy.learn([pair[::-1] for pair in pairs], source_lang="en", target_lang="ar", examples=False)
        king, door, pen, row = "king", "door", "pen", ("pen", "قلم")
    page = desk.report([row], nlp=nlp)
    correct(page, king, "grand monarch" if source == "ar" else "عاهل البلاد")
    annotate(page, door, "Ask the clients about الأطفال")
    for query, arabic, english in INFLECTED:
        assert search(page, query)[:1] == [arabic if source == "ar" else english], query
    assert search(page, "أقلام") == [pen]
    assert search(page, "monarchs" if source == "ar" else "للعاهلين") == [king]
    assert search(page, "client") == [door]
    assert search(page, "طفل")[-1] == door
    assert search(page, "zebra") == search(page, "؟") == []


def test_views_sorting_and_filters_outlast_a_reload(page):
    press(page, "Terms")
    expect(entry(page, "مجلس الوزراء")).to_contain_text("cabinet office")
    page.locator("#search").fill("cabinet")
    page.reload()
    expect(page.locator("nav [aria-pressed=true]")).to_have_text("Terms")
    expect(page.locator("#search")).to_have_value("cabinet")
    expect(page.locator("h2").first).to_have_text("مجلس الوزراء")
    press(page, "All")
    page.locator("#search").fill("")
    page.get_by_label("Type").select_option("ADJ")
    page.get_by_label("Seen at least").fill("3")
    page.get_by_label("Sort").select_option("target")
    page.get_by_label("Show").select_option("open")
    expect(page.locator(".sense .text")).to_have_text(["big", "new"])
    expect(page.locator("#left")).to_have_text("2 left to decide")
    press(page, "Accept big")
    expect(page.locator("#left")).to_have_text("1 left to decide")
    expect(page.locator(".sense .text")).to_have_text(["big", "new"])
    page.reload()
    expect(page.locator(".sense .text")).to_have_text(["new"])
    expect(page.get_by_label("Sort")).to_have_value("target")


def test_nothing_but_the_reader_ends_a_correction_or_moves_the_page(desk):
    senses = [Translation("first", 2, 0.6), Translation("second", 1, 0.4)]
    learned = alsel_spacy.lexicon(desk.nlp)
    entries = [Entry(f"كلمة{n}", "NOUN", 3, False, [*senses, learned[0].translations[0]]) for n in range(100)]
    page = desk.report(entries=entries)
    page.get_by_label("Show").select_option("open")
    page.locator("#more").dispatch_event("click")
    card = entry(page, "كلمة60")
    card.locator(".correct").click()
    page.keyboard.type("half")
    card.locator(".text").last.click()
    expect(card.locator(".example").first).to_be_visible()
    press(card, "Reject second")
    card.locator("input").focus()
    place = card.bounding_box()
    shown = page.locator("h2").all_inner_texts()

    other_tab = desk.open()
    other_tab.locator("#accept-all").click()
    expect(page.locator("#left")).to_have_text("0 left to decide")
    expect(card.locator("input")).to_have_value("half")
    expect(card.locator("input")).to_be_focused()
    expect(card.locator(".example").first).to_be_visible()
    expect(page.locator(".sense.accept")).to_have_count(len(shown) - 1)
    assert card.bounding_box() == place
    assert page.locator("h2").all_inner_texts() == shown


def test_examples_mark_both_words_and_hostile_text_stays_text(page):
    page.locator("#search").fill("giraffe")
    card = entry(page, "زرافة")
    press(card, "giraffe")
    expect(page.locator("mark")).to_have_text(["الزرافة", "giraffe"])
    expect(page.locator(".example p[dir=rtl]")).to_contain_text(HOSTILE)
    correct(page, "زرافة", HOSTILE)
    annotate(page, "زرافة", HOSTILE)
    expect(card.locator(".sense.accept .text, .note")).to_have_text([HOSTILE, HOSTILE])
    assert page.locator("img").count() == 0
    assert page.locator("h1").inner_text() == HOSTILE


def test_decisions_by_keyboard_survive_a_reload_and_become_a_glossary(page, nlp, tmp_path):
    keys_by_query = {"milk": ["r", "n", *"Sour", "Enter"], "king": ["c", *'=Shah, "x"', "Enter"], "water": ["a"]}
    for query, keys in keys_by_query.items():
        page.keyboard.press("/")
        page.keyboard.type(query)
        for key in ["ArrowDown", *keys]:
            page.keyboard.press(key)
    page.reload()
    expect(page.locator("#decided")).to_have_text("3")
    glossary = tmp_path / "decisions.csv"
    glossary.write_bytes(download_file(page).read_bytes())
    assert ',"=' not in glossary.read_text("utf-8")
    assert '"milk","forbid","NOUN","Sour"' in glossary.read_text("utf-8")
    decided = copy.deepcopy(nlp)
    alsel_spacy.use_glossary(decided, glossary)
    assert best(decided, "الملك والماء") == ['=Shah, "x"', "water"]
    assert "milk" not in best(decided, "اللبن")


def test_a_phone_and_both_themes(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.locator(".sense .text").first.click()
    page.locator(".correct").first.click()
    press(page, "New entry…")
    page.locator("#accept-all").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    expect(page.locator("#unsaved")).to_be_in_viewport(ratio=1)
    expect(page.locator("#download")).to_be_in_viewport(ratio=1)
    colours = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colours.append(page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"))
    assert colours[0] > 200 > 50 > colours[1]
