"""An Arabic adjective of relation serves as an adverb in the accusative: حاليا is "currently", and not "current"."""

import re

import numpy
from numpy import ndarray

from ..bitext.encoding import EncodedText, TokenType
from .model import Candidates

# After these verbs an accusative is a predicate: كان الاجتماع ضروريا.
_LINKING_VERBS = frozenset("كان أصبح صار ليس ظل بات بدا زال بقي أمسى أضحى عد اعتبر جعل وجد رأى".split())
_REACH = 12
# How a masculine noun may end in the indefinite accusative.
_ACCUSATIVE_ENDINGS = ("ا", "ى", "ء", "أ")
# The English words that surely have an adverb, and how it is spelt.
_ADVERBS = (
    ("(?<=...)(?<!publ)ic$", "ically"),
    ("(?<=...)ary$", "arily"),
    ("(?<=..)(al|ive|rent|nent|ous|blic)$", r"\1ly"),
    # مرتين يوميا is "twice a day", but "day" alone is not يوميا.
    ("^day$", "daily"),
    ("^(week|month|year)$", r"\1ly"),
)


def _may_be_adverb(token: TokenType) -> bool:
    return token.pos in ("ADJ", "ADV") and token.lemma.endswith("ي") and token.text == token.lemma + "ا"


def _is_attribute_or_predicate(before: list[TokenType]) -> bool:
    if any(token.lemma in _LINKING_VERBS and token.word_class == "VERB" for token in before):
        return True
    # In دعما ماليا وفنيا, both describe the noun.
    others = [token for token in before if token.pos != "CCONJ" and not _may_be_adverb(token)]
    last = others[-1] if others else None
    return last is not None and last.pos in ("NOUN", "ADJ") and last.text.endswith(_ACCUSATIVE_ENDINGS)


def is_adverb(source: EncodedText) -> ndarray:
    """For each token of an Arabic text."""
    found = source.column(_may_be_adverb, "bool")
    tokens = numpy.flatnonzero(found)
    for token, first in zip(tokens.tolist(), source.starts[source.sentence_of(tokens)].tolist(), strict=True):
        found[token] = not _is_attribute_or_predicate(source.types_of(max(first, token - _REACH), token))
    return found


def _adverb(text: str) -> str:
    for ending, replacement in _ADVERBS:
        if text.isalpha() and text.islower() and re.search(ending, text):
            return re.sub(ending, replacement, text)
    return text


def adverb_wordings(candidates: Candidates) -> dict[str, str]:
    return {text: _adverb(text) for text, _ in candidates}
