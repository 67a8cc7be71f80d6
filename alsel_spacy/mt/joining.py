"""Join marked segments back into words by rule (El Kholy and Habash, 2010), and words into a line."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..text.spelling import LETTERS, MARKS, fold

_M = f"[{MARKS}]*"
_PROCLITICS = re.compile(f"(?:[{LETTERS}{MARKS}]+\\+)+")
_ENCLITIC = re.compile(f"\\+[{LETTERS}{MARKS}]+")
# How a stem's end changes before a pronoun. The first that fits applies.
_BEFORE_PRONOUN = [
    (re.compile(f"({pattern})(?P<marks>{_M})$"), replacement)
    for pattern, replacement in [
        ("ة", "ت"),
        (f"(?<![{LETTERS}{MARKS}])(?P<kept>(?:ع{_M}ل|[إا]{_M}ل|ل{_M}د){_M})ى", r"\g<kept>ي"),
        ("ى", "ا"),
        (f"(?P<kept>و{_M})ا", r"\g<kept>"),
        (f"(?P<kept>ا{_M})ء", r"\g<kept>ئ"),
    ]
]
_ARTICLE = re.compile(f"ا{_M}(ل{_M})(?=(.))")
_CLOSING, _OPENING = frozenset(".,:;!?،؛؟…%٪)]}»”’"), frozenset("([{«“‘")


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
    return rest if not article else rest[article.end() :] if article[2] == "ل" else rest[article.start(1) :]


def joined(word: Sequence[str]) -> str:
    before = [clitic for segment in word if _PROCLITICS.fullmatch(segment) for clitic in segment[:-1].split("+")]
    after = [segment[1:] for segment in word if _ENCLITIC.fullmatch(segment)]
    text = "".join(x for x in word if not (_PROCLITICS.fullmatch(x) or _ENCLITIC.fullmatch(x)))
    for clitic in after:
        text = _before_pronoun(text) + clitic
    for clitic in reversed(before):
        # A word with a pronoun has no article.
        text = clitic + (_after_lam(text) if fold(clitic) == "ل" and not after else text)
    return text


def spaced(words: Sequence[str]) -> str:
    """With punctuation against the word that it belongs to. Straight quotes open and close in turn."""
    line, quoting, attached = [""], False, True
    for n, word in enumerate(words):
        opens = word in _OPENING or (word == '"' and not quoting and n + 1 < len(words))
        closes = (word == '"' and not opens) or set(word) <= _CLOSING
        line.append(word if attached or closes or (opens and line[-1].strip() == "و") else f" {word}")
        quoting, attached = opens if word == '"' else quoting, opens
    return "".join(line)
