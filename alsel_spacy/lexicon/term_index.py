"""Find known terms among a sentence's keys."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

# In a node of the trie, this has the translation of the term that ends there.
_TRANSLATION = None


class FoundTerm(NamedTuple):
    start: int
    end: int
    translation: str


class TermIndex:
    """A trie of the keys of some terms."""

    def __init__(self, translations: Mapping[str, str]) -> None:
        self._root: dict[str | None, Any] = {}
        for keys, translation in translations.items():
            node = self._root
            for key in keys.split(" "):
                node = node.setdefault(key, {})
            node[_TRANSLATION] = translation

    def _longest_at(self, keys: Sequence[str], start: int) -> FoundTerm | None:
        longest = None
        node = self._root
        for n in range(start, len(keys)):
            if keys[n] not in node:
                break
            node = node[keys[n]]
            if _TRANSLATION in node:
                longest = FoundTerm(start, n + 1, node[_TRANSLATION])
        return longest

    def matches(self, keys: Sequence[str]) -> Iterator[FoundTerm]:
        """The longest terms, from left to right, without overlap."""
        previous_end = 0
        for start, key in enumerate(keys):
            if key in self._root and start >= previous_end:
                term = self._longest_at(keys, start)
                if term:
                    previous_end = term.end
                    yield term
