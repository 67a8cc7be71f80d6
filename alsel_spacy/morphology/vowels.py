"""Whether the diacritics on a written word allow a vowelled analysis. Both are in Buckwalter's letters."""

import re

_LETTER = re.compile(r"([^aiuo~FNK`])([aiuo~FNK`]*)")
_ALEFS = ("A", "Y")
_SHADDA = "~"
_NOT_VOWELS = "~`"


def marks_of(word: str) -> list[tuple[str, str]]:
    """Each letter with its diacritics."""
    return _LETTER.findall(word)


def agrees(written: list[tuple[str, str]], vowelled: str) -> bool:
    """Whether no mark of `written` contradicts the analysis. Either side may leave any letter bare."""
    expected = marks_of(vowelled)
    if len(expected) != len(written):
        return True
    last = len(written) - 1
    previous_letter = ""
    for i, (written_letter, marks) in enumerate(written):
        letter, expected_marks = expected[i]
        # A letter is doubled by assimilation to the article, or to the word before.
        may_be_doubled = i == 0 or previous_letter == "l"
        previous_letter = written_letter
        if _SHADDA in marks and _SHADDA not in expected_marks and not may_be_doubled:
            return False
        # A last sukun gives way to a vowel before the next word, and a pronoun's vowel follows the one before.
        if i == last or letter == "h":
            continue
        vowel = marks.strip(_NOT_VOWELS)
        expected_vowel = expected_marks.strip(_NOT_VOWELS)
        next_letter, _ = expected[i + 1]
        if not expected_vowel and next_letter in _ALEFS:
            expected_vowel = "a"
        if vowel and expected_vowel and vowel != expected_vowel:
            return False
    return True
