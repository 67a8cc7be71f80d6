import json
from itertools import product

import pytest
from conftest import PAIRS, blank, distinct
from spacy.language import Language
from spacy.training import Example

import alsel_spacy

TAGS = dict.fromkeys(["كتب", "قرأ", "دخل", "شرب", "أكل", "فتح", "وجد", "خرج", "عبس"], "VV")
TAGS |= dict.fromkeys(["في", "من", "إلى", "عند"], "PREP") | {".": "PU"}


@Language.component("known_tags")
def known_tags(doc):
    for token in doc:
        token.tag_ = TAGS.get(token.text.removesuffix("ت"), "NN")
        token.pos_ = {"VV": "VERB", "NN": "NOUN"}.get(token.tag_, "X")
    return doc


@pytest.fixture
def learn(english, monkeypatch):
    monkeypatch.setattr("alsel_spacy.pipeline.proposer.open_pipeline", lambda name, **options: english)
    monkeypatch.setattr(english, "to_bytes", bytes)  # these tests never save

    def learn(pairs, **settings):
        nlp = blank()
        for name in ("known_tags", "alsel_chunker", "alsel_stemmer"):
            nlp.add_pipe(name)
        nlp.add_pipe("alsel_proposer", config={"model": {"@misc": "alsel.Cooccurrence.v1", "rounds": 0, **settings}})
        examples = [Example.from_dict(nlp.make_doc(source), {}) for source, _ in pairs]
        for example, (_, target) in zip(examples, distinct(pairs), strict=True):
            example.reference._.translation = target
        nlp.initialize(lambda: examples)
        return nlp

    return learn


def candidates(nlp, word):
    return dict(nlp(word)[0]._.candidates)


@pytest.mark.parametrize(("scoring", "near"), [("baseline", 1 / 2), ("weighted1", 2 / 3), ("weighted2", 4 / 5)])
def test_position_weights(learn, scoring, near):
    # The far word is half a sentence away, so it weighs 1, 1/2 or 1/4 against 1.
    nlp = learn([("شمس قمر", "sun moon")], scoring=scoring, match_tags=False)
    assert candidates(nlp, "شمس") == pytest.approx({"sun": near, "moon": 1 - near})


def test_the_occurrence_filter_of_table_6_20(learn):
    pairs = [("عبس وتولى", "he frowned and he turned"), ("ثم عبس", "he frowned")] + [("هو", "he and and and")] * 5
    settings = {"scoring": "baseline", "match_tags": False}
    assert learn(pairs, **settings)("عبس")[0]._.translation == "he"
    assert list(candidates(learn(pairs, occurrence_filter=3, **settings), "عبس")) == ["frowned", "turned"]


def test_tags_keep_verbs_with_verbs(learn):
    nlp = learn([("كتب الولد", "The boy wrote.")])
    assert [list(dict(token._.candidates)) for token in nlp("كتب الولد")] == [["wrote"], ["boy"]]


@pytest.mark.parametrize(("stem_source", "stem_target"), list(product([False, True], repeat=2)))
def test_stemming_either_side(learn, stem_source, stem_target):
    pairs = [("الكتاب", "the book"), ("الكتاب", "the book"), ("الكتاب", "the books"), ("وكتاب", "and a volume")]
    found = candidates(learn(pairs, stem_source=stem_source, stem_target=stem_target), "الكتاب")
    assert ("volume" in found, "books" in found) == (stem_source, not stem_target)


def test_an_unseen_word_backs_off_to_its_stem(learn):
    assert learn(PAIRS)("بالخبز")[0]._.translation == "bread"
    assert learn(PAIRS, stem_backoff=False)("بالخبز")[0]._.translation is None


def test_a_translators_brackets_are_not_translations(learn):
    assert candidates(learn([("الكتاب", "the book (of Moses)")]), "الكتاب") == {"book": 1}


@pytest.mark.parametrize("resegmentation", ["remove", "split", "split_and_remove"])
def test_seeds_take_a_known_word_away_from_a_new_one(learn, resegmentation):
    known = [("شرب الماء", "They drank the water.")] * 2
    pairs = [*known, ("في الصباح الماء", "In the very early morning, water.")]
    assert "water" in candidates(learn(pairs), "الصباح")
    nlp = learn(pairs, rounds=1, resegmentation=resegmentation)
    assert nlp.get_pipe("alsel_proposer").model.seeds == {"شرب": "drank", "الماء": "water"}
    assert "water" not in candidates(nlp, "الصباح")
    assert nlp("الماء")[0]._.translation == "water"


@pytest.mark.parametrize(
    ("resegmentation", "rivals"),
    [("remove", {"morning", "house"}), ("split", {"house", "water"}), ("split_and_remove", {"house"})],
)
def test_the_three_resegmentations(learn, resegmentation, rivals):
    pairs = [("شرب الماء", "They drank the water.")] * 2 + [("صباحا الماء البيت", "A morning, a water, a house.")]
    assert set(candidates(learn(pairs, rounds=1, resegmentation=resegmentation), "البيت")) == rivals


def test_a_second_round_finds_seeds_that_the_first_could_not_tell_apart(learn):
    tied = ("شرب الماء . أكل الخبز", "They drank the water. They ate the bread.")
    pairs = [("شرب الماء", "They drank the water.")] * 2 + [tied] * 2
    seeds = [learn(pairs, rounds=rounds).get_pipe("alsel_proposer").model.seeds for rounds in (1, 2)]
    assert [found.get("الخبز") for found in seeds] == [None, "bread"]


def test_lexicon_scores(learn, tmp_path):
    # The right word comes first for one, second for one, and never for one.
    nlp = learn([("شمس قمر", "sun moon")], match_tags=False)
    gold = [{"start": 4 * n, "end": 4 * n + 3, "accept": ["sun"]} for n in range(3)]
    (tmp_path / "test.ar").write_text("شمس قمر نجم", "utf-8")
    (tmp_path / "test.gold.jsonl").write_text(json.dumps({"words": gold}))
    scores = alsel_spacy.evaluate(nlp, tmp_path)
    assert (scores["lexicon_f"], scores["lexicon_cws"]) == pytest.approx((2 / 5, (1 + 1 / 2) / 3))


def test_ambiguous_words_are_flagged(learn):
    pairs = [("ملك", "a kingdom")] * 15 + [("ملك", "an angel")] * 10 + [("كتاب", "a book")] * 25
    assert {e.headword: e.ambiguous for e in alsel_spacy.lexicon(learn(pairs))} == {"ملك": True, "كتاب": False}
