"""Sentence boundaries in Arabic and English, from punctuation, lists and line breaks.

The rules read the text and not its tokens, since tokenisers differ on whether a stop is part of its abbreviation.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from .list_items import is_marker, item_boundaries
from .spelling import INVISIBLE, MARKS, is_blank
from .stops import CONTEXT, Stop, ends_sentence
from .words import split_words

_STOPS = ".!?؟۔…"
_BLANK = rf"[\s{INVISIBLE}{MARKS}]"
_MAY_END = re.compile(f"[{_STOPS}\n]")
# A quotation mark that could also open a quotation closes one only if no space comes before it.
_CLOSING = rf"(?:(?!\n){_BLANK})*[{_STOPS}»”’)\]}}]|[\"'“]"
_STOP = re.compile(rf"(?P<marks>[{_STOPS}](?:{_CLOSING})*)(?P<gap>{_BLANK}*)")
_LINE_BREAK = re.compile(rf"\n{_BLANK}*")
_BLANKS = re.compile(f"{_BLANK}*")
_ALPHANUMERIC = re.compile(r"\w")


def may_end_sentence(word: str) -> bool:
    return _MAY_END.search(word) is not None


def line_starts(words: Sequence[str]) -> list[bool]:
    """Whether each token starts a sentence, in text that has one on each line."""
    starts = []
    for i in range(len(words)):
        follows_a_line = i > 1 and "\n" in words[i - 1]
        starts.append(i == 0 or follows_a_line)
    return starts


def _paragraph_starts(text: str) -> set[int]:
    return {gap.end() for gap in _LINE_BREAK.finditer(text) if gap.group().count("\n") > 1}


def _ends_at(stop: re.Match[str], sentence_start: int) -> bool:
    text = stop.string
    before = text[max(sentence_start, stop.start() - CONTEXT) : stop.start()]
    has_words = _ALPHANUMERIC.search(before) is not None
    is_item_number = is_marker(before + stop["marks"]) and "\n" not in stop["gap"]
    if not has_words or is_item_number:
        return False
    after = text[stop.end() : stop.end() + CONTEXT]
    return ends_sentence(Stop(before, stop["marks"], stop["gap"], after, text[sentence_start].islower()))


def sentence_starts(words: Sequence[str], spaces: Sequence[bool]) -> list[bool]:
    """Whether each token starts a sentence. Closing marks and white space stay with the sentence before."""
    written = [f"{word} " if space else word for word, space in zip(words, spaces, strict=True)]
    text = "".join(written)
    offsets = [0, *accumulate(map(len, written))]
    by_layout = _paragraph_starts(text) | item_boundaries(text)
    stops = {stop.end(): stop for stop in _STOP.finditer(text)}

    starts = [i == 0 for i in range(len(words))]
    leading_blanks = _BLANKS.match(text)
    sentence_start = leading_blanks.end() if leading_blanks else 0
    for offset in sorted(by_layout | stops.keys()):
        if not sentence_start < offset < len(text):
            continue
        token = bisect_right(offsets, offset) - 1
        is_inside_token = not is_blank(text[offsets[token] : offset])
        if is_inside_token:
            continue
        if offset in by_layout or _ends_at(stops[offset], sentence_start):
            starts[token] = True
            sentence_start = offset
    return starts


def split_sentences(paragraph: str) -> list[str]:
    words, spaces = split_words(paragraph)
    starts = sentence_starts(words, spaces)
    sentences = [""]
    for word, space, is_start in zip(words, spaces, starts, strict=True):
        if is_start:
            sentences.append("")
        sentences[-1] += f"{word} " if space else word
    return [sentence.strip() for sentence in sentences if sentence.strip()]
