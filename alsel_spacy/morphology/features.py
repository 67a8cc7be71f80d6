"""What the networks are told about a word: its letters, its diacritics and its possible analyses.

Each feature is a line of text. Trained networks depend on their exact spelling and order.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.lang.lex_attrs import word_shape
from spacy.util import minibatch

from ..ml.batch import Batch
from ..ml.caching import LIMIT_OF_LARGE, BatchMemo
from ..text.buckwalter import letter_table, to_buckwalter
from ..text.english import modernize
from ..text.spelling import has_arabic, normalize, vowelled
from .analysis_arrays import analysis_arrays
from .english_irregular import IRREGULAR
from .lexicon_features import frequency_features, tag_and_lemma_features
from .tables import FOLD

_RADICALS = "jHxd*rz$SDTZEgq"
_RADICALS_AS_C = letter_table(_RADICALS, "C" * len(_RADICALS))
_CONSONANT = re.compile("[^aiuo~FNKAYwyp]")
_DIACRITIC = re.compile("[aiuo~FNK]")
# The core is what is left without any letters that may be clitics.
_CORE = re.compile("[wf]?(?:[bk]?Al|ll|[blk])?(?P<core>...*?)(?:h[Am]?|km?|nA|hmA|hn)?")
_ENGLISH_ENDING = re.compile("(ing|ed|es|s|e)$")

# Few enough for their features to stay in the processor's cache.
_WORDS_AT_ONCE = 1000


def _ends(word: str) -> str:
    """The word and its ends of up to four letters. A short word repeats itself here, and repeats count once."""
    w = f"<{word}>"
    return f"{w}\n{w[:2]}\n{w[-2:]}\n{w[:3]}\n{w[-3:]}\n{w[:4]}\n{w[-4:]}\n{w[:5]}\n{w[-5:]}"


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


def _word_features(word: str, of_analyses: str, of_frequencies: str) -> bytes:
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
        of_analyses,
    ]
    if of_frequencies:
        lines.append(of_frequencies)
    if match := _CORE.fullmatch(folded):
        start, end = match.span("core")
        lines.append(f"core {folded[start:end]}")
        lines.append(f"core pattern {pattern[start:end]}")
    if plain != word:
        lines += _diacritic_features(word)
    return _encoded(lines)


def _new_features(words: list[str]) -> Iterator[bytes]:
    for batch in minibatch(words, _WORDS_AT_ONCE):
        found = analysis_arrays(batch)
        yield from map(_word_features, batch, tag_and_lemma_features(found), frequency_features(found))


_ARABIC_FEATURES = BatchMemo(_new_features, LIMIT_OF_LARGE)


def arabic_features(words: Sequence[str]) -> list[bytes]:
    return _ARABIC_FEATURES.many(words)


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


@dataclass(frozen=True)
class LanguageDescriber:
    """Its setting is the language."""

    def settings(self, batch: Batch) -> list[str]:
        return [batch.lang] * len(batch.user_data)

    def features(self, words: Sequence[str], setting: str) -> list[bytes]:
        if setting == "ar":
            return arabic_features(words)
        return list(map(english_features if setting == "en" else plain_features, words))
