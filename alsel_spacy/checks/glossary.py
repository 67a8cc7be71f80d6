"""The `glossary` check: a word or term must have one of the translations that the glossary prefers."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..lexicon.glossary import Ruling
from ..lexicon.linked_passages import LinkedPassages
from ..lexicon.matcher import Match
from ..morphology.clitics import VERBAL
from .finding import Finding
from .quoting import about_tokens
from .translations import has_verb_or_verbal_noun


def _other_noun(pair: LinkedPassages, term: Match[Ruling], uses: Sequence[Match[str]]) -> range:
    """The noun that stands for this occurrence, if it is none of the `uses`. A pronoun will do for a repeat.

    The aligner gives every occurrence the usual translation, so the place is found by the word before.
    """
    before = [i for i in range(term.start) if pair.source.tokens[i].content][-1:]
    anchors = pair.linked(before[0], before[0] + 1) if before else []
    following = range(anchors[-1] + 1, len(pair.target.tokens)) if anchors else ()
    place = next((j for j in following if pair.target.tokens[j].content), None)
    if place is None or pair.target.tokens[place].pos != "NOUN":
        return range(0)
    is_a_use = any(use.start <= place < use.end for use in uses)
    is_anothers = any(j == place and not term.start <= i < term.end for i, j in pair.links)
    return range(0) if is_a_use or is_anothers else range(place, place + 1)


def _is_verbal(pair: LinkedPassages, term: Match[Ruling], found: range) -> bool:
    """Whether either side has a verb for it. In a label with no verb, the Arabic only looks like one."""
    if pair.source.tokens[term.start].pos == "VERB":
        return True
    is_a_sentence = any(token.pos in VERBAL for token in pair.source.tokens)
    return is_a_sentence and any(pair.target.tokens[position].pos == "VERB" for position in found)


def findings(pair: LinkedPassages, terms: Sequence[Match[Ruling]], present: Sequence[Match[str]]) -> Iterator[Finding]:
    """`terms` are the source's, and `present` the glossary's translations that the target may have."""
    occurrences = Counter(tuple(term.value.preferred) for term in terms)
    for term in terms:
        start, end, ruling, _ = term
        uses = [use for use in present if use.value in ruling.preferred]
        if not ruling.preferred or len(uses) >= occurrences[tuple(ruling.preferred)]:
            continue
        found = _other_noun(pair, term, uses) if uses else pair.counterpart(start, end)
        if uses and not found:
            continue
        if _is_verbal(pair, term, found) and any(
            has_verb_or_verbal_noun(pair.target, text) for text in ruling.preferred
        ):
            continue
        yield about_tokens("glossary", pair, range(start, end), found, " / ".join(ruling.preferred))
