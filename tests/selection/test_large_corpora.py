"""What happens only to a large corpus, brought about by lowering the limits."""

from collections import Counter
from importlib import import_module

import numpy
import pytest
from conftest import PAIRS, best
from hypothesis import given
from hypothesis import strategies as st
from memory import MEMORY

import alsel_spacy
from alsel_spacy.bitext.encoding import EncodedText, TokenType, concatenate
from alsel_spacy.ml.caching import Memo, cached, forget_all, tabulated
from alsel_spacy.selection.link_counts import NO_KEY, LinkCounts, count_cells, sum_counts
from alsel_spacy.util import parts


def model_of(nlp):
    return nlp.get_pipe("proposer").model


def test_learning_in_parts_gives_the_same_model(monkeypatch):
    whole = alsel_spacy.learn(PAIRS + MEMORY)
    monkeypatch.setattr(parts, "SIZE", 20)
    monkeypatch.setattr("alsel_spacy.bitext.room.MANY_TOKENS", 0)
    monkeypatch.setattr("alsel_spacy.bitext.room._ITEMS_BETWEEN", 40)
    monkeypatch.setattr("alsel_spacy.bitext.analysis.SHARD", 7)
    monkeypatch.setattr("alsel_spacy.bitext.analysis._SHARDS_PER_WORKER", 2)
    in_parts = alsel_spacy.learn(PAIRS + MEMORY)
    assert alsel_spacy.lexicon(whole, pos=["TERM"])
    # Terms that score the same may change places.
    assert sorted(map(repr, alsel_spacy.lexicon(in_parts))) == sorted(map(repr, alsel_spacy.lexicon(whole)))
    for name in ("steps", "counts"):
        assert model_of(in_parts).state()["selector"][name] == model_of(whole).state()["selector"][name]


def test_forgotten_results_are_worked_out_again():
    calls = []
    function = cached(calls.append)
    memo = Memo(calls.append)
    table = tabulated("object")(calls.append)
    for _ in range(2):
        assert [function("a"), function("a"), memo["b"], memo["b"], *table(numpy.array([3, 3]))] == [None] * 6
        forget_all()
    assert calls == ["a", "b", 3, "a", "b", 3]


def test_without_room_for_all_contexts_an_ambiguous_word_keeps_its_own(monkeypatch):
    monkeypatch.setattr("alsel_spacy.selection.training.MAX_LINKS_WITH_CONTEXT", 12)
    phrases = [("خبز الملك", "king bread"), ("العين الباردة", "cold spring"), ("العين الزرقاء", "blue eye")]
    pairs = [(f"{source} {n}", f"{target} {n}") for n in range(6) for source, target in phrases]
    nlp = alsel_spacy.learn(pairs, general=False)

    def knows_context(text, translation):
        return "before this content word" in alsel_spacy.explain(nlp, nlp(text))[0][translation]

    assert knows_context("العين الباردة", "spring")
    assert not knows_context("خبز الملك", "bread")
    assert [best(nlp, text)[0] for text in ("العين الباردة", "العين الزرقاء", "خبز الملك")] == [
        "spring",
        "eye",
        "bread",
    ]


def test_with_many_links_a_distant_word_must_be_met_twice(monkeypatch):
    def evidence():
        nlp = alsel_spacy.learn([*PAIRS, ("خبز النهر", "river bread")], general=False)
        return set(alsel_spacy.explain(nlp, nlp("خبز النهر"))[0]["bread"])

    assert "between these content words" in evidence()
    monkeypatch.setattr("alsel_spacy.selection.folds.MAX_LINKS_UNTHINNED", 1)
    assert evidence() & {"before this token", "between these content words"} == {"before this token"}


@given(st.lists(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 2))), min_size=1, max_size=3), st.integers(1, 9))
def test_summed_counts_are_a_counters_less_the_dispensable_cells_with_one_link(folds, size):
    """Odd keys are dispensable."""

    def counted(links):
        keys, targets = numpy.array(links, "uint64").reshape(-1, 2).T
        return count_cells(keys[:, None] << 61, targets, keys[:, None] % 2 == 1)

    def expected(folds):
        counts = Counter(link for links in folds for link in links if link[0] != NO_KEY)
        return {key << 61 | target: count for (key, target), count in counts.items() if count > key % 2}

    def found(links):
        return {cell: count for cell, count in zip(links.cells.tolist(), links.counts.tolist(), strict=True) if count}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "SIZE", size)
        total, is_dispensable = sum_counts(list(map(counted, folds)))
    assert found(total) == expected(folds)
    assert found(total.minus(counted(folds[0])).thinned(is_dispensable)) == expected(folds[1:])


