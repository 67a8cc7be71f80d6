"""Listed words are recognised with their clitics and inflections."""

import pickle

import openpyxl
import pytest
import spacy
from conftest import blank, write

import alsel_spacy
from alsel_spacy import InputError, add_words

ROWS = [
    {"word": "وتساب", "pos": "PROPN"},
    {"word": "بلوك", "pos": "NOUN", "root": "بلك"},
    {"word": "فولدر", "pos": "NOUN", "plural": "فلادر"},
    {"word": "فلاشة", "pos": "NOUN"},
    {"word": "لابتوب", "pos": "NOUN", "lemma": "حاسوب"},
    {"word": "فيروسي", "pos": "ADJ"},
    {"word": "فلتر", "pos": "VERB"},
    {"word": "أندرويد", "pos": "PROPN"},
    {"word": "ريم", "pos": "PROPN"},
    {"word": "علي", "pos": "PROPN"},
]


def load():
    return alsel_spacy.load(exclude=["parser"])


def analysis(doc):
    return [(token.text, token.norm_, token.pos_, token.lemma_, token._.root) for token in doc]


@pytest.fixture(scope="module")
def untaught():
    return load()


@pytest.fixture(scope="module")
def taught():
    nlp = load()
    add_words(nlp, ROWS)
    return nlp


@pytest.mark.parametrize(
    ("pieces", "norm", "pos", "lemma"),
    [
        ("وتساب", "وتساب", "PROPN", "وتساب"),
        ("و ب وتساب", "وتساب", "PROPN", "وتساب"),
        ("وَ بِ بْلُوكِ هِمْ", "بلوك", "NOUN", "بلوك"),
        ("ل لبلوكات", "البلوكات", "NOUN", "بلوك"),
        ("بلوكان", "بلوكان", "NOUN", "بلوك"),
        ("ك الفلادر", "الفلادر", "NOUN", "فولدر"),
        ("ف فلاشت ها", "فلاشة", "NOUN", "فلاشة"),
        ("الفلاشتين", "الفلاشتين", "NOUN", "فلاشة"),
        ("فلاشات نا", "فلاشات", "NOUN", "فلاشة"),
        ("لابتوب ي", "لابتوب", "NOUN", "حاسوب"),
        ("الفيروسية", "الفيروسية", "ADJ", "فيروسي"),
        ("و س يفلترون ها", "يفلترون", "VERB", "فلتر"),
        ("فلترو ه", "فلتروا", "VERB", "فلتر"),
        ("ل اندرويد", "أندرويد", "PROPN", "أندرويد"),
        ("و ريم", "ريم", "PROPN", "ريم"),
    ],
)
def test_a_listed_word_with_clitics_and_inflections(taught, pieces, norm, pos, lemma):
    doc = taught(f"«{pieces.replace(' ', '')}»")
    assert [token.text for token in doc[1:-1]] == pieces.split()
    assert (norm, pos, lemma) in [(token.norm_, token.pos_, token.lemma_) for token in doc]


def test_the_root_is_the_listed_one_however_often_the_pipeline_runs(taught):
    assert taught(taught("البلوكات"))[0]._.root == "بلك"


def test_common_words_that_look_like_listed_ones_keep_their_readings(taught, untaught):
    text = "سلم رجل كريم عليه وجلس على الأرض"
    assert analysis(taught(text)) == analysis(untaught(text))


def test_it_changes_words_already_seen_and_no_other_pipeline(untaught):
    nlp = load()
    before = analysis(nlp("وكتابهم"))
    add_words(nlp, [{"word": "وكتاب", "pos": "PROPN"}])
    assert analysis(nlp("وكتابهم"))[0][:4] == ("وكتاب", "وكتاب", "PROPN", "وكتاب")
    assert analysis(untaught("وكتابهم")) == before
    add_words(nlp, [{"word": "وكتاب", "pos": "NOUN"}])
    assert nlp("وكتابهم")[0].pos_ == "NOUN"


def test_words_are_saved(taught, tmp_path):
    taught.to_disk(tmp_path)
    for copy in spacy.load(tmp_path), load().from_bytes(taught.to_bytes()), pickle.loads(pickle.dumps(taught)):
        assert analysis(copy("وبلوكاتهم"))[1] == ("بلوكات", "بلوكات", "NOUN", "بلوك", "بلك")


def test_a_tokenizer_that_leaves_clitics_on():
    nlp = blank()
    add_words(nlp, ROWS)
    assert analysis(nlp("وبلوكاتهم")) == [("وبلوكاتهم", "وبلوكاتهم", "NOUN", "بلوك", "بلك")]


def test_a_dialect_with_its_own_clitics():
    nlp = alsel_spacy.load_dialect("levantine")
    add_words(nlp, ROWS)
    doc = nlp("بيفلتر عالبلوكات")
    assert [token.text for token in doc] == ["ب", "يفلتر", "ع", "البلوكات"]
    assert (doc[1].lemma_, doc[2]._.msa) == ("فلتر", "على")
    assert analysis(doc)[3][2:] == ("NOUN", "بلوك", "بلك")


def test_tables(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Word", "note", "POS"])
    book.active.append(["بلوك", "a block", "noun"])
    book.save(tmp_path / "words.xlsx")
    write(tmp_path / "words.csv", "word,pos,lemma\nبلوك,NOUN,\n")
    write(tmp_path / "words.tsv", "pos\tword\nNOUN\tبلوك\n")
    write(tmp_path / "words.txt", "بلوك\nوتساب\n")
    for suffix, pos in ("xlsx", "NOUN"), ("csv", "NOUN"), ("tsv", "NOUN"), ("txt", ""):
        nlp = blank()
        add_words(nlp, str(tmp_path / f"words.{suffix}"))
        assert [(token.lemma_, token.pos_) for token in nlp("البلوكات")] == [("بلوك", pos)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,pos\nبلوك,NOUN\nوتساب,name\n", "row 3: 'name' is not a part of speech"),
        ("word,pos\n,NOUN\n", "row 2: the word is missing"),
        ("word\nبنك دبي\n", "row 2: .* is not one word"),
        ("word\nblock\n", "row 2: 'block' is not an Arabic word"),
        ("word,pos\nبلوك,NOUN,بلك\n", "row 2: it has more cells"),
        ("بلوك,NOUN\n", "the first row must name the columns"),
        ("word,pos\n", "has no words"),
        ("", "has no words|empty"),
    ],
)
def test_a_bad_table_adds_nothing(tmp_path, text, message):
    nlp = blank()
    with pytest.raises(InputError, match=message):
        add_words(nlp, write(tmp_path / "words.csv", text))
    assert not nlp("بلوك")[0].lemma_


def test_bad_rows_and_pipelines():
    with pytest.raises(InputError, match="row 2: there is no column 'tag'"):
        add_words(blank(), ["بلوك", {"word": "وتساب", "tag": "NN"}])
    with pytest.raises(InputError, match="Arabic tokenisers"):
        add_words(spacy.blank("en"), ["بلوك"])


def test_learning_keys_a_listed_word_by_its_lemma(taught, tmp_path):
    taught.to_disk(tmp_path)
    pairs = [("البلوك", "the block"), ("بلوكاتهم", "their blocks"), ("وبلوك", "and a block"), ("الماء", "the water")]
    nlp = alsel_spacy.learn(pairs, source_pipeline=str(tmp_path))
    assert nlp("بلوكان")[0]._.translation in ("block", "blocks")
