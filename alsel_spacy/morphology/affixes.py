"""Find the longest affix that a word has."""

import re
from collections.abc import Iterable


def longest_of(spellings: Iterable[str]) -> re.Pattern[str]:
    """A pattern for the longest of `spellings` at the start of a text, as a trie so that it seldom backtracks."""

    def trie(words: list[str]) -> str:
        branches = [
            re.escape(letter) + trie([word[1:] for word in words if word[:1] == letter])
            for letter in sorted({word[0] for word in words if word})
        ]
        return f"(?:{'|'.join(branches)}){'?' * ('' in words)}" if branches else ""

    return re.compile(trie(list(spellings)))