def test_a_large_vocabulary_is_aligned_from_fewer_partners(monkeypatch):
    monkeypatch.setattr("alsel_spacy.alignment.aligner.MAX_FIRST_PAIRS", 1)
    assert best(alsel_spacy.learn(PAIRS, glosses=False, general=False), "الخبز") == ["bread"]


@pytest.mark.parametrize("end", [2**15 - 1, 2**15])
def test_a_tokens_place_is_kept_however_long_its_sentence(end):
    word = TokenType("a", "a", "a", "NOUN", "", "", content=True)
    text = EncodedText([word], numpy.array([0, 0]), numpy.array([0, 2]), numpy.array([[0, 1], [end - 1, end]]))
    source, _ = concatenate([(text, text)])
    assert source.spans.tolist() == text.spans.tolist()


@given(st.lists(st.integers(0, 9)), st.integers(1, 5))
def test_each_item_is_in_one_part_with_all_of_its_group(groups, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "SIZE", size)
        found = [rows.tolist() for rows in parts.whole_groups(numpy.array(groups, "uint16"))]
    assert sorted(row for rows in found for row in rows) == list(range(len(groups)))
    assert [group for rows in found for group in sorted({groups[row] for row in rows})] == sorted(set(groups))


@given(st.sets(st.integers(0, 2**64 - 2)))
def test_link_counts_come_back_from_their_state(cells):
    cells = numpy.array(sorted(cells), "uint64")
    back = LinkCounts.from_state(LinkCounts.of(cells, cells.astype("uint16")).state())
    assert back.cells.tolist() == cells.tolist()
    assert back.counts.tolist() == cells.astype("uint16").tolist()


@pytest.mark.parametrize("examples", [True, False])
def test_past_its_limit_a_corpus_keeps_the_pairs_of_its_rare_words(examples, tmp_path, caplog):
    days = [("الأحد", "Sunday"), ("الخميس", "Thursday")]
    common = [(f"أكل الملك الخبز {n}", f"The king ate the bread {n}") for n in range(150)]
    rare = [(f"رأى الملك الزرافة يوم {arabic}", f"The king saw the giraffe on {english}") for arabic, english in days]
    config = alsel_spacy.learn(PAIRS, general=False).config
    config["components"] = {name: {"source": "alsel_spacy"} for name in ("tagger", "lemmatizer")} | {
        "proposer": {"factory": "alsel_proposer", "model": {"@misc": "alsel.Context.v1", "max_tokens": 300}}
    }
    config["nlp"] |= {"pipeline": list(config["components"]), "disabled": []}
    config["initialize"] |= {"components": {}, "tokenizer": {}}
    config.to_disk(tmp_path / "small.cfg")
    nlp = alsel_spacy.learn([*common[:70], *rare, *common[70:]], tmp_path / "small.cfg", examples=examples)

    assert "of its 152 pairs" in caplog.text
    (giraffe,) = alsel_spacy.lookup(nlp, "زرافة")
    assert (giraffe.count, giraffe.translations[0].text) == (2, "giraffe")
    usages = giraffe.translations[0].examples
    assert [usage.target[slice(*usage.target_span)] for usage in usages] == ["giraffe"] * (2 if examples else 0)
    if examples:
        (bread,) = alsel_spacy.lookup(nlp, "خبز")
        assert 20 < bread.count < 30


def test_a_larger_corpus_needs_more_occurrences_of_a_term(monkeypatch):
    def has_term(count):
        verbs = [("وصل", "arrived"), ("غادر", "left"), ("تكلم", "spoke")][:count]
        pairs = [(f"{arabic} صانع الفخار", f"The pottery maker {english}") for arabic, english in verbs]
        return bool(alsel_spacy.lookup(alsel_spacy.learn(PAIRS + pairs), "صانع الفخار"))

    assert has_term(2)
    token_count = sum(len(source.split()) for source, _ in PAIRS)
    monkeypatch.setattr(import_module("alsel_spacy.lexicon.term_finder"), "_TOKENS_PER_CHANCE_REPEAT", token_count)
    assert [has_term(2), has_term(3)] == [False, True]
