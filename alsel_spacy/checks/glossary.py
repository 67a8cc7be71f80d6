"""The `glossary` check: a word or term must have one of the translations that the glossary prefers."""

from collections.abc import Iterator, Sequence

from ..lexicon.glossary import Ruling
from ..lexicon.linked_passages import LinkedPassages
from ..lexicon.matcher import Match
from .finding import Finding
from .quoting import about_tokens
from .translations import has_verb_or_verbal_noun


def findings(pair: LinkedPassages, terms: Sequence[Match[Ruling]], present: Sequence[Match[str]]) -> Iterator[Finding]:
    """`terms` are the source's, and `present` the glossary's translations that the target may have."""
    present_texts = {match.value for match in present}
    for start, end, ruling, _ in terms:
        if not ruling.preferred or not present_texts.isdisjoint(ruling.preferred):
            continue
        is_verb = end - start == 1 and pair.source.tokens[start].pos == "VERB"
        if is_verb and any(has_verb_or_verbal_noun(pair.target, text) for text in ruling.preferred):
            continue
        expected = " / ".join(ruling.preferred)
        yield about_tokens("glossary", pair, range(start, end), pair.counterpart(start, end), expected)
