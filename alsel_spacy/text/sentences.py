"""Sentence boundaries in Arabic and English, from punctuation and line breaks."""

import re
from collections.abc import Sequence

from .spelling import is_blank, normalize

_STOP = re.compile(r"[.!?؟۔…]+")
_CLOSERS = frozenset("»”’)]}")
_STRAIGHT_QUOTES = frozenset("\"'")
_PAUSES = frozenset(",،;؛:")
_ABBREVIATIONS = frozenset("أد mr mrs ms dr prof st vs fig al cf approx gen sen rev gov jr sr".split())


def may_end_sentence(word: str) -> bool:
    return _STOP.fullmatch(word) is not None or "\n" in word


def _ends_sentence(words: Sequence[str], spaces: Sequence[bool], i: int) -> bool:
    if not _STOP.fullmatch(words[i]):
        return False
    if words[i] != "." or i == 0 or spaces[i - 1]:
        return True
    before = normalize(words[i - 1])
    # An initial or a title (د. أحمد), but not the pronoun split from a word (كتب ه.) or an era (1990 م.).
    alone = i < 2 or spaces[i - 2] or not normalize(words[i - 2]).isalpha()
    after_number = i > 1 and words[i - 2][0].isdigit()
    return not (alone and not after_number and before.isalpha() and (len(before) == 1 or before in _ABBREVIATIONS))


def line_starts(words: Sequence[str]) -> list[bool]:
    """Whether each token starts a sentence, in text that has one on each line."""
    return [i == 0 or (i > 1 and "\n" in words[i - 1]) for i in range(len(words))]


def sentence_starts(words: Sequence[str], spaces: Sequence[bool]) -> list[bool]:
    """Whether each token starts a sentence. Closing marks and white space stay with the sentence before."""
    starts = []
    ended = begun = False
    for i, word in enumerate(words):
        if not ended and word.isalpha():
            starts.append(i == 0)
            begun = True
            continue
        if is_blank(word):
            starts.append(i == 0)
            ended = ended or (begun and word.count("\n") > 1)
            continue
        trailing = word in _CLOSERS or _STOP.fullmatch(word) or (word in _STRAIGHT_QUOTES and i and not spaces[i - 1])
        goes_on = word in _PAUSES or word[0].islower()
        starts.append(i == 0 or (ended and not trailing and not goes_on))
        ended = (ended and bool(trailing)) or _ends_sentence(words, spaces, i)
        begun = True
    return starts
