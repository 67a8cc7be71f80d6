"""The `typography` check: slips of typing in a translation, which its source does not have too."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..bitext.plain_text import STAND_IN
from ..lexicon.linked_passages import LinkedPassages
from ..text.spelling import LETTERS, MARKS, has_arabic
from .finding import Finding

_ARABIC = f"[{LETTERS}{MARKS}]"
_TO_ARABIC = str.maketrans(",;?", "،؛؟")
_TO_LATIN = str.maketrans("،؛؟", ",;?")
_BRACKETS = (("(", ")"), ("[", "]"), ("«", "»"))
# Words that are rightly said twice, and the names of Latin letters, as in بي بي سي.
_DOUBLES = frozenset(
    """had that very no so bye جدا لا لم شيئا رويدا واحدا واحدة قليلا خطوة قطرة كلمة حرفا يوما من بين الله
    إيه أيه بي سي دي إي إف جي إتش آي جيه كيه إل إم إن أو أوه كيو آر إس تي يو إكس واي زد""".split()
)


class _Slip(NamedTuple):
    start: int
    end: int
    correction: str


def _doubled_words(text: str) -> Iterator[_Slip]:
    for found in re.finditer(
        rf"(?<![\w{MARKS}-])((?:[^\W\d_]|[{MARKS}]){{2,}})\s+\1(?![\w{MARKS}-])", text, re.IGNORECASE
    ):
        if re.sub(f"[{MARKS}]", "", found[1].lower()) not in _DOUBLES:
            yield _Slip(*found.span(), found[1])


def _doubled_spaces(text: str) -> Iterator[_Slip]:
    """Two after a full stop are a typist's habit."""
    for found in re.finditer(rf"(?<!\S)(\S*[^\s.?!:؟{STAND_IN}]) {{2,}}([^\s{STAND_IN}]\S*)", text):
        yield _Slip(*found.span(), f"{found[1]} {found[2]}")


def _doubled_marks(text: str) -> Iterator[_Slip]:
    for found in re.finditer(r"([,،;؛])\1+", text):
        yield _Slip(*found.span(), found[1])


def _spaces_before_marks(text: str) -> Iterator[_Slip]:
    for found in re.finditer(rf"(?<![\w{MARKS}])([\w{MARKS}]+) +([,،;؛?؟!.])(?!\S)", text):
        yield _Slip(*found.span(), found[1] + found[2])


def _latin_marks(text: str) -> Iterator[_Slip]:
    for found in re.finditer(rf"(?<!{_ARABIC}){_ARABIC}+(?:[)\"»]? ?[,;?]|[ A-Za-z0-9-]+\?$)", text):
        yield _Slip(*found.span(), found[0].translate(_TO_ARABIC))


def _arabic_marks(text: str) -> Iterator[_Slip]:
    for found in re.finditer(r"(?<![A-Za-z0-9])[A-Za-z0-9]+[،؛؟]", text):
        yield _Slip(*found.span(), found[0].translate(_TO_LATIN))


def _lone_brackets(text: str) -> Iterator[_Slip]:
    if "(" not in text:
        text = re.sub(r"(?<!\S)(\d{1,2}|\w)\)", r"\1 ", text)  # the mark of a list's item
    for opening, closing in _BRACKETS:
        if text.count(opening) > text.count(closing):
            yield _Slip(text.rindex(opening), text.rindex(opening) + 1, opening + closing)
        elif text.count(opening) < text.count(closing):
            yield _Slip(text.index(closing), text.index(closing) + 1, opening + closing)


def findings(pair: LinkedPassages, target_lang: str) -> Iterator[Finding]:
    """The first slip of each kind."""
    target = pair.target.plain
    kinds = [_doubled_words, _doubled_spaces, _doubled_marks, _lone_brackets]
    if target_lang in ("ar", "en"):
        kinds.append(_spaces_before_marks)
    kinds = [kind for kind in kinds if not any(kind(pair.source.plain.text))]
    if target_lang == "ar":
        kinds.append(_latin_marks)
    elif not has_arabic(target.text):
        kinds.append(_arabic_marks)
    for kind in kinds:
        if slip := next(kind(target.text), None):
            found = target.text[slip.start : slip.end]
            span = target.written_span(slip.start, slip.end)
            yield Finding("typography", expected=slip.correction, found=found, target_span=span)
