"""Listed words are recognised with their clitics and inflections."""

import pickle

import openpyxl
import pytest
import spacy
from conftest import ROOT, blank, write
from spacy.language import Language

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
    {"word": "كاميرا", "pos": "NOUN"},
    {"word": "أمل", "pos": "PROPN"},
    {"word": "الجزيرة", "pos": "PROPN"},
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
        ("كاميرت ي", "كاميرا", "NOUN", "كاميرا"),
        ("ب كاميرت ه", "كاميرا", "NOUN", "كاميرا"),
        ("الكاميرات", "الكاميرات", "NOUN", "كاميرا"),
        ("ل لجزيرة", "الجزيرة", "PROPN", "الجزيرة"),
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
    add_words(nlp, [{"word": "وكتاب", "pos": "ADJ"}])
    assert analysis(nlp("وكتابهم"))[0][:4] == ("وكتاب", "وكتاب", "ADJ", "وكتاب")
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


def test_a_name_takes_no_article_or_pronoun(taught):
    doc = taught("فقدوا الأمل ثم عاد أملهم")
    assert [token.pos_ for token in doc if token.lemma_ == "أمل"] == ["NOUN", "NOUN"]


@pytest.mark.parametrize("header", ["word,part of speech", "Word,Part-of-Speech", "word,UPOS", "الكلمة,قسم الكلام"])
def test_other_names_for_the_columns(tmp_path, header):
    nlp = blank()
    add_words(nlp, write(tmp_path / "words.csv", f"{header}\nفرمت,VERB\n"))
    assert nlp("يفرمتون")[0].pos_ == "VERB"


def test_a_table_with_no_known_column_but_the_word_is_reported(tmp_path):
    with pytest.warns(UserWarning, match="only the column 'word' is read, not 'kind'"):
        add_words(blank(), write(tmp_path / "words.csv", "word,kind\nفرمت,VERB\n"))


@pytest.mark.parametrize("root", ["ف ر م ت", "ف-ر-م-ت", "ف.ر.م.ت"])
def test_a_root_loses_its_separators(root):
    nlp = blank()
    add_words(nlp, [{"word": "فرمت", "pos": "VERB", "root": root}])
    assert nlp("يفرمت")[0]._.root == "فرمت"


def test_a_missing_file_is_bad_input_as_for_a_corpus(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        add_words(blank(), tmp_path / "words.csv")
    with pytest.raises(InputError, match="No such file"):
        list(alsel_spacy.read_pairs(tmp_path / "memory.tmx"))


PAIRS = [("اتصل الملك بولكوم", "the king called Welcom"), ("باب المدينة", "the city door")]


class TokenRecorder:
    def initialize(self, get_examples, *, nlp=None):
        self.seen = [token.text for example in get_examples() for token in example.reference]

    def __call__(self, doc):
        return doc


@Language.factory("token_recorder")
def make_token_recorder(nlp, name):
    return TokenRecorder()


def test_the_components_of_a_config_learn_with_the_words(tmp_path):
    config = (ROOT / "configs/learn.cfg").read_text("utf-8").replace('"proposer"]', '"recorder", "proposer"]')
    config += '\n[components.recorder]\nfactory = "token_recorder"\n'
    nlp = alsel_spacy.learn(PAIRS, write(tmp_path / "learn.cfg", config), words=iter(["ولكوم"]))
    assert nlp.get_pipe("recorder").seen[:4] == ["اتصل", "الملك", "ب", "ولكوم"]


def test_a_listed_word_does_not_hide_a_missing_component():
    nlp = alsel_spacy.learn(PAIRS, words=[{"word": "ولكوم", "pos": "PROPN"}])
    text = "دخل الملك باب المدينة ولكوم"
    with nlp.select_pipes(disable="lemmatizer"), pytest.raises(InputError, match=r"needs token\.lemma"):
        nlp(text)
    with nlp.select_pipes(disable="tagger"), pytest.raises(InputError, match=r"needs token\.pos"):
        nlp(text)
    # Splitting a token clears its lemma, though the lemmatizer has run.
    with nlp.select_pipes(disable="proposer"):
        doc = nlp(text)
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[1], ["ال", "ملك"], heads=[(doc[1], 1), doc[0]])
    assert nlp.get_pipe("proposer")(doc)[3]._.candidates
