"""Cluster precision: of the pairs of words with one stem, the share that are related (thesis, table 6.17)."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from spacy.training import Example
from spacy.util import registry

from ..component import Scorer, Scores
from ..tagging.scoring import aligned_tokens


def score_stems(examples: Iterable[Example]) -> Scores:
    """Two words are related when the reference gives them a lemma in common."""
    lemmas: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for example in examples:
        for gold, tokens in aligned_tokens(example):
            if gold.lemma_ and len(tokens) == 1:
                lemmas[tokens[0]._.stem][tokens[0].norm_].add(gold.lemma_)
    related = [bool(a & b) for cluster in lemmas.values() for a, b in combinations(cluster.values(), 2)]
    return {"stem_p": sum(related) / len(related) if related else None}


@registry.scorers("alsel.StemScorer.v1")
def make_stem_scorer() -> Scorer:
    return score_stems
