"""Find known terms among a sentence's keys."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any


class TermIndex:
    """A trie of the keys of some terms. A term's translation stands under None."""

    def __init__(self, translations: Mapping[str, str]) -> None:
        self._root: dict[str | None, Any] = {}
        for keys, translation in translations.items():
            node = self._root
            for key in keys.split(" "):
                node = node.setdefault(key, {})
            node[None] = translation

    def matches(self, keys: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """The longest terms, from left to right, without overlap."""
        done = 0
        for start, node in enumerate(map(self._root.get, keys)):
            if node is None or start < done:
                continue
            end, found = start + 1, None
            while node:
                if None in node:
                    done, found = end, node[None]
                node = node.get(keys[end]) if end < len(keys) else None
                end += 1
            if found:
                yield start, done, found
