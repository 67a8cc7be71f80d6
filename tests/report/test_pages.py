"""The review page and the gloss, in a real browser."""

import copy

import pytest
from browsing import browser  # noqa: F401
from conftest import PAIRS, alsel, best, distinct
from playwright.sync_api import expect

import alsel_spacy

# Malformed, so that `learn` keeps it as text, though a browser would still take it for tags.
HOSTILE = "</script/ ><img/src=x onerror=\"document.title='broken'\"> 😀"


@pytest.fixture(scope="module")
def nlp():
    terms = [("زار الملك مجلس الوزراء", "The king visited the cabinet office")] * 3
    return alsel_spacy.learn([*PAIRS, *distinct(terms), (f"{HOSTILE} الزرافة طويلة", f"{HOSTILE} The giraffe is tall")])


@pytest.fixture
def visit(browser, tmp_path):  # noqa: F811
    context, problems = browser.new_context(offline=True), []

    def visit(html):
        (tmp_path / "page.html").write_text(html, "utf-8")
        page = context.new_page()
        page.set_default_timeout(5000)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: request.url.endswith("page.html") or problems.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield visit
    context.close()
    assert not problems


@pytest.fixture
def page(visit, nlp):
    return visit(alsel_spacy.review_page(nlp, HOSTILE))


@pytest.mark.parametrize("query", ["وَبِالْمَدَارِسِ", "مدرسه", "لمدرستهم", "SCHOOLS", "scho"])
def test_search(page, query):
    page.get_by_label("Search").fill(query)
    expect(page.locator("h2").first).to_have_text("مدرسة")
    expect(page.locator("article").filter(has_not_text="school")).to_have_count(0)


def test_views_sorting_and_filters(page):
    page.get_by_role("button", name="Terms").click()
    expect(page.locator("article", has_text="مجلس الوزراء")).to_contain_text("cabinet office")
    page.get_by_role("button", name="All", exact=True).click()
    page.get_by_label("Type").select_option("ADJ")
    page.get_by_label("Seen at least").fill("3")
    page.get_by_label("Sort").select_option("target")
    expect(page.locator(".sense .text")).to_have_text(["big", "new"])


def test_the_concordance_marks_both_words_and_shows_hostile_text_as_text(page):
    page.get_by_label("Search").fill("giraffe")
    page.get_by_role("button", name="giraffe", exact=True).first.click()
    expect(page.locator("mark")).to_have_text(["الزرافة", "giraffe"])
    expect(page.locator(".example p[dir=rtl]")).to_contain_text(HOSTILE)
    assert (page.locator("img").count(), page.locator("h1").inner_text()) == (0, HOSTILE)


def test_decisions_by_keyboard_survive_a_reload_and_become_a_glossary(page, nlp, tmp_path):
    for query, keys in (("milk", ["r"]), ("king", ["c", *'=Shah, "x"', "Enter"]), ("water", ["a"])):
        page.keyboard.press("/")
        page.keyboard.type(query)
        for key in ["ArrowDown", *keys]:
            page.keyboard.press(key)
    page.reload()
    expect(page.locator("#decided")).to_have_text("3")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download glossary (3)").click()
    download.value.save_as(tmp_path / "decisions.csv")
    assert ',"=' not in (tmp_path / "decisions.csv").read_text("utf-8")
    decided = copy.deepcopy(nlp)
    alsel_spacy.use_glossary(decided, tmp_path / "decisions.csv")
    assert best(decided, "الملك والماء") == ['=Shah, "x"', "water"]
    assert "milk" not in best(decided, "اللبن")


def test_a_phone_and_both_themes(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.locator(".sense .text").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    colours = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colours.append(page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"))
    assert colours[0] > 200 > 50 > colours[1]


def test_the_gloss_runs_right_to_left_with_alternatives_on_hover(visit, folder):
    page = visit(alsel("select", folder, "--format", "html", input=f"شرب الملك {HOSTILE}").stdout)
    first, second = (page.locator(".word").nth(n) for n in (0, 1))
    assert first.bounding_box()["x"] > second.bounding_box()["x"]
    expect(second.get_by_role("tooltip")).to_be_hidden()
    second.hover()
    expect(second.get_by_role("tooltip")).to_contain_text("king")
    assert page.locator("img").count() == 0


def test_a_notebook_shows_the_gloss(nlp):
    assert ">water<" in alsel_spacy.gloss(nlp("الماء"))._repr_html_()
