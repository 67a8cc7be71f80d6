"""Put the terms that are most characteristic of a corpus first."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import log, log2
from typing import NamedTuple

from ..bitext.encoding import EncodedText, TokenType
from .terms import Term
from .token_roles import ADJECTIVE, NOUN, role_of

_COHESION_EXPONENT = 0.2
_PROBABILITY_EXPONENT = 0.5
# Factors for a translation of one word, for each word that is no noun or adjective, and for each better term
# that has the same translation.
_ONE_WORD_PENALTY = 0.6
_OTHER_WORD_PENALTY = 0.5
_REPEAT_PENALTY = 0.6


class _Scored(NamedTuple):
    score: float
    term: Term


def _keys(tokens: Sequence[TokenType]) -> tuple[str, ...]:
    return tuple(token.key for token in tokens)


def _nested_counts(terms: Sequence[Term]) -> Counter[tuple[str, ...]]:
    """For each part of a term, the count of the commonest longer term that has it."""
    counts: Counter[tuple[str, ...]] = Counter()
    for term in terms:
        keys = _keys(term.source_tokens)
        for start, end in combinations(range(len(keys) + 1), 2):
            part = keys[start:end]
            if part != keys:
                counts[part] = max(counts[part], term.entry.count)
    return counts


def _rarities(tokens: Sequence[TokenType], everyday: Mapping[str, int]) -> list[float]:
    """How rare each content word is in everyday text, if that is known."""
    if not everyday:
        return []
    counts = [everyday.get(token.lemma.lower(), 0) for token in tokens if token.content]
    return [1 / log(10 + count) for count in counts]


def _score(term: Term, count_alone: int, word_counts: Mapping[str, int], rarities: Sequence[float]) -> float:
    """Higher for a phrase that is frequent on its own, holds together, and has words rare in everyday text."""
    rarest_word_count = min(word_counts[token.key] for token in term.source_tokens)
    cohesion = term.entry.count / rarest_word_count
    probability = term.entry.translations[0].probability
    if len(term.target_tokens) == 1:
        probability *= _ONE_WORD_PENALTY
    tokens = term.source_tokens + term.target_tokens
    other_words = sum(role_of(token) not in (NOUN, ADJECTIVE) and token.text != "-" for token in tokens)

    score = log2(1 + count_alone)
    score *= cohesion**_COHESION_EXPONENT
    score *= probability**_PROBABILITY_EXPONENT
    if rarities:
        score *= sum(rarities) / len(rarities)
    return score * _OTHER_WORD_PENALTY**other_words


def _best_first(scored: Sequence[_Scored]) -> list[_Scored]:
    return sorted(scored, key=lambda item: -item.score)


def rank_terms(
    terms: Sequence[Term], source: EncodedText, source_everyday: Mapping[str, int], target_everyday: Mapping[str, int]
) -> list[Term]:
    """The terms that stand on their own. The two mappings have lemma counts in everyday text."""
    nested_counts = _nested_counts(terms)
    word_counts = source.key_counts()
    scored = []
    for term in terms:
        count_alone = term.entry.count - nested_counts[_keys(term.source_tokens)]
        if count_alone > 0:
            rarities = _rarities(term.source_tokens, source_everyday) + _rarities(term.target_tokens, target_everyday)
            scored.append(_Scored(_score(term, count_alone, word_counts, rarities), term))
    # A second spelling of the same term can wait.
    repeats: Counter[tuple[str, ...]] = Counter()
    rescored = []
    for score, term in _best_first(scored):
        translation = _keys(term.target_tokens)
        rescored.append(_Scored(score * _REPEAT_PENALTY ** repeats[translation], term))
        repeats[translation] += 1
    return [item.term for item in _best_first(rescored)]
