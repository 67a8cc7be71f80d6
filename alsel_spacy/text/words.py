"""Cut text into written words, numbers and punctuation without losing a character."""

import re

from .spelling import INVISIBLE, LETTERS, MARKS

_OTHER_LETTER = rf"(?:(?![{LETTERS}{MARKS}\ufdfa-\ufdfd])[^\W\d_]|[\u0300-\u036f])"
_EMOJI = r"[\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_ARABIC_WORD = rf"[{MARKS}]*[{LETTERS}][{LETTERS}{MARKS}]*(?:[{INVISIBLE}]+[{LETTERS}{MARKS}]+)*"
_URL = rf"(?:https?://|www\.)[^\s<>\"«»،؛{INVISIBLE}]*[\w/=]"
_EMAIL = r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})+"
_NUMBER = r"\d+(?:[.,:/٫٬]\d+)*"
_OTHER_WORD = rf"{_OTHER_LETTER}(?:['’.-]?(?:{_OTHER_LETTER}|[0-9]))*"
_FLAG = r"[\U0001f1e6-\U0001f1ff]{2}"
_JOINED_EMOJI = rf"{_EMOJI}(?:\u200d{_EMOJI})*"
_STRAY_MARKS = rf"[{INVISIBLE}{MARKS}]+"
_ELLIPSIS = r"\.{2,}"
_WHITE_SPACE = r"\s+"
_ANY_CHARACTER = "."
# The first that matches holds.
_ALTERNATIVES = (
    _ARABIC_WORD,
    _URL,
    _EMAIL,
    _NUMBER,
    _OTHER_WORD,
    _FLAG,
    _JOINED_EMOJI,
    _STRAY_MARKS,
    _ELLIPSIS,
    _WHITE_SPACE,
    _ANY_CHARACTER,
)
_TOKEN = re.compile(f"({'|'.join(_ALTERNATIVES)})( ?)", re.DOTALL)


def split_words(text: str) -> tuple[list[str], list[bool]]:
    """Tokens, and whether one space follows each. Other white space is a token, as in spaCy."""
    # Each match gives three parts: the empty text before it, the token, and its space.
    parts = _TOKEN.split(text)
    return parts[1::3], list(map(bool, parts[2::3]))
