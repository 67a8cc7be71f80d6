"""The parts of a segment that are not words: placeholders, tags, addresses and the marks of shortcut keys."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..text.entities import escaped_offsets, unescape
from ..text.placeholders import NUMBERED_VARIABLE, VARIABLE
from ..text.spelling import INVISIBLE, LETTERS, MARKS, has_arabic
from .markup import tags_in

# Takes a placeholder's place, so that no term is found across it.
STAND_IN = "¤"

_SIGNS = re.compile(rf"[%$<\[{{~&_@\\(]|://|\.(?:com|org|net|edu|gov|int|info)|www\.|\d[{INVISIBLE}]")
_ADDRESS = re.compile(
    r"""
    (?:https?://|ftp://|www\.) (?: [!#-'*-;=?-~] | \([!#-'*-;=?-~]*\) )* (?: [A-Za-z0-9/=] | (?<=_)\([!#-'*-;=?-~]*\) )
    | (?<![A-Za-z0-9._+-]) [A-Za-z0-9][A-Za-z0-9._+-]* @ [A-Za-z0-9-]+ (?:\.[A-Za-z0-9-]+)+
    | (?<![A-Za-z0-9.-]) (?:[a-z0-9-]+\.)+ (?:com|org|net|edu|gov|int|info) (?:\.[a-z]{2})? \b
    """,
    re.VERBOSE,
)
_OTHER_CODE = re.compile(r"\$\([A-Za-z_]\w*\)|(?<![\w:\\])\\[nt]|(?<=[\w.:])\\n(?![a-z])", re.ASCII)
ICU_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_ICU_BRANCH = re.compile(r"(?:(?<=,)|\})\s*(?:offset:\d+\s*)?(?:=\d+|[A-Za-z_]+)\s*\{|\}\s*\}")
# MediaWiki's and a shell's, unless the other side shows that it is a price.
_DOLLAR_ARGUMENT = re.compile(r"\$[1-9](?![\d.,]\d|\d|\s?[mb]illion|[kmb])")
_DOLLARS = re.compile(r"دولار|dollar|USD|\d\s?\$", re.IGNORECASE)
_MARK = re.compile(
    rf"""
    \s? \( [~&_] \w \)                                      # the key in brackets after a label
    | (?<=\d) [{INVISIBLE}]+ (?=[\d.,٫٬])
    | ~ (?=[^\W\d_])
    | (?<![A-Z]) & (?=[^\W\d_])                             # not R&D
    | (?<=[A-Z]) & (?=[a-z])
    | (?<=[a-z]) \( e?s \) | (?<=[{LETTERS}{MARKS}]) \( ات \)   # an optional plural
    """,
    re.VERBOSE,
)
_UNDERSCORED = re.compile(rf"(?<![\w{MARKS}])(?:[^\W_]|[{MARKS}])*(?P<mark>_)[^\W\d_][^\W_]*(?!\w)")

Span = tuple[int, int]


class Code(NamedTuple):
    text: str
    span: Span


class Removal(NamedTuple):
    """Characters of the segment, and what stands for them from `place` on in the plain text."""

    span: Span
    place: int
    replacement: str
    is_code: bool


class PlainText(NamedTuple):
    """A segment's words. `offsets` has the segment's own offset for each of `text`, and for its end."""

    text: str
    offsets: list[int] | range
    codes: list[Code]
    removals: list[Removal]

    def written_span(self, start: int, end: int) -> Span:
        return self.offsets[start], self.offsets[end - 1] + 1


class _Cut(NamedTuple):
    start: int
    end: int
    replacement: str
    is_code: bool = True


def _is_numbered_placeholder(found: re.Match[str], other: str) -> bool:
    """Arabic also writes five per cent as %5."""
    follows_a_number = found.string[: found.start()][-1:].isdigit()
    return not follows_a_number and (not has_arabic(found.string) or found[0] in other)


def _cuts(text: str, other: str) -> Iterator[_Cut]:
    """Of two that start together, the first holds."""
    apart = f" {STAND_IN} "
    for tag, gap in tags_in(text):
        yield _Cut(*tag.span(), gap)
    if ICU_CHOICE.search(text):
        for found in _ICU_BRANCH.finditer(text):
            yield _Cut(*found.span(), apart, is_code=False)
    patterns = [ICU_CHOICE, _ADDRESS, _OTHER_CODE]
    if other and not _DOLLARS.search(other):
        patterns.append(_DOLLAR_ARGUMENT)
    for pattern in patterns:
        for found in pattern.finditer(text):
            yield _Cut(*found.span(), apart)
    for found in VARIABLE.finditer(text):
        yield _Cut(*found.span(), "%", is_code=False) if found[0] == "%%" else _Cut(*found.span(), apart)
    for found in NUMBERED_VARIABLE.finditer(text):
        if _is_numbered_placeholder(found, other):
            yield _Cut(*found.span(), apart)
    for found in _MARK.finditer(text):
        yield _Cut(*found.span(), "", is_code=False)
    for found in _UNDERSCORED.finditer(text):
        name = found[0].removeprefix("و")
        is_a_name = name.isascii() and name in other and text != other
        if not is_a_name:  # such as user_name, which the translation keeps
            yield _Cut(*found.span("mark"), "", is_code=False)


def without_codes(segment: str, other: str = "") -> PlainText:
    """`other` is the segment's other side, if it has one."""
    if not _SIGNS.search(segment):
        return PlainText(segment, range(len(segment) + 1), [], [])
    text = unescape(segment)
    written = escaped_offsets(segment)
    parts = []
    offsets: list[int] = []
    codes = []
    removals = []
    done = 0
    for start, end, replacement, is_code in sorted(_cuts(text, other), key=lambda cut: cut.start):
        if start < done:
            continue
        parts += [text[done:start], replacement]
        offsets += written[done:start]
        removals.append(Removal((written[start], written[end]), len(offsets), replacement, is_code))
        offsets += [written[start]] * len(replacement)
        if is_code:
            codes.append(Code(text[start:end], (written[start], written[end])))
        done = end
    parts.append(text[done:])
    offsets += written[done:]
    return PlainText("".join(parts), offsets, codes, removals)
