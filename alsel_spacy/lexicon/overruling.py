"""Put a glossary's decisions in place of a model's choices. Tokens are numbered through the whole text."""

from ..bitext.encoding import EncodedText
from .glossary import Candidates, Glossary

# Translations by (first token, end token).
Terms = dict[tuple[int, int], str]


def overrule(
    glossary: Glossary, text: EncodedText, candidates: dict[int, Candidates], origins: dict[int, str], terms: Terms
) -> None:
    """Change the words' `candidates` and `origins`, and the `terms`, in place.

    A preferred term displaces the learned ones that it overlaps.
    """
    decided: Terms = {}
    taken: set[int] = set()
    for sentence, first in enumerate(text.starts[:-1].tolist()):
        for start, end, rule in glossary.matches(text, sentence):
            tokens = range(first + start, first + end)
            place = (tokens.start, tokens.stop)
            if len(tokens) == 1:
                proposed = candidates.get(tokens.start, [])
                candidates[tokens.start] = glossary.apply(rule, proposed)
                _update_origin(origins, tokens.start, proposed, candidates[tokens.start], bool(rule.preferred))
            # One word is a term only if the model says so.
            translation = decided.pop(place, None) or terms.pop(place, None)
            if len(tokens) == 1 and not translation:
                continue
            if rule.preferred:
                taken.update(tokens)
            allowed = glossary.apply(rule, [(translation, 1.0)] if translation else [])
            if not allowed:
                continue
            best, _ = allowed[0]
            if taken.issuperset(tokens):
                decided[place] = best
            else:
                terms[place] = best
    for place in list(terms):
        if not taken.isdisjoint(range(*place)):
            del terms[place]
    terms.update(decided)


def _update_origin(
    origins: dict[int, str], token: int, proposed: Candidates, allowed: Candidates, is_preferred: bool
) -> None:
    """A token with no origin has no translation. Forbidding one candidate does not make the model sure of another."""
    best_has_changed = token in origins and allowed[:1] != proposed[:1]
    if not allowed:
        origins.pop(token, None)
    elif is_preferred or best_has_changed:
        origins[token] = "glossary"
