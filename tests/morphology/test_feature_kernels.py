"""The kernels behind a word's features and its lemma, each against a plain reference."""

import math
from bisect import bisect

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alsel_spacy.morphology.affix_search import MISSPELT, NO_HAMZA, STANDARD
from alsel_spacy.morphology.feature_kernels import CLASSICAL, LAX, OUTDONE, SURE, doubts_of, shares_of
from alsel_spacy.morphology.features import arabic_features
from alsel_spacy.morphology.lemma_candidates import OPEN_CLASSES, fitting_analyses, lemmas_of, likeliest
from alsel_spacy.morphology.lemma_features import Option, describe
from alsel_spacy.morphology.lemma_kernels import STEM_TRAITS, best_spelt_flags, summaries_of
from alsel_spacy.morphology.lemma_rows import LemmaRows
from alsel_spacy.morphology.lemma_types import Query
from alsel_spacy.morphology.ranking import FeatureValues, one_by_one, score, scores_of

LAPSES = st.sampled_from([STANDARD, NO_HAMZA, MISSPELT])
FREQUENCIES = st.floats(1e-9, 1e4)
WORDS = st.sampled_from(
    [
        "كتب",
        "كُتُب",
        "وكتبه",
        "معلمات",
        "المعلمه",
        "ثلاثون",
        "بعيد",
        "اسرة",
        "أفتطمعون",
        "لأحمد",
        "يعد",
        "ضظغ",
        "book",
        "",
    ]
)
QUERIES = st.builds(
    Query,
    word=WORDS,
    norm=st.just(""),
    pos=st.sampled_from(list(OPEN_CLASSES)),
    features=st.sampled_from(["", "Number=Plur", "Number=Sing", "Aspect=Perf|Voice=Pass", "Aspect=Imp|Voice=Act"]),
    before=st.integers(0, 2),
    after=st.integers(0, 1),
    mood=st.sampled_from(["", "Person=2", "Person=3"]),
)


def groups_of(*columns):
    return st.lists(st.lists(st.tuples(*columns), max_size=5), max_size=5)


def features_of(word):
    return set(arabic_features([word])[0].decode().split("\n"))


def starts_of(groups):
    return numpy.cumsum([0, *map(len, groups)])


def column(groups, number, dtype):
    return numpy.array([row[number] for group in groups for row in group], dtype)


@given(groups_of(LAPSES, st.booleans()))
def test_doubts(words):
    def doubt(lapse, is_classical, analyses):
        if lapse == MISSPELT and any(other != MISSPELT for other, _ in analyses):
            return OUTDONE
        return CLASSICAL if is_classical else SURE if lapse == STANDARD else LAX

    doubts = doubts_of(starts_of(words), column(words, 0, "int32"), column(words, 1, "bool"))
    assert doubts.tolist() == [doubt(*analysis, analyses) for analyses in words for analysis in analyses]


@given(groups_of(FREQUENCIES, st.integers(0, 2)))
def test_shares(words):
    expected = []
    for analyses in words:
        total = sum(frequency for frequency, _ in analyses)
        for _, own_class in analyses:
            share = sum(frequency for frequency, other in analyses if other == own_class) / total
            expected.append((bisect([0.003, 0.03, 0.2, 0.6, 0.95], share), max(round(math.log10(total)), -4)))
    steps, magnitudes = shares_of(starts_of(words), column(words, 0, "float64"), column(words, 1, "int64"))
    assert list(zip(steps, magnitudes, strict=True)) == expected


@given(st.lists(QUERIES, min_size=1, max_size=8))
def test_many_tokens_get_the_lemmas_that_each_gets_alone(queries):
    table = LemmaRows(queries)
    for number, query in enumerate(queries):
        expected = {}
        for analysis in fitting_analyses(query):
            for lemma in lemmas_of(analysis, query.pos):
                expected.setdefault(lemma, []).append(analysis)
        found = table.by_lemma(number)
        assert [(lemma, list(map(table.analysis, rows))) for lemma, rows in found.items()] == list(expected.items())
        assert list(map(table.likeliest, found.values())) == [likeliest(query, own) for own in expected.values()]


