"""What the networks are told about a word: its letters, its diacritics and its possible analyses.

Each feature is a line of text. Trained networks depend on their exact spelling and order.
"""

import math
import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from spacy.lang.lex_attrs import word_shape

from ..ml.batch import Batch
from ..ml.caching import LIMIT_OF_LARGE, Memo, cached_large
from ..text.buckwalter import letter_table, to_buckwalter
from ..text.english import modernize
from ..text.spelling import has_arabic, normalize, vowelled
from .analyzer import MISSPELT, Analysis, Frame, analysed_ahead, candidates, frequency
from .english_irregular import IRREGULAR
from .tables import FOLD, Morpheme, shape_of

_RADICALS = "jHxd*rz$SDTZEgq"
_RADICALS_AS_C = letter_table(_RADICALS, "C" * len(_RADICALS))
_CONSONANT = re.compile("[^aiuo~FNKAYwyp]")
_DIACRITIC = re.compile("[aiuo~FNK]")
# The core is what is left without any letters that may be clitics.
_CORE = re.compile("[wf]?(?:[bk]?Al|ll|[blk])?(?P<core>...*?)(?:h[Am]?|km?|nA|hmA|hn)?")
_ENGLISH_ENDING = re.compile("(ing|ed|es|s|e)$")

# The bounds of the steps in which a class's share of a word's frequency is told.
_SHARES = (0.003, 0.03, 0.2, 0.6, 0.95)
# The lowest power of ten that is told apart, in millionths of all words.
_RAREST = -4

# Marks on the features of an analysis that is less sure.
_MISSPELT_MARK = "?"
_CLASSICAL_MARK = "*"
_NO_HAMZA_MARK = "'"

_lapse = attrgetter("lapse")


def _ends(word: str) -> str:
    """The word and its ends of up to four letters. A short word repeats itself here, and repeats count once."""
    w = f"<{word}>"
    return f"{w}\n{w[:2]}\n{w[-2:]}\n{w[:3]}\n{w[-3:]}\n{w[:4]}\n{w[-4:]}\n{w[:5]}\n{w[-5:]}"


def _frame_features(doubt: str, frame: Frame) -> str:
    prefix = "+".join(frame.prefix.tags)
    stem = "+".join(frame.stem_tags)
    suffix = "+".join(frame.suffix.tags)
    lines = [
        f"tag {frame.tag}{doubt}",
        f"stem {frame.tag}{doubt} {stem}",
        f"category {frame.category}{doubt}",
        f"prefix {prefix} {stem}{doubt}",
        f"suffix {stem} {suffix}{doubt}",
    ]
    return "\n".join(lines)


_FRAME_FEATURES = {
    doubt: Memo(partial(_frame_features, doubt)) for doubt in ("", _MISSPELT_MARK, _CLASSICAL_MARK, _NO_HAMZA_MARK)
}


def analysis_features(word: str) -> str:
    found = candidates(word)
    lines = []
    tags = set()
    has_better_spelling = min(map(_lapse, found), default=MISSPELT) < MISSPELT
    for frame, stem, lapse, _ in found:
        if lapse == MISSPELT and has_better_spelling:
            lines.append(_FRAME_FEATURES[_MISSPELT_MARK][frame])
            continue
        if frame.classical:
            doubt = _CLASSICAL_MARK
            tags.add(frame.tag + _CLASSICAL_MARK)
        else:
            doubt = _NO_HAMZA_MARK if lapse else ""
            tags.add(frame.tag)
        lines.append(_FRAME_FEATURES[doubt][frame])
        lines.append(f"lemma {stem.lemma}")
    lines.append(f"tags {' '.join(sorted(tags))}")
    return "\n".join(dict.fromkeys(lines))


def _class_of(frame: Frame) -> str:
    """The split and the kind of stem, such as CONJ+VV VERB_IMPERFECT."""
    voice = " passive" if "Pass" in frame.category else ""
    return f"{frame.tag} {frame.stem_tags[-1]}{voice}{_CLASSICAL_MARK * frame.classical}"


def _stem_features(stem: Morpheme) -> str:
    return f"best shape {shape_of(stem.vowelled)}\nbest lemma {stem.lemma}\nbest {stem.category} {stem.is_own_lemma}"


def _affix_feature(frame: Frame) -> str:
    return f"best {'+'.join(frame.prefix.tags)} {'+'.join(frame.suffix.tags)}"


