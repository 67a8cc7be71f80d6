"""The `untranslated` check: a segment with words must have a translation, in the target's language."""

import re

from ..lexicon.linked_passages import LinkedPassages
from ..lexicon.passages import Passage
from ..lexicon.term_words import Word
from ..text.spelling import has_arabic
from .finding import Finding

_WORD = re.compile(r"[^\W\d_]{2,}")
_LATIN_STRETCH = re.compile(r'(?<![A-Za-z("«“])(?<![A-Za-z] )[A-Za-z][a-z]*(?: [a-z]+){3,}')
_ARABIC_STRETCH = re.compile(r'(?<![ء-ي("«“])(?<![ء-ي] )[ء-ي]+(?: [ء-ي]+){3,}')
_LONGEST_ACRONYM = 5


def _is_a_name(word: Word) -> bool:
    """Or an acronym or a code. An everyday word is none for being in capitals."""
    text = word.naming.text
    if text.isupper():
        return len(text) <= _LONGEST_ACRONYM and not word.naming.guesses
    return word.token.pos in ("PROPN", "X", "SYM") or not text[1:].islower()


def _has_words_to_translate(source: Passage) -> bool:
    """Names in Latin letters may stay as they are."""
    words = [word for word in source.words if _WORD.fullmatch(word.token.text)]
    return any(has_arabic(word.token.text) or not _is_a_name(word) for word in words)


def _is_in_the_wrong_language(pair: LinkedPassages, target_lang: str) -> bool:
    words = _WORD.findall(pair.target.plain.text)
    if words == _WORD.findall(pair.source.plain.text):
        return True
    if target_lang == "ar":
        return bool(words) and not any(map(has_arabic, words))
    return bool(words) and all(map(has_arabic, words))


def _left_over(pair: LinkedPassages, target_lang: str) -> re.Match[str] | None:
    """A stretch of the source in the midst of its translation, unless it is quoted there."""
    stretches = (_LATIN_STRETCH if target_lang == "ar" else _ARABIC_STRETCH).finditer(pair.target.plain.text)
    return next((stretch for stretch in stretches if stretch[0] in pair.source.plain.text), None)


def finding(pair: LinkedPassages, target_lang: str) -> Finding | None:
    source = pair.source.written
    target = pair.target.written
    is_empty = not any(map(str.isalnum, pair.target.plain.text)) and any(map(str.isalnum, pair.source.plain.text))
    if is_empty or (_is_in_the_wrong_language(pair, target_lang) and _has_words_to_translate(pair.source)):
        return Finding("untranslated", source, "", target, (0, len(source)), (0, len(target)))
    if left := _left_over(pair, target_lang):
        span = pair.target.plain.written_span(*left.span())
        start = pair.source.plain.text.index(left[0])
        return Finding(
            "untranslated", left[0], "", left[0], pair.source.plain.written_span(start, start + len(left[0])), span
        )
    return None
