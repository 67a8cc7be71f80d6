"""The interlinear gloss."""

# ruff: noqa: F811

import re

from browsing import HOSTILE, browser, desk  # noqa: F401
from conftest import PAIRS, alsel
from playwright.sync_api import expect

import alsel_spacy

BOXES = """words => words.map((word) => {
  word.focus();
  const { left, right, top } = word.querySelector("[role=tooltip]").getBoundingClientRect();
  return { left, right, gap: top - word.getBoundingClientRect().bottom };
})"""


def test_the_gloss_runs_right_to_left_with_alternatives_that_stay_on_the_screen(desk, folder):
    text = f"شرب الملك (الماء) {HOSTILE} " + " ".join(arabic for arabic, _ in PAIRS[:8])
    page = desk.visit(alsel("select", folder, "--format", "html", input=text).stdout)
    first, second = (page.locator(".word").nth(n) for n in (0, 1))
    assert first.bounding_box()["x"] > second.bounding_box()["x"]
    expect(second.get_by_role("tooltip")).to_be_hidden()
    second.hover()
    expect(second.get_by_role("tooltip")).to_contain_text("king")
    assert page.locator("img").count() == 0
    # A browser mirrors a bracket only in right-to-left text.
    expect(page.get_by_text("(", exact=True).first).to_have_css("direction", "rtl")
    for width in (390, 1000, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        for box in page.locator(".word[tabindex]").evaluate_all(BOXES):
            assert 0 <= box["left"] < box["right"] <= width
            assert abs(box["gap"]) < 1


def test_an_english_contraction_is_one_word():
    nlp = alsel_spacy.learn([pair[::-1] for pair in PAIRS], source_lang="en", target_lang="ar")
    html = alsel_spacy.gloss(nlp("I don't drink the king’s 'milk', and cannot."))
    words = re.findall(r'class="source"[^>]*>([^<]*)', html.replace("&#39;", "'"))
    assert words == ["I", "don't", "drink", "the", "king’s", "'", "milk", "'", ",", "and", "cannot", "."]
    assert ">ملك<" in html


def test_a_notebook_shows_the_gloss(learned):
    assert ">water<" in alsel_spacy.gloss(learned("الماء"))._repr_html_()
