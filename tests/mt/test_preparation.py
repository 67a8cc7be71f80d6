"""Segmentation and its inverse, phrase tables, frequency lists and concordances."""

from collections import Counter

import pytest
from conftest import PAIRS, alsel, assert_refused, write
from hypothesis import given
from hypothesis import strategies as st

import alsel_spacy
from alsel_spacy import Desegmenter, InputError, SegmentTable, segment
from alsel_spacy.mt.phrases import Aligned, extract, phrase_table

# Figure 5 of Ebrahim and others, after El Kholy and Habash.
SENTENCE = "وسينهي الرئيس جولته بزيارة إلى تركيا."
FIGURE = {
    "D0": "وسينهي الرئيس جولته بزيارة إلى تركيا .",
    "D1": "و+ سينهي الرئيس جولته بزيارة إلى تركيا .",
    "D2": "و+ س+ ينهي الرئيس جولته ب+ زيارة إلى تركيا .",
    "TB": "و+ س+ ينهي الرئيس جولة +ه ب+ زيارة إلى تركيا .",
    "S2": "و+س+ ينهي ال+ رئيس جولة +ه ب+ زيارة إلى تركيا .",
    "D3": "و+ س+ ينهي ال+ رئيس جولة +ه ب+ زيارة إلى تركيا .",
    "LEM": "أنهى رئيس جولة زيارة إلى تركيا .",
}
JOIN = Desegmenter()


@pytest.mark.parametrize("scheme", FIGURE)
def test_the_papers_example(analyser, scheme):
    assert segment(analyser(SENTENCE), scheme) == FIGURE[scheme]
    assert scheme == "LEM" or JOIN(FIGURE[scheme]) == SENTENCE


@pytest.mark.parametrize(
    ("segments", "word"),
    [
        ("ل+ ال+ بيت", "للبيت"),
        ("ل+ اللغة", "للغة"),
        ("ل+ الله", "لله"),
        ("ل+ التزام +ه", "لالتزامه"),
        ("على +هم", "عليهم"),
        ("مستشفى +نا", "مستشفانا"),
        ("كتبوا +ها", "كتبوها"),
        ("و+ب+ أبناء +ه", "وبأبنائه"),
        ("و+ 2020", "و2020"),
        ("مَكْتَبَةِ +هِمْ", "مَكْتَبَتِهِمْ"),
        ("جولة|جولة|NN +ه|هو|PRO", "جولته"),
        ('قال : " نعم " ( مرة ) .', 'قال: "نعم" (مرة).'),
        ("1 + 2", "1 + 2"),
    ],
)
def test_joining_by_rule(segments, word):
    assert JOIN(segments) == word


def test_an_article_that_belongs_to_its_word_stays(analyser):
    assert segment(analyser("أكد الذي تكلم التزام الله"), "D3") == "أكد الذي تكلم التزام الله"


@pytest.mark.parametrize(
    "text", ["https://x.org/a|b|c هنا", "#وسم_عربي @user $5 C++ &amp; 1440هـ", "قرأ و«كتب» ﷺ", "رَبِّ"]
)
@pytest.mark.parametrize("factored", [False, True])
def test_signs_and_marks_come_back(analyser, text, factored):
    assert JOIN(segment(analyser(text), "D3", factored=factored)) == text


def test_reduced_and_factored(analyser):
    assert segment(analyser("إِلَى أَمِيرِهِ |"), reduce=True, factored=True).split() == [
        "الي|الي|PREP",
        "امير|امير|NN",
        "+ه|هو|PRO",
        "&#124;|&#124;|PU",
    ]


def test_each_factor_is_escaped_for_moses(analyser):
    line = segment(analyser("""قال [ R&D ] < ' > " |"""), factored=True)
    forms = [factors.split("|")[0] for factors in line.split()]
    assert forms == ["قال", "&#91;", "R&amp;D", "&#93;", "&lt;", "&apos;", "&gt;", "&quot;", "&#124;"]


@given(st.lists(st.sampled_from([*"&|<>'\"[] ", "&amp;", "&#124;", "&lt;", "وكتابه", "x"]), max_size=8).map("".join))
def test_factors_hold_nothing_reserved_and_join_as_plain_segments_do(analyser, text):
    doc = analyser(text)
    line = segment(doc, factored=True)
    assert not set(line) & set("<>'\"[]")
    assert all(factors.count("|") == 2 for factors in line.split())
    assert JOIN(line) == JOIN(segment(doc))


PIECES = [
    ["", "و", "ف"],
    ["", "ب", "ل", "لل", "ال", "س"],
    "كتاب مدرست لغة علي أبناؤ رأ يكتبو كوفيد-19 مُعَلِّم 2020م".split(),
]
WORDS = st.tuples(*map(st.sampled_from, [*PIECES, ["", "ه", "ها", "نا", "ي"]])).map("".join)


