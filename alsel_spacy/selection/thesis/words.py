"""Analysed text as plain values, which is all that the thesis's algorithms see."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from spacy.tokens import Token

from ...bitext.corpus import ParallelCorpus
from ...bitext.privacy import NOTHING_RECURS, Segments
from ...morphology.clusters import AFFIXES, Clusters
from ...text.spelling import fold
from ...util import extensions
from ...util.errors import InputError
from ...util.progress import track

# Arabic adjectives and names are nouns in the thesis, so they match English nouns, names and
# adjectives alike.
WORD_CLASSES = {"NOUN": "NOUN", "PROPN": "NOUN", "ADJ": "NOUN", "VERB": "VERB"}

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


class AnalysedWord(NamedTuple):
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

    @classmethod
    def of(cls, token: Token) -> "AnalysedWord":
        return cls(
            i=token.i,
            start=token.idx,
            end=token.idx + len(token),
            text=token.norm_ if token.doc.lang_ == "ar" else token.text,
            form=fold(token.text),
            stem=extensions.get(token, "stem") or token.norm_,
            word_class=WORD_CLASSES.get(token.pos_, ""),
            head=token.head.i,
            dep=token.dep_,
        )


class ParallelSpan(NamedTuple):
    """Words that translate each other: sentence pair number `pair`, or a part of it."""

    pair: int
    source: Sequence[AnalysedWord]
    target: Sequence[AnalysedWord]


# Gives the string that a word is counted under.
KeyFunction = Callable[[AnalysedWord], str]


def is_word(token: Token) -> bool:
    return any(char.isalpha() for char in token.norm_)


def _words_of(tokens: Iterable[Token]) -> list[AnalysedWord]:
    return [AnalysedWord.of(token) for token in tokens if is_word(token)]


def outside_brackets(words: Sequence[AnalysedWord], text: str) -> list[AnalysedWord]:
    """Leave out a translator's additions, which stand in round or square brackets."""
    additions = [match.span() for match in _BRACKETED.finditer(text)]

    def is_added(word: AnalysedWord) -> bool:
        return any(start <= word.start < end for start, end in additions)

    return [word for word in words if not is_added(word)]


def _recurring_words(sentences: Sequence[list[AnalysedWord]], segments: Segments) -> list[list[AnalysedWord]]:
    uses = ((word.form, pair) for pair, words in enumerate(sentences) for word in words)
    forms = segments.recurring_texts(uses)
    if not forms:
        raise InputError(NOTHING_RECURS)
    kept = []
    for words in sentences:
        kept.append([word for word in words if word.form in forms])
    return kept


def _stems(sentences: Sequence[list[AnalysedWord]], lang: str) -> dict[str, str]:
    """Each form's stem, learned from these sentences alone, as in the thesis."""
    forms = dict.fromkeys(word.form for words in sentences for word in words)
    if lang not in AFFIXES:
        return {form: form for form in forms}
    clusters = Clusters.learn(forms, AFFIXES[lang])
    return {form: clusters.stem(form) for form in forms}


def analyse_pairs(corpus: ParallelCorpus) -> list[ParallelSpan]:
    """A span for each whole sentence pair."""
    sources = []
    targets = []
    for source_text, target_text in track(corpus.pairs, "Analysing the corpus"):
        sources.append(_words_of(corpus.source(source_text)))
        targets.append(_words_of(corpus.target(target_text)))
    if corpus.segments:
        sources = _recurring_words(sources, corpus.segments)
        targets = _recurring_words(targets, corpus.segments)

    stems = _stems(targets, corpus.target.lang)
    spans = []
    for pair, (source, target) in enumerate(zip(sources, targets, strict=True)):
        stemmed = [word._replace(stem=stems[word.form]) for word in target]
        spans.append(ParallelSpan(pair, source, stemmed))
    return spans