_CLASSES = Memo(_class_of)
_STEM_FEATURES = Memo(_stem_features, LIMIT_OF_LARGE)
_AFFIX_FEATURES = Memo(_affix_feature)


@cached_large
def _share_features(name: str, rank: int, magnitude: int) -> str:
    return f"share {name} {rank}\nshare {name.partition(' ')[2]} {rank} {magnitude}"


def _frequency_features(found: list[Analysis]) -> list[str]:
    """How likely each class of analysis is, how common the word is, and what its likeliest analysis is."""
    if not found:
        return []
    frequencies = list(map(frequency, found))
    by_class: dict[str, float] = {}
    for frame, _, _, expected in found:
        name = _CLASSES[frame]
        by_class[name] = by_class.get(name, 0) + expected
    total = sum(frequencies)
    magnitude = max(round(math.log10(total)), _RAREST)
    lines = [f"magnitude {magnitude}"]
    for name, expected in by_class.items():
        lines.append(_share_features(name, bisect(_SHARES, expected / total), magnitude))
    frame, stem, _, _ = found[frequencies.index(max(frequencies))]
    lines.append(_AFFIX_FEATURES[frame])
    lines.append(_STEM_FEATURES[stem])
    return lines


def _diacritic_features(word: str) -> list[str]:
    marked = to_buckwalter(vowelled(word)).replace("`", "")
    if not _DIACRITIC.search(marked):
        return []
    shape = _CONSONANT.sub("C", marked).replace("o", "")
    lines = [f"shape {shape}", f"shape< {shape[:5]}", f"shape> {shape[-4:]}"]
    for length in (2, 3, 4):
        lines.append(f"start{length} {marked[:length]}")
        lines.append(f"end{length} {marked[-length:]}")
    return lines


def _non_arabic_features(text: str) -> list[str]:
    shape = word_shape(text)
    categories = sorted(set(map(unicodedata.category, text)))
    return [
        f"shape of {shape}",
        f"other {text}",
        f"opens {shape[:1]}",
        f"kinds {''.join(categories)}",
        f"start {text[:4]}",
    ]


def _encoded(lines: list[str]) -> bytes:
    return "\n".join(lines).encode()


@cached_large
def arabic_features(word: str) -> bytes:
    plain = normalize(word)
    if not has_arabic(plain):
        return _encoded(_non_arabic_features(plain))
    letters = to_buckwalter(plain)
    folded = letters.translate(FOLD)
    pattern = folded.translate(_RADICALS_AS_C)
    lines = [
        f"word {letters}",
        f"length {len(letters)}",
        f"pattern {pattern}",
        f"first {letters[:2]}",
        f"last {letters[-1:]}",
        _ends(folded),
        analysis_features(word),
        *_frequency_features(candidates(word)),
    ]
    if match := _CORE.fullmatch(folded):
        start, end = match.span("core")
        lines.append(f"core {folded[start:end]}")
        lines.append(f"core pattern {pattern[start:end]}")
    if plain != word:
        lines += _diacritic_features(word)
    return _encoded(lines)


def _spelling_features(word: str) -> list[str]:
    """The word, its shape and its lower case come first, and then its ends."""
    lower = word.lower()
    marked = f"<{lower}>"
    ends = _ends(lower).split("\n")
    return [f"word {word}", f"shape {word_shape(word)}", *ends, marked[:6], marked[-6:]]


def plain_features(word: str) -> bytes:
    """For any language that is written with spaces."""
    return _encoded(_spelling_features(word))


def english_features(word: str) -> bytes:
    modern = modernize(word.replace("’", "'"))
    lower = modern.lower()
    lines = _spelling_features(modern)
    irregular = [f"irregular {pos}" for pos, forms in IRREGULAR.items() if lower in forms]
    if irregular:
        # The ends of an irregular form mislead: drank is like bank.
        lines = lines[:3] + irregular
    stem = _ENGLISH_ENDING.sub("", IRREGULAR["VERB"].get(lower, lower))
    lines.append(f"stem {stem}")
    return _encoded(lines)


def features_for(lang: str | None) -> Callable[[str], bytes]:
    if lang == "ar":
        return arabic_features
    if lang == "en":
        return english_features
    return plain_features


@dataclass(frozen=True)
class LanguageDescriber:
    """Its setting is the language."""

    def settings(self, batch: Batch) -> list[str]:
        return [batch.lang] * len(batch.user_data)

    def features(self, words: Sequence[str], setting: str) -> list[bytes]:
        return list(map(features_for(setting), analysed_ahead(words) if setting == "ar" else words))
