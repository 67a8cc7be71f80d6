"""Join marked segments back into words by rule (El Kholy and Habash, 2010), and words into a line."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..text.spelling import LETTERS, MARKS, fold

_ANY_MARKS = f"[{MARKS}]*"
_PROCLITICS = re.compile(f"(?:[{LETTERS}{MARKS}]+\\+)+")
_ENCLITIC = re.compile(f"\\+[{LETTERS}{MARKS}]+")
_WORD_START = f"(?<![{LETTERS}{MARKS}])"
# على, إلى and لدى without their last letter, which becomes ي before a pronoun.
_PREPOSITION = f"(?:ع{_ANY_MARKS}ل|[إا]{_ANY_MARKS}ل|ل{_ANY_MARKS}د){_ANY_MARKS}"
# How a stem's end changes before a pronoun. The first that fits applies.
_BEFORE_PRONOUN = [
    (re.compile(f"({pattern})(?P<marks>{_ANY_MARKS})$"), replacement)
    for pattern, replacement in [
        ("ة", "ت"),
        (f"{_WORD_START}(?P<kept>{_PREPOSITION})ى", r"\g<kept>ي"),
        ("ى", "ا"),
        (f"(?P<kept>و{_ANY_MARKS})ا", r"\g<kept>"),
        (f"(?P<kept>ا{_ANY_MARKS})ء", r"\g<kept>ئ"),
    ]
]
_ARTICLE = re.compile(f"ا{_ANY_MARKS}(?P<lam>ل{_ANY_MARKS})(?=(?P<next>.))")
_OPENING = frozenset("([{«“‘")
_CLOSING = frozenset(".,:;!?،؛؟…%٪)]}»”’")


def grouped(segments: Iterable[str]) -> Iterator[list[str]]:
    """The segments of each word. A clitic with no word to join stands alone."""
    word: list[str] = []
    for segment in segments:
        if word and not _joins(word[-1], segment):
            yield word
            word = []
        word.append(segment)
    if word:
        yield word


def _joins(left: str, right: str) -> bool:
    """A clitic joins a word or a number, but no punctuation."""
    marked = _PROCLITICS.fullmatch(left) or _ENCLITIC.fullmatch(right)
    return bool(marked) and all(any(map(str.isalnum, segment)) for segment in (left, right))


def _before_pronoun(stem: str) -> str:
    for pattern, replacement in _BEFORE_PRONOUN:
        if pattern.search(stem):
            return pattern.sub(replacement + r"\g<marks>", stem)
    return stem


def _after_lam(rest: str) -> str:
    """The article loses its alef, and its lam too before another: للبيت, للغة."""
    article = _ARTICLE.match(rest)
    if not article:
        return rest
    if article["next"] == "ل":
        return rest[article.end() :]
    return rest[article.start("lam") :]


def joined(segments: Sequence[str]) -> str:
    """The word that these segments make."""
    proclitics = []
    enclitics = []
    text = ""
    for segment in segments:
        if _PROCLITICS.fullmatch(segment):
            proclitics += segment.removesuffix("+").split("+")
        elif _ENCLITIC.fullmatch(segment):
            enclitics.append(segment.removeprefix("+"))
        else:
            text += segment
    for clitic in enclitics:
        text = _before_pronoun(text) + clitic
    for clitic in reversed(proclitics):
        if fold(clitic) == "ل" and not enclitics:  # a word with a pronoun has no article
            text = _after_lam(text)
        text = clitic + text
    return text


def spaced(words: Sequence[str]) -> str:
    """A line with punctuation against the word that it belongs to. Straight quotes open and close in turn."""
    line = []
    in_quotes = False
    after_opening = True
    for n, word in enumerate(words):
        if word == '"':
            opens = not in_quotes and n + 1 < len(words)
            closes = not opens
            in_quotes = opens
        else:
            opens = word in _OPENING
            closes = set(word) <= _CLOSING
        opens_after_waw = opens and n > 0 and words[n - 1] == "و"
        if not (after_opening or closes or opens_after_waw):
            line.append(" ")
        line.append(word)
        after_opening = opens
    return "".join(line)
