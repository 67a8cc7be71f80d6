"""Rabiee's method: a tagger may choose only among the morphological analyser's tags."""

from collections import Counter
from typing import Literal

from ..morphology.analyzer import analyze
from .bayes import Distribution, normalized
from .tagsets import UNKNOWN, stem_tag

Constraint = Literal["uniform", "frequency"]

# The chance given to an analysis whose tag the word's letters do not suggest.
_UNSUGGESTED = 1e-3


def _is_function_word(tag: str) -> bool:
    return tag != UNKNOWN and stem_tag(tag) not in ("NN", "VV")


def constrained(emissions: Distribution, word: str, how: Constraint | None) -> Distribution:
    """Weigh each of the analyser's tags alike, or by the number of analyses that have it.

    The tables class function words otherwise than the thesis does, so those are left free, as unknown words are.
    """
    if how is None:
        return emissions
    counts = Counter(analysis.tag.replace("FUT+", "") for analysis in analyze(word))
    likeliest = max(emissions, key=emissions.__getitem__)
    if not counts or any(map(_is_function_word, [*counts, likeliest])):
        return emissions
    scores = {}
    for tag, count in counts.items():
        weight = count if how == "frequency" else 1
        scores[tag] = weight * (emissions.get(tag, 0) + _UNSUGGESTED)
    return normalized(scores)
