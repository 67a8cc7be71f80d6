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

# These two kinds go on past a space.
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
    characters = unicodedata.normalize("NFKC", text)
    return any(c.isdigit() or c in _SYMBOLS or unicodedata.category(c)[0] == "S" for c in characters)


def _edge(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.match(text)
    return found.end() if found else 0


@cached
def _redacted_word(word: str) -> str:
    start = _edge(_OPENING, word)
    end = len(word) - _edge(_CLOSING, word[::-1])
    if _is_code(word[start:end]):
        return word[:start] + REDACTED + word[end:]
    return word


def redact(text: str) -> str:
    """The text with `REDACTED` for all that stands between two spaces and is not just a word with its punctuation."""
    text = _PATH.sub(REDACTED, text)
    text = _CODE_IN_GROUPS.sub(REDACTED, text)
    return " ".join(map(_redacted_word, text.split()))