@given(words=st.lists(WORDS, max_size=5), scheme=st.sampled_from(list(FIGURE)[:-1]))
def test_any_words_come_back_with_no_table(analyser, words, scheme):
    assert JOIN(segment(analyser(" ".join(words)), scheme)) == " ".join(words)


def test_spellings_come_back_by_their_neighbours_and_then_by_the_lexicon(analyser, tmp_path):
    table = SegmentTable("TB", reduce=True)
    for doc in analyser.pipe(["قال إن الباب مفتوح", "عرف أن الباب مغلق", "عرف أن الماء بارد"]):
        table.add(table.words_of(doc))
    table.save(tmp_path / "table")
    join = Desegmenter(SegmentTable.load(tmp_path / "table"))
    assert join("قال ان الاسعار في ال+ مستشفي ارتفعت") == "قال إن الأسعار في المستشفى ارتفعت"


def test_a_table_is_never_written_over_another_file(tmp_path):
    text = write(tmp_path / "text.txt", SENTENCE)
    assert_refused(alsel("segment", text, "--table", text), "input")
    assert_refused(alsel("segment", "--table", text, input=SENTENCE), "not a segment table")
    assert text.read_text("utf-8") == SENTENCE


# Koehn's Statistical Machine Translation, figure 5.6, lists 24 pairs of phrases for this alignment.
KOEHN = Aligned(
    "michael assumes that he will stay in the house".split(),
    "michael geht davon aus , dass er im haus bleibt".split(),
    [(0, 0), (1, 1), (1, 2), (1, 3), (2, 5), (3, 6), (4, 9), (5, 9), (6, 7), (7, 7), (8, 8)],
)


def test_phrases_agree_with_the_textbook():
    found = {pair[:2] for pair in extract(KOEHN, 10)}
    assert len(found) == 24
    assert {("that", ", dass"), ("will stay in the house", "im haus bleibt")} <= found


def test_phrase_scores():
    pairs = [Aligned(["a"], [target], [(0, 0)]) for target in "xxy"] + [Aligned(["b"], ["y"], [(0, 0)])]
    assert list(phrase_table(pairs)) == [
        "a ||| x ||| 1 1 0.666667 0.666667 ||| 0-0 ||| 2 3 2\n",
        "a ||| y ||| 0.5 0.5 0.333333 0.333333 ||| 0-0 ||| 2 3 1\n",
        "b ||| y ||| 0.5 0.5 1 1 ||| 0-0 ||| 2 1 1\n",
    ]


def test_a_phrase_table_is_sorted_escaped_and_sums_to_one(learned):
    lines = list(alsel_spacy.phrases(learned, [*PAIRS, ("الملك | [الباب]", "the king | [the door]"), ("", "")], "D3"))
    rows = [line.split(" ||| ") for line in lines]
    assert lines == sorted(lines, key=str.encode)
    assert not any(mark in row[0] + row[1] for row in rows for mark in "|[]")
    assert {("ال+ ملك", "the king"), ("ملك", "king"), ("ال+", "the")} <= {(row[0], row[1]) for row in rows}
    totals = Counter()
    for source, _, scores, _, _ in rows:
        totals[source] += float(scores.split()[2])
    assert list(totals.values()) == pytest.approx([1] * len(totals), abs=1e-4)


TEXTS = ["قرأ الطالب الكتاب، ثم قرأ كتابه.", "هذه المكتبة تبيع الكتب"]


def test_frequencies(analyser):
    docs = list(analyser.pipe(TEXTS))
    assert alsel_spacy.frequencies(docs)[0] == ("قرأ", 2)
    assert alsel_spacy.frequencies(docs, "lemma")[0] == ("كتاب", 3)
    assert alsel_spacy.frequencies(docs, "root")[0] == ("كتب", 4)
    assert dict(alsel_spacy.frequencies(docs, "tag"))["PU"] == 2


@pytest.mark.parametrize(
    ("query", "by", "words"),
    [
        ("كِتَاب", "lemma", "الكتاب كتابه الكتب"),
        ("بالمكتبات", "lemma", "المكتبة"),
        ("قرا", "lemma", "قرأ قرأ"),
        ("ك-ت-ب", "root", "الكتاب كتابه المكتبة الكتب"),
        ("قرء", "root", "قرأ قرأ"),
        ("قرا", "root", "قرأ قرأ"),
        ("مكتبه", "lemma", "المكتبة"),
        ("هذا", "lemma", "هذه"),
    ],
)
def test_concordance(analyser, query, by, words):
    assert [hit.word for _, hit in alsel_spacy.concordance(analyser.pipe(TEXTS), query, by)] == words.split()


@pytest.mark.parametrize(("query", "by"), [("book", "root"), ("", "lemma"), ("؟", "lemma")])
def test_a_bad_query_is_refused(query, by):
    with pytest.raises(InputError):
        alsel_spacy.concordance([], query, by)
