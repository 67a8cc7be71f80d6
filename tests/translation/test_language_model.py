"""The language model, against KenLM and against the definition of a probability."""

import random

import kenlm
import numpy
import pytest
from conftest import write
from hypothesis import given
from hypothesis import strategies as st

from alsel_spacy import InputError, read_arpa, write_arpa
from alsel_spacy.translation.kneser_ney import estimate

WORDS = ["the", "king", "wrote", "a", "letter", "كتاب", "ال+", "."]
SENTENCES = st.lists(st.lists(st.sampled_from(WORDS), max_size=8), min_size=1, max_size=12)
ARPA = """\\data\\
ngram 1=5
ngram 2=2

\\1-grams:
-1.0\t<unk>
-99\t<s>\t-0.5
-0.7\t</s>
-0.6\tking\t-0.25
-0.9\tملك

\\2-grams:
-0.2\t<s> king
-0.1\tking </s>

\\end\\
"""


def estimated(sentences, order):
    tokens = numpy.array([WORDS.index(word) for sentence in sentences for word in sentence], "int64")
    return estimate(WORDS, tokens, numpy.cumsum([0, *map(len, sentences)]), order)


@pytest.mark.parametrize("order", [2, 3, 4, 5])
def test_kenlm_gives_the_same_scores_from_our_file(order, tmp_path):
    chance = random.Random(order)
    sentences = [chance.choices(WORDS, range(1, 9), k=chance.randint(1, 12)) for _ in range(300)]
    model = estimated(sentences, order)
    write_arpa(model, tmp_path / "model.arpa")
    theirs = kenlm.Model(str(tmp_path / "model.arpa"))
    again = read_arpa(tmp_path / "model.arpa")
    for _ in range(200):
        words = chance.choices([*WORDS, "unseen"], k=chance.randint(0, 10))
        assert model.score(words) == pytest.approx(theirs.score(" ".join(words)), abs=1e-4)
        assert again.score(words) == pytest.approx(model.score(words), abs=1e-5)


@given(SENTENCES, st.integers(1, 4))
def test_the_probabilities_after_any_words_add_up_to_one(sentences, order):
    rows = {ngram.words: ngram for ngram in estimated(sentences, order).ngrams()}

    def probability(context, word):
        if (*context, word) in rows:
            return 10 ** rows[(*context, word)].log_probability
        backoff = rows[context].backoff if context in rows else 0
        return 10**backoff * probability(context[1:], word)

    vocabulary = [words[0] for words in rows if len(words) == 1]
    for context in [(), *(words for words in rows if len(words) < order and words[-1] != "</s>")]:
        assert sum(probability(context, word) for word in vocabulary) == pytest.approx(1, abs=1e-4)


def test_a_word_that_follows_many_is_likelier_in_a_new_place_than_a_commoner_one_that_follows_one():
    """Chen and Goodman's example of Francisco, which only follows San."""
    sentences = [["the", "king"]] * 10 + [[word, "letter"] for word in ("the", "a", "wrote")] + [["."]]
    model = estimated(sentences, 2)
    alone = {ngram.words: ngram.log_probability for ngram in model.ngrams()}
    assert alone[("letter",)] > alone[("king",)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(ARPA, "utf-8"), (ARPA.replace("\n", "\r\n"), "utf-8-sig"), ("A remark\n" + ARPA.replace("\t", " "), "utf-16")],
)
def test_a_file_is_scored_as_the_format_says(text, encoding, tmp_path):
    model = read_arpa(write(tmp_path / "model.arpa", text, encoding))
    assert model.score(["king"]) == pytest.approx(-0.2 - 0.1)
    assert model.score(["king", "ملك"]) == pytest.approx(-0.2 + (-0.25 - 0.9) - 0.7)
    assert model.score(["queen"]) == pytest.approx((-0.5 - 1.0) - 0.7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("The king wrote.\n", "not a language model"),
        (ARPA[: ARPA.index("-0.1\t")], "cut short"),
        (ARPA.replace("-0.6", "often"), "line 9"),
        (ARPA.replace("-0.6", "nan"), "line 9"),
        (ARPA.replace("<s> king", "<s> queen"), "'<s> queen'"),
    ],
)
def test_a_damaged_file_is_refused(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_arpa(write(tmp_path / "model.arpa", text))
