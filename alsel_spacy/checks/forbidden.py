"""The `forbidden` check: a word or term must not have a translation that the glossary forbids."""

from collections.abc import Iterable, Iterator

from ..lexicon.glossary import Match
from .expectation import Expectation

REASON = "forbidden"


def expectations(matches: Iterable[Match]) -> Iterator[Expectation]:
    for start, end, rule in matches:
        for text in rule.forbidden:
            yield Expectation(start, end, [text], REASON)
