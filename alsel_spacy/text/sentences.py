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


def _is_abbreviation(words: Sequence[str], spaces: Sequence[bool], i: int) -> bool:
    """Whether token `i`, which a full stop follows, is an initial or a title, as in د. أحمد."""
    word = normalize(words[i])
    is_initial = len(word) == 1 and word.isalpha()
    if not is_initial and word not in _ABBREVIATIONS:
        return False
    if i == 0:
        return True
    previous = words[i - 1]
    is_split_pronoun = not spaces[i - 1] and normalize(previous).isalpha()  # كتب ه.
    is_era = previous[0].isdigit()  # 1990 م.
    return not is_split_pronoun and not is_era


def _ends_sentence(words: Sequence[str], spaces: Sequence[bool], i: int) -> bool:
    if not _STOP.fullmatch(words[i]):
        return False
    is_attached_full_stop = words[i] == "." and i > 0 and not spaces[i - 1]
    return not (is_attached_full_stop and _is_abbreviation(words, spaces, i - 1))


def _is_closing(words: Sequence[str], spaces: Sequence[bool], i: int) -> bool:
    """Whether a token belongs to a sentence that has just ended."""
    word = words[i]
    if word in _STRAIGHT_QUOTES:
        return i > 0 and not spaces[i - 1]
    return word in _CLOSERS or _STOP.fullmatch(word) is not None


def line_starts(words: Sequence[str]) -> list[bool]:
    """Whether each token starts a sentence, in text that has one on each line."""
    starts = []
    for i in range(len(words)):
        follows_a_line = i > 1 and "\n" in words[i - 1]
        starts.append(i == 0 or follows_a_line)
    return starts


def sentence_starts(words: Sequence[str], spaces: Sequence[bool]) -> list[bool]:
    """Whether each token starts a sentence. Closing marks and white space stay with the sentence before."""
    starts = [i == 0 for i in range(len(words))]
    text_has_begun = False
    sentence_has_ended = False
    for i, word in enumerate(words):
        if not sentence_has_ended and word.isalpha():  # by far the commonest case
            text_has_begun = True
        elif is_blank(word):
            if text_has_begun and word.count("\n") > 1:
                sentence_has_ended = True
        else:
            text_has_begun = True
            if sentence_has_ended and _is_closing(words, spaces, i):
                continue
            if sentence_has_ended:
                goes_on = word in _PAUSES or word[0].islower()
                starts[i] = not goes_on
            sentence_has_ended = _ends_sentence(words, spaces, i)
    return starts
