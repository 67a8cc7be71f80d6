"""Clitics and the article where they stand before a number or a foreign word, as in وبـ20 and بالـ Wi-Fi."""

from collections.abc import Iterator
from itertools import product

from ..text.cuts import PREFIX, Cut, Known
from ..text.spelling import has_arabic
from .special_words import WORDS_LIKE_PREFIXES

_TATWEEL = "\u0640"
_MOST_TATWEELS = 3
_ARTICLE = "ال"
CONJUNCTION = Known(pos="CCONJ", tag="CONJ")
_PREPOSITION = Known(pos="ADP", tag="PREP")
_KNOWN = {
    **dict.fromkeys("وف", CONJUNCTION),
    **dict.fromkeys("بكل", _PREPOSITION),
    _ARTICLE: Known(pos="DET", tag="DET", morph="Definite=Def"),
}


def _cuts() -> Iterator[Cut]:
    for conjunction, preposition, article in product(("", "و", "ف"), ("", "ب", "ك", "ل"), ("", _ARTICLE)):
        lemmas = [lemma for lemma in (conjunction, preposition, article) if lemma]
        if not lemmas:
            continue
        known = tuple(enumerate(_KNOWN[lemma]._replace(norm=lemma, lemma=lemma) for lemma in lemmas))
        last = "ل" if article and preposition == "ل" else lemmas[-1]
        for count in range(_MOST_TATWEELS + 1):
            yield Cut((*lemmas[:-1], last + _TATWEEL * count), (PREFIX,) * len(lemmas), known)


def _by_spelling() -> dict[str, Cut]:
    """A bare letter is left to the network, since it may be a label, as in فيتامين ب 12."""
    cuts = {"".join(cut.pieces): cut for cut in _cuts()}
    return {word: cut for word, cut in cuts.items() if len(word) > 1 and word not in WORDS_LIKE_PREFIXES}


_CUTS = _by_spelling()
_SPELLINGS = frozenset(_CUTS)


def _whole(cut: Cut) -> Cut:
    """The word as one token, which its last piece describes."""
    _, last = cut.known[-1]
    tag = "+".join(known.tag for _, known in cut.known)
    return Cut(("".join(cut.pieces),), (PREFIX,), ((0, last._replace(norm="", tag=tag)),))


def with_loose_prefixes(words: list[str], cuts: list[Cut], *, split_clitics: bool) -> list[Cut]:
    """`cuts`, put right for each word that is only prefixes. A tatweel shows that, or else the word after it."""
    if _SPELLINGS.isdisjoint(words):
        return cuts
    mended = list(cuts)
    for n, (word, following) in enumerate(zip(words, [*words[1:], ""], strict=True)):
        is_before_foreign = following[:1].isalnum() and not has_arabic(following)
        if word in _CUTS and (word.endswith(_TATWEEL) or is_before_foreign):
            mended[n] = _CUTS[word] if split_clitics else _whole(_CUTS[word])
    return mended
