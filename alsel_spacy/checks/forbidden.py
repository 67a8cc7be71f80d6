"""The `forbidden` check: a word or term must not have a translation that the glossary forbids."""

from collections.abc import Container, Iterator, Sequence

from ..lexicon.glossary import Ruling
from ..lexicon.linked_passages import LinkedPassages
from ..lexicon.matcher import Match
from .finding import Finding
from .quoting import about_tokens


def _covers(outer: Match, inner: Match) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _unlicensed(
    uses: list[Match[str]], others: Sequence[Match[Ruling]], accepted: Sequence[Match[str]]
) -> list[Match[str]]:
    """A use is licensed inside a longer accepted term, and once for each of the `others` that asks for it."""
    left = []
    for use in uses:
        if not any(_covers(term, use) and not _covers(use, term) for term in accepted):
            left.append(use)
    for other in others:
        asked_for = [term for term in accepted if term.value in other.value.preferred]
        licensed = [use for use in left if any(_covers(term, use) for term in asked_for)]
        if licensed:
            left.remove(licensed[-1])
    return left


def _translates_another_word(pair: LinkedPassages, term: Match[Ruling], use: Match[str]) -> bool:
    """Whether the aligner gives the use to another word, and something else to the term."""
    own = pair.linked(term.start, term.end)
    sources = pair.flipped().linked(use.start, use.end)
    is_anothers = any(pair.source.tokens[position].content for position in sources)
    is_the_terms = any(term.start <= position < term.end for position in sources)
    has_its_own = any(pair.target.tokens[position].content for position in own)
    return is_anothers and has_its_own and not is_the_terms


def findings(
    pair: LinkedPassages, terms: Sequence[Match[Ruling]], present: Sequence[Match[str]], accepted: Container[str]
) -> Iterator[Finding]:
    """`present` are the glossary's translations that the target has, and `accepted` all that it accepts."""
    accepted_uses = [use for use in present if use.value in accepted]
    for term in terms:
        start, end, ruling, _ = term
        uses = [use for use in present if use.value in ruling.forbidden]
        others = [other for other in terms if other is not term]
        for use in _unlicensed(uses, others, accepted_uses):
            if not _translates_another_word(pair, term, use):
                yield about_tokens("forbidden", pair, range(start, end), range(use.start, use.end))
                break
