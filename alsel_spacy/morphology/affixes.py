"""Find the longest affix that a word has."""

import re
from collections.abc import Iterable


def _trie(words: list[str]) -> str:
    """A regular expression for any of `words`, in which those that start alike share a branch."""
    branches = []
    for letter in sorted({word[0] for word in words if word}):
        rests = [word[1:] for word in words if word.startswith(letter)]
        branches.append(re.escape(letter) + _trie(rests))
    if not branches:
        return ""
    group = f"(?:{'|'.join(branches)})"
    return f"{group}?" if "" in words else group


def longest_of(spellings: Iterable[str]) -> re.Pattern[str]:
    """A pattern for the longest of `spellings` at the start of a text. It seldom backtracks."""
    return re.compile(_trie(list(spellings)))
