"""A token's lemma with its vowels, which a Doc does not keep. They are found again from the token's annotation."""

import re
from typing import NamedTuple

from spacy.tokens import Token

from ...ml.caching import cached_large
from ...text.buckwalter import from_buckwalter
from ...text.spelling import has_arabic, normalize, vowelled
from ...util import extensions
from ..analyzer import Analysis, candidates, plain_lemma
from ..lemma_candidates import OPEN_CLASSES, fitting_analyses, lemmas_of, likeliest
from ..lemma_types import Query

# A written word has no more clitics than this on either side.
_MOST_CLITICS = 4
# With the first letter of its noun, which it may double.
_ARTICLE = re.compile("^ا\u064e?ل\u0652?(.[\u064e-\u0650]?)\u0651?")


class Reading(NamedTuple):
    """`lemma` has the vowels that are known. `analysis` is `None` for a word that the lexicons lack."""

    lemma: str
    analysis: Analysis | None = None


def _touches_next(token: Token) -> bool:
    is_last = token.i + 1 == len(token.doc)
    return not is_last and not token.whitespace_ and has_arabic(token.text) and has_arabic(token.nbor().text)


def written_word(token: Token) -> list[Token]:
    """The token with its clitics, or with the stem whose clitic it is."""
    doc = token.doc
    first = token.i
    while first > max(0, token.i - _MOST_CLITICS) and _touches_next(doc[first - 1]):
        first -= 1
    last = token.i
    while last < token.i + _MOST_CLITICS and _touches_next(doc[last]):
        last += 1
    return list(doc[first : last + 1])


def _best_analysis(query: Query, lemma: str) -> Analysis | None:
    """The analyses that cut the word as the tokeniser did come first."""
    is_verb = OPEN_CLASSES[query.pos] == "v"
    same_kind = [analysis for analysis in candidates(query.word) if ("VV" in analysis.tag) == is_verb]
    with_lemma = [analysis for analysis in same_kind if lemma in lemmas_of(analysis, query.pos)]
    fitting = fitting_analyses(query)
    return likeliest(query, [analysis for analysis in with_lemma if analysis in fitting] or with_lemma)


def _vowelled_lemma(analysis: Analysis, lemma: str) -> str:
    if lemma == plain_lemma(analysis.stem.lemma):
        return analysis.lemma
    # A feminine noun that the lexicon files under the masculine, or a number such as ثلاثون.
    ending = "ap" if lemma.endswith("ة") else "uwn"
    return from_buckwalter(analysis.stem.vowelled + ending)


@cached_large
def _reading(query: Query, diacritized: str, lemma: str) -> Reading:
    alone = query._replace(word=query.norm, before=0, after=0)
    for attempt in (query._replace(word=diacritized), query, alone):
        if analysis := _best_analysis(attempt, lemma):
            return Reading(_vowelled_lemma(analysis, lemma), analysis)
    # The word is a dialect's, or is misspelt, but the lexicon may still have its lemma.
    analysis = _best_analysis(Query(lemma, lemma, query.pos, ""), lemma)
    return Reading(_vowelled_lemma(analysis, lemma) if analysis else lemma)


def _has_marks(word: str) -> bool:
    return vowelled(word) != normalize(word)


def _lemma_as_written(token: Token) -> str:
    """A word that the lexicons lack may still show its vowels, if it is not inflected."""
    word = vowelled(extensions.get(token, "vowelled") or token.text)
    for stem in (word, _ARTICLE.sub(r"\1", word)):
        if normalize(stem) == token.lemma_:
            return stem
    return token.lemma_


def reading_of(token: Token) -> Reading:
    """Among the analyses that have the token's lemma, the likeliest that its diacritics, typed or added, allow."""
    if token.pos_ not in OPEN_CLASSES:
        return Reading(token.lemma_)
    pieces = written_word(token)
    features = str(token.morph)
    query = Query(
        word="".join(piece.text for piece in pieces),
        norm=token.norm_,
        pos=token.pos_,
        features=features,
        before=token.i - pieces[0].i,
        after=pieces[-1].i - token.i,
        mood=features,
    )
    diacritized = "".join(extensions.get(piece, "vowelled") for piece in pieces)
    reading = _reading(query, diacritized, normalize(token.lemma_))
    if _has_marks(token.lemma_):
        return reading._replace(lemma=token.lemma_)
    if reading.analysis or _has_marks(reading.lemma):
        return reading
    return Reading(_lemma_as_written(token))
