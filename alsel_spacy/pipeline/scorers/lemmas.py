"""Scores for stems, lemmas and roots."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from spacy.training import Example
from spacy.util import registry

from ...morphology.written_words import written_words
from ...text.spelling import normalize
from ...util import extensions
from ..component import Scorer, Scores
from .tags import aligned_tokens


def score_stems(examples: Iterable[Example]) -> Scores:
    """Of the pairs of words with one stem, the share that have a lemma in common (thesis, table 6.17)."""
    lemmas: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for example in examples:
        for gold, tokens in aligned_tokens(example):
            if gold.lemma_ and len(tokens) == 1:
                lemmas[extensions.get(tokens[0], "stem")][tokens[0].norm_].add(gold.lemma_)
    related = [bool(a & b) for cluster in lemmas.values() for a, b in combinations(cluster.values(), 2)]
    return {"stem_p": sum(related) / len(related) if related else None}


@registry.scorers("alsel.StemScorer.v1")
def make_stem_scorer() -> Scorer:
    return score_stems


def _plain(text: str) -> str:
    return normalize(text).translate(str.maketrans("أإآى", "اااي"))


def score_lemmas(examples: Iterable[Example]) -> Scores:
    """The share of nouns, adjectives and verbs whose written word holds a token with the reference's lemma,
    and of words with a root that get it. Diacritics and the seats of hamza do not count."""
    lemmas, roots = [], []
    for example in examples:
        tokens = [found for _, found in aligned_tokens(example)]
        for start, _, pieces, _ in written_words(example.reference):
            predicted = [token for found in tokens[start : start + len(pieces)] for token in found]
            for gold in example.reference[start : start + len(pieces)]:
                if gold.lemma_ and gold.pos_ in ("NOUN", "ADJ", "VERB"):
                    lemmas.append(any(_plain(token.lemma_) == _plain(gold.lemma_) for token in predicted))
                if extensions.get(gold, "root"):
                    roots.append(
                        any(
                            _plain(extensions.get(token, "root")) == _plain(extensions.get(gold, "root"))
                            for token in predicted
                        )
                    )
    return {f"{name}_acc": sum(found) / len(found) for name, found in (("lemma", lemmas), ("root", roots)) if found}


@registry.scorers("alsel.LemmaScorer.v1")
def make_lemma_scorer() -> Scorer:
    return score_lemmas
