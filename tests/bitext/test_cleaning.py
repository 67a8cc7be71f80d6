"""Dirty corpora give the clean corpus's entries."""

import pytest
from conftest import PAIRS
from hypothesis import given
from hypothesis import strategies as st

import alsel_spacy
from alsel_spacy import InputError
from alsel_spacy.bitext.cleaning import clean_corpus
from alsel_spacy.bitext.markup import plain_text
from alsel_spacy.bitext.pairs import Draft, Pair

WRAPPINGS = [
    '<span class="x">{}</span>',
    "&lt;span class=&quot;x&quot;&gt;{}&lt;/span&gt;",
    "&amp;lt;p&amp;gt;{}&amp;lt;/p&amp;gt;",
    "<P ALIGN=right>{}<BR>",
    '<a title="a > b" download>{}</a><!-- a note -->',
    "<style>p {{ color: red }}</style><seg><![CDATA[{}]]></seg>",
    '<bpt i="1">&lt;b&gt;</bpt>{}<ept i="1">&lt;/b&gt;</ept>',
    "<g1>{}</g1><x2/>",
    "[b][color=#f00]{}[/color][/b]",
    "[1}}{}{{2]",
    "{{b>{}<b}}",
    "{{\\an8}}<i>{}",
    "  {}\u00a0\t",
]


@given(pair=st.sampled_from(PAIRS), wrappings=st.lists(st.sampled_from(WRAPPINGS), min_size=2, max_size=2))
def test_markup_round_a_segment_goes(pair, wrappings):
    dirty = [wrapping.format(text) for wrapping, text in zip(wrappings, pair, strict=True)]
    assert list(clean_corpus([dirty, pair])) == [pair]


@pytest.mark.parametrize(
    ("segment", "text"),
    [
        ("و<b>الكتاب</b> هنا", "والكتاب هنا"),
        ("Head office<br>Cairo", "Head office Cairo"),
        ("<li>one</li><li>two</li>", "one two"),
        ("See [url=https://example.org/?a=1]the page[/url].", "See the page."),
        ("<b>a < b</b>", "a < b"),
    ],
)
def test_markup_inside_a_segment_goes(segment, text):
    assert plain_text(segment) == text


@pytest.mark.parametrize(
    "text",
    [
        "a < b and c > d",
        "a<b and c>d",
        "p<0.05 and n>30",
        "Press <Enter> to keep <file name> as <Title>",
        "Write to <ali@example.org> or see <https://example.org>",
        "He [the king] said: [i]t was so [1] [n=5] [sic]",
        "قال [الملك] إن س < ص",
        "R&D <3",
    ],
)
def test_brackets_that_are_text_stay(text):
    assert plain_text(text) == text


def test_a_dirty_corpus_gives_the_clean_ones_entries(learned):
    marked = [(f'<span class="x">{a}</span>', f'<span class="x">{b}</span>') for a, b in PAIRS]
    spaced = [(a.replace(" ", "  "), b.replace(".", " .")) for a, b in PAIRS]
    copied = [(b, b) for _, b in PAIRS]
    dirty = alsel_spacy.learn(marked + PAIRS + spaced + copied)
    assert alsel_spacy.lexicon(dirty) == alsel_spacy.lexicon(learned)


def test_another_translation_of_a_sentence_is_no_repeat():
    pairs = [("عين", "eye"), ("عين", "spring"), ("نبع", "spring")]
    assert list(clean_corpus(pairs)) == pairs


def test_what_was_left_out_is_told_in_a_line_for_each_reason(caplog):
    pairs = [("باب", "door")] * 6 + [("بيت", "<br/>"), ("", ""), ("OK", "OK"), Draft(Pair("قلم", "pen", "unit 3"))]
    assert list(clean_corpus(pairs)) == [("باب", "door")]
    assert caplog.messages == [
        "Pairs left out for an empty side: 1 (line 7)",
        "Pairs left out as drafts: 1 (unit 3)",
        "Pairs left out as untranslated copies: 1 (line 9)",
        "Pairs left out as repeats: 5 (line 2; line 3; line 4; …)",
    ]


def test_one_file_given_for_both_sides_is_refused():
    with pytest.raises(InputError, match="untranslated copies: 36"):
        clean_corpus((a, a) for a, _ in PAIRS)
