"""The `glossary` check: a word or term must have one of the translations that the glossary prefers."""

from collections.abc import Iterable

from ..lexicon.glossary import Match
from .expectation import Expectation

REASON = "glossary"


def expectations(matches: Iterable[Match]) -> list[Expectation]:
    """The longest first. A rule that only forbids expects nothing, but it still hides the usual translation."""

    def priority(match: Match) -> tuple[int, bool]:
        return match.end - match.start, bool(match.rule.preferred)

    ordered = sorted(matches, key=priority, reverse=True)
    return [Expectation(start, end, rule.preferred, REASON) for start, end, rule in ordered]
