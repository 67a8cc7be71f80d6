"""The precision of each dependency rule: how often the reference has the same head (thesis, table 5.3)."""

from collections import Counter
from collections.abc import Iterable

from spacy.training import Example
from spacy.util import registry

from ...util import extensions
from ..component import Scorer, Scores


def score_arcs(examples: Iterable[Example]) -> Scores:
    proposed: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for example in examples:
        if not example.reference.has_annotation("DEP"):
            continue
        gold_arcs = {(token.idx, token.head.idx) for token in example.reference}
        for token in example.predicted:
            if rule := extensions.get(token, "chunk_rule"):
                proposed[rule] += 1
                if (token.idx, token.head.idx) in gold_arcs:
                    right[rule] += 1
    if not proposed:
        return {"arc_p": None}
    return {
        "arc_p": right.total() / proposed.total(),
        "arc_per_rule": {rule: {"p": right[rule] / n, "n": n} for rule, n in proposed.most_common()},
    }


@registry.scorers("alsel.ArcScorer.v1")
def make_arc_scorer() -> Scorer:
    return score_arcs
