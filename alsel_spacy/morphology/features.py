"""What the networks are told about a word: its letters, its diacritics and its possible analyses."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from spacy.lang.lex_attrs import word_shape

from ..ml.caching import cached_large
from ..text.buckwalter import to_buckwalter
from ..text.english import modernize
from ..text.spelling import has_arabic, normalize, vowelled
from .analyzer import MISSPELT, Frame, candidates
from .english_irregular import IRREGULAR
from .tables import FOLD

_PATTERN = str.maketrans(dict.fromkeys("jHxd*rz$SDTZEgq", "C"))
_CONSONANT = re.compile("[^aiuo~FNKAYwyp]")
_STRIPPED = re.compile("([wf]?(?:[bk]?Al|ll|[blk])?)(...*?)(h[Am]?|km?|nA|hmA|hn)?")


def _ends(word: str) -> str:
    """The word and its ends of up to four letters. A short word repeats itself here, and repeats count once."""
    w = f"<{word}>"
    return f"{w}\n{w[:2]}\n{w[-2:]}\n{w[:3]}\n{w[-3:]}\n{w[:4]}\n{w[-4:]}\n{w[:5]}\n{w[-5:]}"


@cache
def _tag_features(tag: str, prefix: tuple, category: str, stem: tuple, suffix: tuple, doubt: str) -> str:
    tag, own = tag + doubt, "+".join(stem)
    return (
        f"tag {tag}\nstem {tag} {own}\ncategory {category}{doubt}\n"
        f"prefix {'+'.join(prefix)} {own}{doubt}\nsuffix {own} {'+'.join(suffix)}{doubt}\n"
    )


def _frame_features(frame: Frame, doubt: str) -> str:
    return _tag_features(frame.tag, frame.prefix.tags, frame.category, frame.stem_tags, frame.suffix.tags, doubt)


def analysis_features(word: str) -> str:
    found = candidates(word)
    lines, tags = "", set()
    for frame, stem, lapse in found:
        if lapse == MISSPELT and any(other.lapse != MISSPELT for other in found):
            lines += _frame_features(frame, "?")
        else:
            doubt = "*" if frame.classical else "'" if lapse else ""
            lines += f"{_frame_features(frame, doubt)}lemma {stem.lemma}\n"
            tags.add(frame.tag + "*" if frame.classical else frame.tag)
    return f"{lines}tags {' '.join(sorted(tags))}"


def _diacritics(word: str) -> list[str]:
    marked = to_buckwalter(vowelled(word)).replace("`", "")
    shape = _CONSONANT.sub("C", marked).replace("o", "")
    if not re.search("[aiuo~FNK]", marked):
        return []
    ends = [f"{side}{n} {text}" for n in (2, 3, 4) for side, text in (("start", marked[:n]), ("end", marked[-n:]))]
    return [f"shape {shape}", f"shape< {shape[:5]}", f"shape> {shape[-4:]}", *ends]


@cached_large
def arabic_features(word: str) -> bytes:
    plain = normalize(word)
    if not has_arabic(plain):
        shape, kinds = word_shape(plain), "".join(sorted(set(map(unicodedata.category, plain))))
        return f"shape of {shape}\nother {plain}\nopens {shape[:1]}\nkinds {kinds}\nstart {plain[:4]}".encode()
    letters = to_buckwalter(plain)
    folded = letters.translate(FOLD)
    pattern = folded.translate(_PATTERN)
    lines = (
        f"word {letters}\nlength {len(letters)}\npattern {pattern}\nfirst {letters[:2]}\nlast {letters[-1:]}\n"
        f"{_ends(folded)}\n{analysis_features(word)}"
    )
    if parts := _STRIPPED.fullmatch(folded):
        lines += f"\ncore {parts[2]}\ncore pattern {pattern[parts.start(2) : parts.end(2)]}"
    return (lines if plain == word else "\n".join([lines, *_diacritics(word)])).encode()


def _spelling(word: str) -> str:
    marked = f"<{word.lower()}>"
    return f"word {word}\nshape {word_shape(word)}\n{_ends(word.lower())}\n{marked[:6]}\n{marked[-6:]}"


def plain_features(word: str) -> bytes:
    """For any language that is written with spaces."""
    return _spelling(word).encode()


def english_features(word: str) -> bytes:
    modern = modernize(word.replace("’", "'"))
    lower = modern.lower()
    lines = _spelling(modern).split("\n")
    # The ends of an irregular form mislead: drank is like bank.
    if irregular := [f"irregular {pos}" for pos, forms in IRREGULAR.items() if lower in forms]:
        lines[3:] = irregular
    stem = re.sub("(ing|ed|es|s|e)$", "", IRREGULAR["VERB"].get(lower, lower))
    return "\n".join([*lines, f"stem {stem}"]).encode()


def features_for(lang: str | None) -> Callable[[str], bytes]:
    return arabic_features if lang == "ar" else english_features if lang == "en" else plain_features