@given(groups_of(FREQUENCIES, FREQUENCIES, st.integers(0, 3), st.integers(1, 4), st.booleans(), st.booleans()))
def test_summaries(lemmas):
    stems = numpy.zeros(sum(map(len, lemmas)), STEM_TRAITS)
    for number, name in enumerate(["senses", "is_adjective", "is_feminine"], 3):
        stems[name] = column(lemmas, number, "int32")
    numbers = (column(lemmas, 0, "float64"), column(lemmas, 1, "float64"), column(lemmas, 2, "int64"))
    summaries = summaries_of(starts_of(lemmas), *numbers, stems)
    for rows, summary in zip(lemmas, summaries.tolist(), strict=True):
        if not rows:
            assert not any(summary)
            continue
        frequencies, likelihoods, counts, senses, adjectives, feminines = zip(*rows, strict=True)
        expected = (sum(senses), sum(frequencies), sum(likelihoods), min(counts), any(adjectives), all(feminines))
        assert summary == pytest.approx(expected)


@given(groups_of(LAPSES, st.tuples(st.integers(0, 4), st.integers(0, 4))))
def test_a_lemma_has_the_flags_of_its_best_spelt_analyses_once(lemmas):
    expected = {}
    for number, rows in enumerate(lemmas):
        for lapse, flags in rows:
            if lapse == min(rows)[0]:
                expected |= {(number, flag): None for flag in flags}
    flags = column(lemmas, 1, "int32").reshape(-1, 2)
    owners, kept = best_spelt_flags(starts_of(lemmas), column(lemmas, 0, "int32"), flags)
    assert list(zip(owners, kept, strict=True)) == list(expected)


@given(
    candidates=st.lists(st.fixed_dictionaries(dict.fromkeys("abc", st.floats(-9, 9))), min_size=1),
    weights=st.dictionaries(st.sampled_from("abd"), st.floats(-9, 9)),
)
def test_candidates_score_together_as_they_do_alone(candidates, weights):
    columns = {name: numpy.array([candidate[name] for candidate in candidates]) for name in "abc"}
    parts = [FeatureValues.of_columns(a=columns["a"]), FeatureValues.of_columns(b=columns["b"], c=columns["c"])]
    assert one_by_one(parts, len(candidates)) == candidates
    expected = [score(weights, candidate) for candidate in candidates]
    assert scores_of(weights, parts, len(candidates)).tolist() == pytest.approx(expected)


def test_a_share_on_a_bound_has_the_higher_step():
    steps, _ = shares_of(numpy.array([0, 2]), numpy.array([1.0, 4.0]), numpy.array([0, 1]))
    assert steps.tolist() == [3, 4]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("وبالكتاب", {"tag CONJ+PREP+NN", "prefix CONJ+PREP+DET NOUN", "lemma kitAb_1"}),
        ("ابريق", {"tag NN'", "lemma <iboriyq_1", "tag QPART+NN*", "tags NN QPART+NN* QPART+PREP+NN*"}),
        ("مكتبه", {"tag NN+PRO", "tag NN?", "suffix NOUN NSUFF_FEM_SG?", "tags NN+PRO", "best lemma makotab_1"}),
    ],
)
def test_a_words_features_are_spelt_as_saved_networks_expect(word, expected):
    assert expected <= features_of(word)


def test_a_misspelling_gives_no_lemma_beside_a_sound_reading():
    assert {line for line in features_of("امرأة") if line.startswith("lemma")} == {"lemma {imora>ap_1"}


def test_an_unknown_word_has_only_its_letters():
    assert not [line for line in features_of("ضظغ") if line.startswith(("tag ", "lemma", "best", "share", "magn"))]


def test_a_lemmas_features_are_as_saved_weights_expect():
    query = Query("طبيبات", "طبيبات", "NOUN", "Gender=Fem|Number=Plur")
    table = LemmaRows([query])
    (row,) = table.by_lemma(0)["طبيبة"]
    option = Option(query, "طبيبة", [row], is_first=False, lemma_count=4, form_count=1)
    (description,) = one_by_one(describe([option], table), 1)
    frequency = 0.3 * math.log(table.analysis(row).frequency)
    measures = {"count": math.log(5), "form": math.log(2), "first": 0, "unlisted": 0, "senses": math.log(3)}
    flags = [
        "disagreements NOUN 0",
        "made feminine True False ('NSUFF_FEM_PL',)",
        "طبيبة as NOUN",
        "طبيبة in Plur",
        "lapse 0 False",
        "pos NOUN NOUN None",
        "category NOUN N/ap",
        "ending NOUN NSUFF_FEM_PL ة",
        "number NOUN Plur True NSUFF_FEM_PL",
        "gender NOUN Fem True True",
        "voice None False",
        "article NOUN False",
        "shape CaCiyC",
    ]
    expected = measures | {"frequency": frequency, "likelihood": frequency} | dict.fromkeys(flags, 1)
    assert description == pytest.approx(expected)
