import pickle

import pytest
import spacy
from conftest import blank

from alsel_spacy.pipeline.tokenizer import Tokenizer

nlp = blank()
NUMBERS = """٣٫٥ ١٬٢٥٠ ۱۲ 1,250.5 ١/٢ ½ ثَلَاثَةٌ ثلاث خمسا اثنتين اثنا عشرة عشرين اربعون مئة مائتي تسعمئة ألفا آلاف
مليونين الثالثة الأولى وعشرون بخمسة للثلاثة"""


@pytest.mark.parametrize("word", NUMBERS.split())
def test_numbers(word):
    (token,) = nlp(word)
    assert token.like_num


@pytest.mark.parametrize("word", "لست ولست ألست الاثنين الثلاثاء حاد عشيرة كتاب ٪ ٫".split())
def test_words_that_only_resemble_numbers(word):
    (token,) = nlp(word)
    assert not token.like_num


def test_clitics_are_stop_words_and_their_hosts_are_not(analyser):
    doc = analyser("ذهب بابن أخيه")
    assert [token.text for token in doc if token.is_stop] == ["ب", "ه"]
    assert not any(token.is_stop for token in analyser("قال أبو بكر مساء اليوم"))


def flags(pipeline):
    return [pipeline.vocab["ب"].is_stop, pipeline.vocab["ابن"].is_stop, pipeline.vocab["٣٫٥"].like_num]


def test_other_arabic_pipelines_keep_the_attributes_of_spacy():
    assert flags(blank()) == [True, False, True]
    assert flags(spacy.blank("ar")) == [False, True, False]


def test_the_attributes_survive_saving_and_pickling(tmp_path):
    blank().to_disk(tmp_path)
    assert flags(spacy.load(tmp_path)) == [True, False, True]
    assert flags(pickle.loads(pickle.dumps(blank()))) == [True, False, True]


def test_a_new_tokenizer_corrects_known_words_but_not_the_users_choice():
    other = spacy.blank("ar")
    flags(other)
    other.tokenizer = Tokenizer(other.vocab)
    assert flags(other) == [True, False, True]
    other.vocab["ابن"].is_stop = True
    other.tokenizer = Tokenizer(other.vocab)
    assert other.vocab["ابن"].is_stop
