"""The `untranslated` check: a segment with words must have a translation, in the target's language."""

import re

from ..lexicon.linked_passages import LinkedPassages
from ..lexicon.passages import Passage
from ..text.spelling import has_arabic
from .finding import Finding

_WORD = re.compile(r"[^\W\d_]{2,}")


def _has_words_to_translate(source: Passage) -> bool:
    """Names, acronyms and codes in Latin letters may stay as they are."""
    for token in source.tokens:
        is_name = token.pos in ("PROPN", "X", "SYM") or not token.text[1:].islower()
        if _WORD.fullmatch(token.text) and (has_arabic(token.text) or not is_name):
            return True
    return False


def _is_in_the_wrong_language(pair: LinkedPassages, target_lang: str) -> bool:
    words = _WORD.findall(pair.target.plain.text)
    if words == _WORD.findall(pair.source.plain.text):
        return True
    if target_lang == "ar":
        return bool(words) and not any(map(has_arabic, words))
    return bool(words) and all(map(has_arabic, words))


def finding(pair: LinkedPassages, target_lang: str) -> Finding | None:
    source = pair.source.written
    target = pair.target.written
    is_empty = not any(map(str.isalnum, pair.target.plain.text)) and any(map(str.isalnum, pair.source.plain.text))
    if is_empty or (_is_in_the_wrong_language(pair, target_lang) and _has_words_to_translate(pair.source)):
        return Finding("untranslated", source, "", target, (0, len(source)), (0, len(target)))
    return None
