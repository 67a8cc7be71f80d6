"""Take markup out of a segment. Brackets are common in text too, so only what is plainly a tag goes."""

import re
from collections.abc import Iterator

from lxml.html import defs

from ..text.entities import unescape

_NAME = r"[A-Za-z0-9][\w:.-]*"
_VALUE = r"""(?:"[^"]*"|'[^']*'|[^\s"'<>]+)"""
_ANGLE_TAG = re.compile(
    rf"<(?P<closing>/)?(?P<name>{_NAME})"
    rf"(?P<attributes>(?:\s+[A-Za-z_][\w:.-]*(?:\s*=\s*{_VALUE})?)*)"
    r"\s*(?P<empty>/)?>"
)
_SQUARE_TAG = re.compile(
    r"\[(?P<closing>/)?(?P<name>[A-Za-z0-9][A-Za-z0-9:_]*)"
    r"(?P<attributes>(?:\s+[\w:-]+)?=[^\[\]]*)?"
    r"\s*(?P<empty>/)?\]"
)
# These go with all that they hold.
_NOT_TEXT = re.compile(
    r"<!--.*?-->|<\?\w[^<>]*\?>|<!DOCTYPE[^<>]*>|<!\[CDATA\[|<(script|style|bpt|ept|ph)\b[^<>]*(?<!/)>.*?</\1>",
    re.DOTALL | re.IGNORECASE,
)
_TOOL_CODES = re.compile(
    r"""
    \[\d+\} | \{\d+\]                   # memoQ
    | \{[\w^]{1,3}> | <[\w^]{1,3}\}     # Phrase
    | \{\\[a-z0-9][^{}]*\}              # subtitles' styles
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"[a-z]*\d+")  # OmegaT's <g1>, and <1> in other tools
_HTML = defs.tags | {"main", "nobr", "picture", "wbr"}
_BBCODE = frozenset("align color email font img list quote size url".split())
_BREAKS = (defs.block_tags - {"del", "ins"}) | set("article br figcaption footer header option section title".split())
_SIGNS = re.compile(r"[<\[{]")


def _is_angle_tag(tag: re.Match[str], closed: set[str]) -> bool:
    """Not the key <Enter>, nor the middle of a<b and c>d."""
    name = tag["name"]
    if name.lower() in closed or tag["empty"]:
        return True
    if tag["attributes"]:
        return "=" in tag["attributes"]
    is_html = name.lower() in _HTML and (name.islower() or name.isupper())
    return is_html or bool(_NUMBERED.fullmatch(name))


def _is_square_tag(tag: re.Match[str], closed: set[str]) -> bool:
    """Not a translator's [addition], a footnote's [1], or [n=5]."""
    name = tag["name"].lower()
    if name in closed or tag["empty"] or name == "br":
        return True
    return name in _BBCODE and bool(tag["attributes"])


def _gap(tag: re.Match[str]) -> str:
    """Bold may start inside a word, as after و. A break or a picture parts two words."""
    name = tag["name"].lower()
    if name == "wbr":
        return ""
    return " " if name in _BREAKS or name == "img" or tag["empty"] else ""


def _closed(pattern: re.Pattern[str], text: str) -> set[str]:
    return {tag["name"].lower() for tag in pattern.finditer(text) if tag["closing"]}


def tags_in(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each tag, with what it leaves in the text."""
    for found in _TOOL_CODES.finditer(text):
        yield found, ""
    for pattern, is_tag in ((_ANGLE_TAG, _is_angle_tag), (_SQUARE_TAG, _is_square_tag)):
        closed = _closed(pattern, text)
        for tag in pattern.finditer(text):
            if is_tag(tag, closed):
                yield tag, _gap(tag)


def _without_tags(text: str) -> str:
    if "<![CDATA[" in text:
        text = text.replace("]]>", "")
    text = _NOT_TEXT.sub("", text)
    text = _TOOL_CODES.sub("", text)
    angle = _closed(_ANGLE_TAG, text)
    text = _ANGLE_TAG.sub(lambda tag: _gap(tag) if _is_angle_tag(tag, angle) else tag[0], text)
    square = _closed(_SQUARE_TAG, text)
    return _SQUARE_TAG.sub(lambda tag: _gap(tag) if _is_square_tag(tag, square) else tag[0], text)


def plain_text(segment: str) -> str:
    """With no entities, no tags, escaped or not, and single spaces."""
    text = unescape(segment)
    if _SIGNS.search(text):
        text = _without_tags(text)
    return " ".join(text.split())
