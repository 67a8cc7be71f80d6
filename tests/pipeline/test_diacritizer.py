import pickle
import re
import subprocess
import sys
import unicodedata

import pytest
import spacy
from conftest import alsel, assert_refused, write
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from alsel_spacy import InputError, diacritize
from alsel_spacy.cli import options

MARK = "[\u064b-\u0652]"
PIECES = (
    *"ذهب الولد إلى الى المدرسه وبكتابهم للغة لله جداً عَلَّمَ الحقّ كـتـاب كـَتب جمييييل ﻻ اﻷول ﷲ ﷺ ﻛﺘﺎﺏ هٰذا ٱلله".split(),
    *"کتاب سا\u0654ل مدر\u200cسة و ال ء ى ة Python é 12 ٣٫٥ ² ، . ؟ « ـ \u064e \u0651 \u200f 🙂".split(),
    *(" ", " ", " ", " ", "  ", "\t", "\n", "\r\n", "\u00a0"),
)


def bare(text):
    return re.sub(MARK, "", text)


def composed(text):
    return unicodedata.normalize("NFC", text)


@pytest.mark.parametrize(
    "expected",
    [
        "ذَهَبَ الطَّالِبُ إِلَى الْمَدْرَسَةِ.",
        "قَالَ لَهُ إِنَّ الشَّمْسَ جَمِيلَةٌ جِدًّا.",
        "سَلَّمَ عَلَيْهِمْ فِي بَيْتِهِ.",
        "خَرَجَتِ الْبِنْتُ مِنَ الْبَيْتِ.",
        "يُرِيدُ أَنْ يَكْتُبَ رِسَالَةً لِلْمُدِيرِ.",
        "لَمْ يَذْهَبْ إِلَى الِاجْتِمَاعِ.",
        "يَعْمَلُ الْمُهَنْدِسُونَ فِي مَصَانِعَ كَبِيرَةٍ.",
        "هَذَا كِتَابٌ لِلُّغَةِ الْعَرَبِيَّةِ.",
        "السَّلَامُ عَلَيْكُمْ.",
    ],
)
def test_a_sentence_gets_its_vowels(analyser, expected):
    assert diacritize(bare(expected), analyser) == composed(expected)


@pytest.mark.parametrize(
    "expected",
    [
        "ذَهَبَ الطَّالِب إِلَى بَيْته.",
        "الْمُهَنْدِسُونَ يَعْمَلُونَ كَثِيرًا جِدًّا.",
        "يُرِيد أَنْ يَقْرَأ كِتَابِي.",
        "تَوَقَّفَ الْقِطَار فَجْأَةً.",
        "هُوَ فِي كُلّ مَكَان.",
    ],
)
def test_only_case_and_mood_go_without_endings(analyser, expected):
    assert diacritize(bare(expected), analyser, endings=False) == composed(expected)


def test_typed_marks_settle_a_word_and_stay(analyser):
    assert diacritize("كُتِب الدرس", analyser).startswith("كُتِبَ")
    assert diacritize("في كتابِه", analyser, endings=False) == "فِي كِتَابِهِ"
    assert diacritize("شكراً", analyser) == "شُكْراً"


def test_lax_spelling_and_tatweel_get_vowels_too(analyser):
    assert diacritize("ذهب الى الـبـيت", analyser) == "ذَهَبَ اِلَى الْـبَـيْتِ"


def test_an_article_that_is_written_apart_has_a_sukun(analyser):
    assert diacritize("وللـ API", analyser) == "وَلِلْـ API"
    assert diacritize("بالـ Wi-Fi", analyser) == "بِالْـ Wi-Fi"


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.booleans())
def test_nothing_but_marks_is_added(analyser, text, endings):
    with_any_marks = "".join(f"{re.escape(character)}{MARK}*" for character in text)
    assert re.fullmatch(with_any_marks, diacritize(text, analyser, endings=endings))


def test_each_token_has_its_own_slice(analyser):
    doc = analyser("وبالقلم\nPython")
    assert [token._.vowelled for token in doc] == ["وَ", "بِ", "الْقَلَمِ", "\n", "Python"]


def test_merging_tokens_loses_no_word():
    nlp = spacy.load("alsel_spacy")
    text = "قرأ الولد الكتاب الجديد في بيته"
    expected = diacritize(text, nlp)
    nlp.add_pipe("merge_noun_chunks")
    assert diacritize(text, nlp) == expected
    with pytest.raises(InputError, match="merged or split"):
        diacritize(nlp(text))


def test_it_learns_from_vowelled_text_and_is_saved():
    nlp = spacy.load("alsel_spacy", exclude=["diacritizer"])
    diacritizer = nlp.add_pipe("alsel_diacritizer")
    with pytest.raises(InputError, match="not trained"):
        nlp("زار")
    expected = "زَارَ الْوَزِيرُ مَدِينَةَ كُوَيْلِمْبَا"
    doc = Doc(nlp.vocab, expected.split())
    diacritizer.initialize(lambda: [Example(doc, doc)] * 30, nlp=nlp)
    diacritizer.from_bytes(pickle.loads(pickle.dumps(diacritizer)).to_bytes())
    assert diacritize(bare(expected), nlp) == expected


def test_a_pipeline_without_one_is_refused(english):
    with pytest.raises(InputError, match="no diacritizer"):
        diacritize("كتاب", english)
    with pytest.raises(InputError, match="diacritizer"):
        diacritize(english("book"))
    assert_refused(alsel("diacritize", "--pipeline", "english", input="كتاب"), "no diacritizer")


def test_the_command_keeps_line_ends(tmp_path):
    path = write(tmp_path / "text.txt", "في البيت\r\n\r\n  OK\nإلى المدرسة")
    command = [sys.executable, "-m", "alsel_spacy", "diacritize", path, "--no-endings"]
    assert subprocess.check_output(command).decode() == "فِي الْبَيْت\r\n\r\n  OK\nإِلَى الْمَدْرَسَة"


def test_commands_that_print_no_vowels_do_not_wait_for_them():
    assert "diacritizer" not in options.analyser("arabic", None, None).pipe_names
