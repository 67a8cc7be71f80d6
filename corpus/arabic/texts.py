"""The unlabelled texts that the analyser learns from, as lists of written words."""

from collections.abc import Iterator

from alsel_spacy.formats.text import read_lines
from alsel_spacy.text.spelling import has_arabic, is_blank, normalize
from alsel_spacy.text.words import split_words

from ..fetch import downloaded

VOWELLED_SOURCES = ("hindawi-children", "tashkeela-modern")
# A passage ends at the first stop after so many words.
_PASSAGE_WORDS = 8
_STOPS = (".", "؟", "!", "?")
# The marks for each letter in text that is fully vowelled, at the least.
_MIN_MARKS = 0.55


def words_of(text: str) -> list[str]:
    return [word for word in split_words(text)[0] if not is_blank(word)]


def passages(line: str) -> Iterator[list[str]]:
    passage: list[str] = []
    for word in words_of(line):
        passage.append(word)
        if word in _STOPS and len(passage) >= _PASSAGE_WORDS:
            yield passage
            passage = []
    if passage:
        yield passage


def is_vowelled(words: list[str]) -> bool:
    arabic = [word for word in words if has_arabic(word)]
    letters = sum(len(normalize(word)) for word in arabic)
    return len(arabic) > 1 and sum(map(len, arabic)) - letters >= _MIN_MARKS * letters


def vowelled_passages(source: str) -> Iterator[list[str]]:
    """Each distinct passage of a source that is fully vowelled."""
    seen = set()
    for line in read_lines(downloaded(source)):
        for passage in filter(is_vowelled, passages(line)):
            if tuple(passage) not in seen:
                seen.add(tuple(passage))
                yield passage
