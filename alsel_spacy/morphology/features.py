"""What the networks are told about a word: its letters, its diacritics and its possible analyses."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from spacy.lang.lex_attrs import word_shape

from ..network.model import Features
from ..text.buckwalter import to_buckwalter
from ..text.english import modernize
from ..text.spelling import has_arabic, normalize, vowelled
from .analyzer import MISSPELT, candidates, composite_tag
from .english_irregular import IRREGULAR
from .tables import FOLD

_PATTERN = str.maketrans(dict.fromkeys("jHxd*rz$SDTZEgq", "C"))
_CONSONANT = re.compile("[^aiuo~FNKAYwyp]")
_STRIPPED = re.compile("([wf]?(?:[bk]?Al|ll|[blk])?)(...*?)(h[Am]?|km?|nA|hmA|hn)?")


def _letters(word: str, longest: int) -> list[str]:
    marked = f"<{word}>"
    return [marked, *(end for n in range(2, min(len(marked), longest + 2)) for end in (marked[:n], marked[-n:]))]


@cache
def _analysis_features(prefix: tuple, stem: tuple, category: str, suffix: tuple, doubt: str) -> tuple[str, list[str]]:
    tag = composite_tag(prefix, stem, suffix) + doubt
    own = "+".join(stem)
    return tag, [
        f"tag {tag}",
        f"stem {tag} {own}",
        f"category {category}{doubt}",
        f"prefix {'+'.join(prefix)} {own}{doubt}",
        f"suffix {own} {'+'.join(suffix)}{doubt}",
    ]


def _analyses(word: str) -> Iterator[str]:
    found = candidates(word)
    spelt_right = any(analysis.lapse != MISSPELT for analysis in found)
    tags = set()
    for prefix, stem, suffix, lapse in found:
        misspelt = lapse == MISSPELT and spelt_right
        doubt = "?" if misspelt else "*" if prefix.classical or suffix.classical else "'" if lapse else ""
        tag, features = _analysis_features(prefix.tags, stem.tags, stem.category, suffix.tags, doubt)
        yield from features
        if not misspelt:
            tags.add(tag.rstrip("'"))
            yield f"lemma {stem.lemma}"
    yield f"tags {' '.join(sorted(tags))}"


def _diacritics(word: str) -> list[str]:
    marked = to_buckwalter(vowelled(word)).replace("`", "")
    shape = _CONSONANT.sub("C", marked).replace("o", "")
    if not re.search("[aiuo~FNK]", marked):
        return []
    ends = [f"{side}{n} {text}" for n in (2, 3, 4) for side, text in (("start", marked[:n]), ("end", marked[-n:]))]
    return [f"shape {shape}", f"shape< {shape[:5]}", f"shape> {shape[-4:]}", *ends]


@lru_cache(maxsize=50_000)
def arabic_features(word: str) -> list[str]:
    plain = normalize(word)
    if not has_arabic(plain):
        return [f"other {word_shape(plain)}", f"other {plain}"]
    letters = to_buckwalter(plain)
    folded = letters.translate(FOLD)
    features = [f"word {letters}", f"length {len(letters)}", f"pattern {folded.translate(_PATTERN)}"]
    features += [f"first {letters[:2]}", f"last {letters[-1:]}", *_letters(folded, 4), *_analyses(word)]
    if parts := _STRIPPED.fullmatch(folded):
        features += [f"core {parts[2]}", f"core pattern {parts[2].translate(_PATTERN)}"]
    return list(dict.fromkeys(features if plain == word else features + _diacritics(word)))


def plain_features(word: str) -> list[str]:
    """For any language that is written with spaces."""
    return [f"word {word}", f"shape {word_shape(word)}", *_letters(word.lower(), 5)]


def english_features(word: str) -> list[str]:
    modern = modernize(word.replace("’", "'"))
    lower = modern.lower()
    irregular = [f"irregular {pos}" for pos, forms in IRREGULAR.items() if lower in forms]
    # The ends of an irregular form mislead: drank is like bank.
    features = [*plain_features(modern)[:3], *irregular] if irregular else plain_features(modern)
    return [*features, "stem " + re.sub("(ing|ed|es|s|e)$", "", IRREGULAR["VERB"].get(lower, lower))]


def features_for(lang: str | None) -> Features:
    return arabic_features if lang == "ar" else english_features if lang == "en" else plain_features
