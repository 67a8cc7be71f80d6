"""Rabiee's method: a tagger may choose only among the morphological analyser's tags."""

from collections import Counter
from typing import Literal

from ..morphology.analyzer import analyze
from .bayes import Distribution, normalized
from .tagsets import stem_tag

Constraint = Literal["uniform", "frequency"]

# The chance given to an analysis whose tag the word's letters do not suggest.
_UNSUGGESTED = 1e-3


def constrained(emissions: Distribution, word: str, how: Constraint | None) -> Distribution:
    """Weigh each of the analyser's tags alike, or by the number of analyses that have it.

    The tables class function words otherwise than the thesis does, so those are left free, as unknown words are.
    """
    tags = Counter(analysis.tag.replace("FUT+", "") for analysis in analyze(word)) if how else Counter[str]()
    closed = (
        stem_tag(tag) not in ("NN", "VV") for tag in [*tags, max(emissions, key=emissions.__getitem__)] if tag != "UN"
    )
    if not tags or any(closed):
        return emissions
    weights = tags if how == "frequency" else dict.fromkeys(tags, 1)
    return normalized({tag: weight * (emissions.get(tag, 0) + _UNSUGGESTED) for tag, weight in weights.items()})
