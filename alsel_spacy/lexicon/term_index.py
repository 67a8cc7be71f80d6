"""Find a lexicon's terms in a sentence."""

from collections.abc import Iterable, Mapping, Sequence

from .matcher import Match, TermMatcher, longest
from .term_patterns import key_pattern
from .term_words import Word


class TermIndex:
    """`values` are by the terms' keys."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self._matcher = TermMatcher((key_pattern(key), value) for key, value in values.items())

    def matches(self, words: Sequence[Word], taken: Iterable[int] = ()) -> list[Match[str]]:
        """The longest terms that leave the `taken` tokens alone, from left to right."""
        return longest(self._matcher.matches(words), taken)
