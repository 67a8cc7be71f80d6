"""Scores for stems, lemmas and roots."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from statistics import fmean

from spacy.tokens import Token
from spacy.training import Example
from spacy.util import registry

from ...morphology.written_words import written_words
from ...text.spelling import normalize
from ...util import extensions
from ..component import Scorer, Scores
from .tags import aligned_tokens

_LAX_LETTERS = str.maketrans("أإآى", "اااي")
_SCORED_POS = ("NOUN", "ADJ", "VERB")


def score_stems(examples: Iterable[Example]) -> Scores:
    """Of the pairs of words with one stem, the share that have a lemma in common (thesis, table 6.17)."""
    # For each stem, the gold lemmas of each of its words.
    clusters: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for example in examples:
        for gold, tokens in aligned_tokens(example):
            if gold.lemma_ and len(tokens) == 1:
                (token,) = tokens
                clusters[extensions.get(token, "stem")][token.norm_].add(gold.lemma_)
    related = []
    for cluster in clusters.values():
        for lemmas, other_lemmas in combinations(cluster.values(), 2):
            related.append(not lemmas.isdisjoint(other_lemmas))
    return {"stem_p": fmean(related) if related else None}


@registry.scorers("alsel.StemScorer.v1")
def make_stem_scorer() -> Scorer:
    return score_stems


def _plain(text: str) -> str:
    return normalize(text).translate(_LAX_LETTERS)


def _with_predicted_words(example: Example) -> Iterator[tuple[Token, list[Token]]]:
    """Each reference token with all the predicted tokens of its written word."""
    aligned = [tokens for _, tokens in aligned_tokens(example)]
    for word in written_words(example.reference):
        end = word.start + len(word.pieces)
        predicted = list(chain.from_iterable(aligned[word.start : end]))
        for gold in example.reference[word.start : end]:
            yield gold, predicted


def score_lemmas(examples: Iterable[Example]) -> Scores:
    """The share of nouns, adjectives and verbs with the right lemma, and of words with the right root.

    Any token of the written word may have it. Diacritics and the seats of hamza do not count.
    """
    right_lemmas = []
    right_roots = []
    for example in examples:
        for gold, predicted in _with_predicted_words(example):
            if gold.lemma_ and gold.pos_ in _SCORED_POS:
                lemmas = [_plain(token.lemma_) for token in predicted]
                right_lemmas.append(_plain(gold.lemma_) in lemmas)
            if gold_root := extensions.get(gold, "root"):
                roots = [_plain(extensions.get(token, "root")) for token in predicted]
                right_roots.append(_plain(gold_root) in roots)
    scores = {}
    if right_lemmas:
        scores["lemma_acc"] = fmean(right_lemmas)
    if right_roots:
        scores["root_acc"] = fmean(right_roots)
    return scores


@registry.scorers("alsel.LemmaScorer.v1")
def make_lemma_scorer() -> Scorer:
    return score_lemmas
