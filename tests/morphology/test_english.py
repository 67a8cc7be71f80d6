import pytest

import alsel_spacy


def test_table_4_27_of_the_thesis(english):
    doc = english("there is no suspicion about it, a guidance to the man who believeth")
    assert " ".join(token.tag_ for token in doc) == "EX VB AT NN PR PN PU AT NN PR AT NN PN VV"


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("The children drank and slept", "the child drink and sleep"),
        ("He smote the oxen", "he smite the ox"),
        ("Thou knowest that he hath spoken", "you know that he have speak"),
        ("He giveth life and maketh the cities greater", "he give life and make the city great"),
        ("They rebuked Moses", "they rebuke Moses"),
    ],
)
def test_lemmas(english, text, lemmas):
    assert " ".join(token.lemma_ for token in english(text)) == lemmas


@pytest.mark.parametrize(
    ("text", "word", "pos", "lemma"),
    [
        ("Turn left at the bank.", "left", "ADV", "left"),
        ("Swipe left to go back.", "left", "ADV", "left"),
        ("He turned and left.", "left", "VERB", "leave"),
        ("The WHO declared a pandemic.", "WHO", "PROPN", "WHO"),
        ("I AM WHO I AM.", "WHO", "PRON", "who"),
        ("The WHO COVID-19 dashboard is new.", "WHO", "PROPN", "WHO"),
        ("A WHO report warned of the risk.", "WHO", "PROPN", "WHO"),
        ("WHO COVID-19 guidelines were updated.", "WHO", "PROPN", "WHO"),
        ("WHO ARE YOU", "WHO", "PRON", "who"),
        ("THE WHO DECLARES A PANDEMIC", "WHO", "PROPN", "WHO"),
        ("They took a specimen.", "specimen", "NOUN", "specimen"),
    ],
)
def test_words_that_look_like_others(text, word, pos, lemma):
    assert [(t.pos_, t.lemma_) for t in alsel_spacy.load_english()(text) if t.text == word] == [(pos, lemma)]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("He was fined, and she wiped the shelves.", {"fined": "fine", "wiped": "wipe", "shelves": "shelf"}),
        ("Pilgrims wandered and leaned on sticks.", {"Pilgrims": "pilgrim", "wandered": "wander", "leaned": "lean"}),
        ("Diabetes limits the calories.", {"Diabetes": "diabetes", "calories": "calorie"}),
        ("The fishermen ignored the omen.", {"fishermen": "fisherman", "omen": "omen"}),
        ("A clever midwife dyed the scarves.", {"clever": "clever", "dyed": "dye", "scarves": "scarf"}),
    ],
)
def test_everyday_words_that_the_treebank_lacks(text, lemmas):
    found = {token.text: token.lemma_.lower() for token in alsel_spacy.load_english()(text)}
    assert {word: found[word] for word in lemmas} == lemmas
