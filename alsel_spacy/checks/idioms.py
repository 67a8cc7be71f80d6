"""The phrases in which a negator need not be translated as one."""

import re
from collections.abc import Sequence
from typing import NamedTuple


class _Idiom(NamedTuple):
    """In `phrase`, "_" is the negator among folded tokens. With a `meaning`, the other side must have that.

    It must not have the `literal` translation, which keeps the negator.
    """

    phrase: str
    meaning: str = ""
    literal: str = ""


_BARE = r"_ (?=[^\w\s]|$)"
_AT_LEAST = "at least|minimum|or more|or above|as (many|much)"
_AT_MOST = "at most|maximum|up to|only|within|just|mere|under|below|less|as (few|little)|by |limit"
_STILL = "still|remain|continu|yet|under|await|ongoing"
_IDIOMS = (
    _Idiom(r"_ (until|doubt|matter|wonder|but|least|to mention)\b"),
    _Idiom(r"_ (only|just)\b", literal="فقط|فحسب|قتصر"),
    _Idiom(r"_ (more|less|later|fewer) than\b"),
    _Idiom(rf"\b(or|if|why|whether) {_BARE}"),
    _Idiom(r"\bbut _ limited\b"),
    _Idiom(r"_ ([يتنا]?زال(ت|وا|نا|ون)?|زل(ت|نا))\b"),  # still
    _Idiom(r"_ [يتنا]زل\b", _STILL),
    _Idiom(r"_ (سيما|بد|شك|ريب|باس|غني|محاله|مثيل|سمح|قدر|[يت](لبث|تجزا|حصي))\b"),
    _Idiom(r"_ [يت]قل\b", _AT_LEAST),
    _Idiom(r"_ [يت](زيد|تجاوز|تعدي)\b", _AT_MOST),
    _Idiom(rf"\b(ام|او|لا) {_BARE}|_ غير\b(?! \w)|\bمن _ ه\b"),  # or not; no more
    _Idiom(r"\b([يت]حول|حال|حالت|الحيلوله) _ "),  # prevent
    _Idiom(r"_ (سن|عمر|مستوي|المستوي|خط|الصفر|\d+|ال\w+ه)\b", "under|below|less|younger"),  # دون as "under"
    # Only: an exception follows before any other negator.
    _Idiom(
        r"_ ((?!\b(لا|لم|لن|ليس)\b)[^;؛.:])*\b(الا(?! ان)|سوي)\b",
        "only|except|but|until|just|sole|mere|nothing|little|few|other than|save|scarcely|hardly",
    ),
)
# Arabic words that mean the English only after a negator.
_BOUND_WORDS = (
    _Idiom("[يت]زال|[يت]زالون|زال(ت|وا)?", _STILL),
    _Idiom("سيما"),
    _Idiom("[يت]قل", "at least|minimum"),
    _Idiom("[يت](زيد|تجاوز|تعدي)", "at most|maximum|up to"),
)
_BEFORE = 2
_AFTER = 30


def _is_meant(idiom: _Idiom, other_side: str) -> bool:
    if idiom.literal and re.search(idiom.literal, other_side):
        return False
    return not idiom.meaning or bool(re.search(rf"\b({idiom.meaning})", other_side, re.IGNORECASE))


def is_idiom(words: Sequence[str], n: int, other_side: str) -> bool:
    """Whether the negator among these folded words is a part of one."""
    context = " ".join([*words[max(n - _BEFORE, 0) : n], "_", *words[n + 1 : n + _AFTER]]) + " "
    return any(re.search(idiom.phrase, context) and _is_meant(idiom, other_side) for idiom in _IDIOMS)


def needs_a_negator(word: str, english: str) -> bool:
    """As يزال does if it translates "still"."""
    return any(re.fullmatch(idiom.phrase, word) and _is_meant(idiom, english) for idiom in _BOUND_WORDS)
