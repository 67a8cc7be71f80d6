"""Whether the diacritics on a written word allow a vowelled analysis. Both are in Buckwalter's letters."""

import re
from typing import NamedTuple

from ..ml.caching import cached, cached_large
from ..text.buckwalter import to_buckwalter
from ..text.spelling import vowelled
from ..text.uthmani import in_standard_spelling

TANWEEN = ("F", "N", "K")
SUKUN = "o"

_LETTER = re.compile(r"[^aiuo~FNK`][aiuo~FNK`]*")
_TANWEEN_ON_ALEF = re.compile(r"([AY])F")
_ALEFS = ("A", "Y")
_SHADDA = "~"
_NOT_VOWELS = str.maketrans("", "", "~`")
# The vowel that a letter's spelling or the long vowel after it implies.
_IMPLIED_BY_LETTER = {"<": "i"}


class Letter(NamedTuple):
    """`vowel` is a short vowel, a tanween or a sukun, or empty if the letter has none of those."""

    letter: str
    vowel: str
    is_doubled: bool

    def with_vowel(self, vowel: str) -> "Letter":
        return letter_of(self.letter + vowel + _SHADDA * self.is_doubled)


def _with_tanween_moved(word: str) -> str:
    """One that is written on a final alef belongs to the letter before."""
    return _TANWEEN_ON_ALEF.sub(r"F\1", word) if "F" in word else word


@cached_large
def _span_pattern(start: int, length: int) -> re.Pattern[str]:
    letter = f"(?:{_LETTER.pattern})"
    return re.compile(f"{letter}{{{start}}}({letter}{{{length}}})")


def span_of(word: str, start: int, length: int) -> str:
    """Some of a word's letters with their marks, or nothing if it has too few."""
    match = _span_pattern(start, length).search(_with_tanween_moved(word))
    return match[1] if match else ""


@cached_large
def letter_of(marked: str) -> Letter:
    """Cached so that all words share their letters."""
    marks = marked[1:]
    return Letter(marked[0], marks.translate(_NOT_VOWELS)[:1], _SHADDA in marks)


def letters_of(word: str) -> list[Letter]:
    return list(map(letter_of, _LETTER.findall(_with_tanween_moved(word))))


@cached
def written_letters(word: str) -> list[Letter]:
    """The letters of a word in Arabic script."""
    return letters_of(to_buckwalter(vowelled(in_standard_spelling(word))))


def _expected_vowel(expected: list[Letter], i: int) -> str:
    if expected[i].vowel:
        return expected[i].vowel
    if i + 1 < len(expected) and expected[i + 1].letter in _ALEFS:
        return "a"
    return _IMPLIED_BY_LETTER.get(expected[i].letter, "")


def _doubling_agrees(written: list[Letter], expected: list[Letter], i: int) -> bool:
    if written[i].is_doubled == expected[i].is_doubled:
        return True
    if written[i].is_doubled:
        # A letter is doubled by assimilation to the article, or to the word before.
        return i == 0 or written[i - 1].letter == "l"
    # Whoever marks the vowel of a doubled letter marks its shadda too, but a tanween is often typed alone: سنوياً.
    return written[i].vowel in ("", *TANWEEN)


def _vowel_agrees(written: list[Letter], expected: list[Letter], i: int) -> bool:
    vowel = written[i].vowel
    usual = _expected_vowel(expected, i)
    if not vowel or not usual or vowel == usual:
        return True
    letters_left = len(written) - 1 - i
    if letters_left == 0:
        # A last vowel is dropped in pause, and a last sukun gives way to a vowel before the next word.
        return vowel == SUKUN or (usual == SUKUN and vowel not in TANWEEN)
    if letters_left == 1 and written[-1].letter in _ALEFS:
        return {vowel, usual} == {"a", "F"}
    return False


def _with_pronoun_vowel(written: list[Letter], expected: list[Letter]) -> list[Letter]:
    """The vowel of a pronoun's ه follows the sound before it, as in كتابُهُ and كتابِهِ, so the lexicon's is one of two."""
    for i in range(max(len(expected) - 3, 1), len(expected)):
        if expected[i].letter == "h" and {expected[i].vowel, written[i].vowel} == {"u", "i"}:
            return [*expected[:i], expected[i]._replace(vowel=written[i].vowel), *expected[i + 1 :]]
    return expected


def agrees(written: list[Letter], analysis: str) -> bool:
    """Whether no mark of `written` contradicts the vowelled analysis. Either side may leave any letter bare."""
    expected = letters_of(analysis)
    if len(expected) != len(written):
        return True
    expected = _with_pronoun_vowel(written, expected)
    for i in range(len(written)):
        if not (_doubling_agrees(written, expected, i) and _vowel_agrees(written, expected, i)):
            return False
    return True
