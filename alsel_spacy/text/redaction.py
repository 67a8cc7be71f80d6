"""Take addresses, paths, numbers and codes out of a text."""

import re
import string
import unicodedata

from ..ml.caching import cached
from .spelling import INVISIBLE

# A number, which analysers expect in the same places and which is never translated.
REDACTED = "0"

# What a word may have around it. A full stop before it makes it a file's name.
_EDGES = f"\\-'\"()\\[\\]«»“”‘’،؛؟…{INVISIBLE}"
_OPENING = re.compile(f"[{_EDGES}]*")
_CLOSING = re.compile(f"[{_EDGES}.,:;!?]*")
_SYMBOLS = frozenset(string.punctuation) - frozenset("-'")

# A path, and a code such as AB 123 CD, may have spaces in them.
_PATH = re.compile(
    r"""
    (?: \b[A-Za-z]:[\\/] | \\\\ | (?<![\w/:])/(?=\w) )  # C:\, \\ or /
    (?: [^\\/\n]{1,60}[\\/] )*                          # folders
    (?: [^\\/\n]{1,60}?\.[A-Za-z]\w{1,3}\b )?           # a file
    """,
    re.VERBOSE,
)
_CODE_IN_GROUPS = re.compile(r"(?:\b[A-Z]{1,6}\s+){1,4}(?=\d{3})|(?<=\d{3})(?:\s+[A-Z]{1,6}\b){1,4}")


def _is_code(text: str) -> bool:
    """Whether it has a digit or a symbol, as every address, path, number and code has."""
    for char in unicodedata.normalize("NFKC", text):
        if char.isdigit() or char in _SYMBOLS or unicodedata.category(char).startswith("S"):
            return True
    return False


def _match_length(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.match(text)
    return found.end() if found else 0


@cached
def _redacted_word(word: str) -> str:
    start = _match_length(_OPENING, word)
    end = len(word) - _match_length(_CLOSING, word[::-1])
    if _is_code(word[start:end]):
        return word[:start] + REDACTED + word[end:]
    return word


def redact(text: str) -> str:
    """Replace everything but plain words and their punctuation with `REDACTED`."""
    text = _PATH.sub(REDACTED, text)
    text = _CODE_IN_GROUPS.sub(REDACTED, text)
    return " ".join(map(_redacted_word, text.split()))
