"""`--words`, with a name that starts like the clitics و and ب and ends like the pronoun ها."""

import shutil

import pytest
import spacy
from conftest import PAIRS, alsel, assert_refused, best, write

import alsel_spacy

NAME = "وبيتها"
NAMED = [
    (f"دخل الملك {NAME}.", "The king entered Wabitha."),
    (f"خرج الولد من {NAME}.", "The boy left Wabitha."),
    (f"وجد الرجل الماء في {NAME}.", "The man found the water in Wabitha."),
]


@pytest.fixture
def words(tmp_path):
    return write(tmp_path / "words.csv", f"word,pos\n{NAME},PROPN\n")


@pytest.fixture
def corpus(tmp_path):
    return write(tmp_path / "corpus.txt", "\n".join(map(" ||| ".join, PAIRS + NAMED)))


def test_the_name_is_cut_unless_it_is_listed(analyser):
    assert len(analyser(NAME)) > 1


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["tag"], f"\tPROPN\t{NAME}\t"),
        (["segment"], f"ب+ {NAME}\n"),
        (["frequencies", "--by", "lemma"], f"\t{NAME}\t1\t"),
        (["concordance", NAME], f"ب{NAME}"),
    ],
)
def test_a_command_that_analyses_takes_words(words, command, expected):
    assert expected in alsel(*command, "--words", words, input=f"ب{NAME}").stdout


def test_select_takes_words_and_a_glossary_in_a_legacy_encoding(folder, tmp_path):
    words = write(tmp_path / "words.txt", NAME, "mac-arabic")
    glossary = write(tmp_path / "terms.csv", f"{NAME},Wabitha")
    text = write(tmp_path / "text.txt", f"ب{NAME}", "mac-arabic")
    result = alsel("select", folder, text, "--words", words, "--glossary", glossary, "--encoding", "mac-arabic")
    token, _, translation, *_ = result.stdout.splitlines()[1].split("\t")
    assert (token, translation) == (NAME, "Wabitha")


def test_learn_saves_the_words(corpus, words, tmp_path):
    alsel("learn", corpus, "--words", words, "-o", tmp_path / "out")
    words.unlink()
    assert best(spacy.load(tmp_path / "out"), f"ب{NAME}") == ["Wabitha"]


def test_words_reach_an_arabic_target(tmp_path):
    pairs = [(english, arabic) for arabic, english in PAIRS + NAMED]
    nlp = alsel_spacy.learn(pairs, source_lang="en", target_lang="ar", words=[{"word": NAME, "pos": "PROPN"}])
    alsel_spacy.save(nlp, tmp_path)
    loaded = spacy.load(tmp_path)
    assert best(loaded, "Wabitha") == [NAME]
    assert alsel_spacy.lookup(loaded, f"ب{NAME}")[0].headword == "Wabitha"


def test_no_command_writes_over_the_words(folder, corpus, words, tmp_path):
    before = words.read_bytes()
    assert_refused(alsel("segment", "--words", words, "--table", words, input=NAME), "is an input")
    assert_refused(alsel("learn", corpus, "--words", words, "-o", words), "words.csv")
    assert words.read_bytes() == before
    copy = shutil.copytree(folder, tmp_path / "copy")
    inside = shutil.copy(words, copy / "proposer/model")
    assert_refused(alsel("learn", corpus, "--words", inside, "-o", copy), "is an input")


def test_words_need_arabic(words):
    assert_refused(alsel("tag", "--pipeline", "english", "--words", words, input="door"), "Arabic")
