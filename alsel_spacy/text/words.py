"""Cut text into written words, numbers and punctuation without losing a character."""

import re

from .spelling import INVISIBLE, LETTERS, MARKS

_OTHER_LETTER = rf"(?:(?![{LETTERS}{MARKS}\ufdfa-\ufdfd])[^\W\d_]|[\u0300-\u036f])"
_EMOJI = r"[\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_ALTERNATIVES = (
    rf"[{MARKS}]*[{LETTERS}][{LETTERS}{MARKS}]*(?:[{INVISIBLE}]+[{LETTERS}{MARKS}]+)*",
    rf"(?:https?://|www\.)[^\s<>\"«»،؛{INVISIBLE}]*[\w/=]",
    r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})+",
    r"\d+(?:[.,:/٫٬]\d+)*",
    rf"{_OTHER_LETTER}(?:['’.-]?(?:{_OTHER_LETTER}|[0-9]))*",
    r"[\U0001f1e6-\U0001f1ff]{2}",
    rf"{_EMOJI}(?:\u200d{_EMOJI})*",
    rf"[{INVISIBLE}{MARKS}]+",
    r"\.{2,}",
    r"\s+",
    r".",
)
_TOKEN = re.compile(f"({'|'.join(_ALTERNATIVES)})( ?)", re.DOTALL)


def split_words(text: str) -> tuple[list[str], list[bool]]:
    """Tokens, and whether one space follows each. Other white space is a token, as in spaCy."""
    parts = _TOKEN.split(text)
    return parts[1::3], list(map(bool, parts[2::3]))


# The tokens' texts, whether a space follows each, and the position and form of each that a split left misspelt.
Pieces = tuple[list[str], list[bool], list[tuple[int, str]]]
