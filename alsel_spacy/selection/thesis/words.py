"""Analysed text as plain values, which is all that the thesis's algorithms see."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ...bitext.corpus import ParallelCorpus
from ...bitext.privacy import NOTHING_RECURS, Segments
from ...morphology.clusters import AFFIXES, Clusters
from ...text.spelling import fold
from ...util import extensions
from ...util.errors import InputError
from ...util.progress import track

# Arabic adjectives and names are nouns in the thesis, so they match English nouns, names and adjectives alike.
WORD_CLASSES = {"NOUN": "NOUN", "PROPN": "NOUN", "ADJ": "NOUN", "VERB": "VERB"}


class Word(NamedTuple):
    """`i` and `head` are token numbers. `form` is for matching and `text` for showing."""

    i: int
    start: int
    end: int
    text: str
    form: str
    stem: str
    word_class: str
    head: int
    dep: str


class Segment(NamedTuple):
    """Words that translate each other: sentence pair number `pair`, or a part of it."""

    pair: int
    source: Sequence[Word]
    target: Sequence[Word]


def words_of(doc: Doc) -> list[Word]:
    """The tokens that hold a letter."""
    return [
        Word(
            token.i,
            token.idx,
            token.idx + len(token),
            token.norm_ if doc.lang_ == "ar" else token.text,
            fold(token.text),
            extensions.get(token, "stem") or token.norm_,
            WORD_CLASSES.get(token.pos_, ""),
            token.head.i,
            token.dep_,
        )
        for token in doc
        if any(char.isalpha() for char in token.norm_)
    ]


def outside_brackets(words: Sequence[Word], text: str) -> list[Word]:
    """Leave out a translator's additions, which stand in round or square brackets."""
    asides = [match.span() for match in re.finditer(r"\([^()]*\)|\[[^\[\]]*\]", text)]
    return [word for word in words if not any(start <= word.start < end for start, end in asides)]


def _recurring_words(sentences: Sequence[list[Word]], segments: Segments) -> list[list[Word]]:
    forms = segments.recurring_texts((word.form, n) for n, words in enumerate(sentences) for word in words)
    if not forms:
        raise InputError(NOTHING_RECURS)
    return [[word for word in words if word.form in forms] for words in sentences]


def analyse_pairs(corpus: ParallelCorpus) -> list[Segment]:
    """Target stems come from this corpus alone, as the thesis's do."""
    pairs = [
        (words_of(corpus.source(a)), words_of(corpus.target(b))) for a, b in track(corpus.pairs, "Analysing the corpus")
    ]
    if corpus.segments:
        sources = _recurring_words([source for source, _ in pairs], corpus.segments)
        targets = _recurring_words([target for _, target in pairs], corpus.segments)
        pairs = list(zip(sources, targets, strict=True))
    forms = dict.fromkeys(word.form for _, words in pairs for word in words)
    clusters = Clusters.learn(forms, AFFIXES[corpus.target.lang]) if corpus.target.lang in AFFIXES else None
    stems = {form: clusters.stem(form) if clusters else form for form in forms}
    return [Segment(n, a, [word._replace(stem=stems[word.form]) for word in b]) for n, (a, b) in enumerate(pairs)]
