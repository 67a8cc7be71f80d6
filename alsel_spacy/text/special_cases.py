"""Texts that the user has said how to tokenise, as with spaCy's special cases."""

from collections.abc import Iterable, Mapping
from typing import Any

from spacy.attrs import NORM, ORTH

from ..util.errors import InputError
from .cuts import SPECIAL, Cut, Known
from .words import split_words

_ATTRIBUTE_NAMES = {ORTH: "ORTH", NORM: "NORM", "ORTH": "ORTH", "NORM": "NORM", "orth": "ORTH", "norm": "NORM"}


def _checked_token(text: str, token: Mapping[Any, str]) -> dict[str, str]:
    """The token's attributes by name."""
    if not isinstance(token, Mapping):
        raise InputError(f"the special case {text!r} needs a dict for each token, such as {{'ORTH': {text!r}}}")
    checked = {}
    for key, value in token.items():
        if key not in _ATTRIBUTE_NAMES:
            raise InputError(f"the special case {text!r} can set only ORTH and NORM, not {key!r}")
        if not isinstance(value, str):
            raise InputError(f"the special case {text!r} has {value!r} where it needs a string")
        checked[_ATTRIBUTE_NAMES[key]] = value
    if not checked.get("ORTH"):
        raise InputError(f"the special case {text!r} has a token with no ORTH")
    return checked


class SpecialCases:
    """A case holds wherever its text starts and ends at the edge of a word, a number or a punctuation mark."""

    def __init__(self) -> None:
        self.rules: dict[str, list[dict[str, str]]] = {}
        self._by_first_word: dict[str, set[str]] = {}

    def add(self, text: str, tokens: Iterable[Mapping[Any, str]]) -> None:
        if not text or text != text.strip():
            raise InputError(f"the special case {text!r} is empty, or starts or ends with a space")
        checked = [_checked_token(text, token) for token in tokens]
        spelt = "".join(token["ORTH"] for token in checked)
        if spelt != text:
            raise InputError(f"the tokens of the special case {text!r} must spell it, but they spell {spelt!r}")
        self.rules[text] = checked
        words, _ = split_words(text)
        self._by_first_word.setdefault(words[0], set()).add(text)

    def cut(self, text: str) -> Cut:
        tokens = self.rules[text]
        pieces = tuple(token["ORTH"] for token in tokens)
        rules = tuple(f"{SPECIAL}-{n}" for n in range(1, len(tokens) + 1))
        norms = tuple((i, Known(norm=token["NORM"])) for i, token in enumerate(tokens) if "NORM" in token)
        return Cut(pieces, rules, norms)

    def _longest_at(self, start: int, words: list[str], spaces: list[bool]) -> tuple[str, int]:
        """The longest case that starts at a word, or else that word; and the position of its last word."""
        longest = (words[start], start)
        cases = self._by_first_word.get(words[start], ())
        text = ""
        for i in range(start, len(words)):
            text += words[i]
            if not any(case.startswith(text) for case in cases):
                break
            if text in cases:
                longest = (text, i)
            if spaces[i]:
                text += " "
        return longest

    def join(self, words: list[str], spaces: list[bool]) -> tuple[list[str], list[bool]]:
        """The words and their spaces, with each case as one word."""
        if self._by_first_word.keys().isdisjoint(words):
            return words, spaces
        joined_words = []
        joined_spaces = []
        start = 0
        while start < len(words):
            text, last = self._longest_at(start, words, spaces)
            joined_words.append(text)
            joined_spaces.append(spaces[last])
            start = last + 1
        return joined_words, joined_spaces
