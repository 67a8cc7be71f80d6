"""A segment's words, less the codes that translation tools put among them for formatting and placeholders."""

import re
from collections.abc import Iterator, Mapping

from .xml import Element, attribute, name_of

# Stands for a code of unknown meaning, until `plain` sees what is on each side. XML cannot hold it.
PLACEHOLDER = "\0"

_STANDALONE_CODES = {"ph", "x", "cp"}
_PAIRED_CODES = {"bpt", "ept", "it", "ut", "bx", "ex", "sc", "ec"}
_BREAK = re.compile(
    r"\b(br|lb|pb|tab|nbsp)\b|\\(n|r|t|par|line)\b|</?(p|div|li|td|th|tr|h\d)\b|val=\"\s+\"", re.IGNORECASE
)
# What may come in the middle of a word.
_FORMATTING = re.compile(
    r"</?(b|i|u|s|em|strong|span|font|a|sub|sup|cf|wbr)\b|\b(bold|italic|underlined?|shy)\b"
    r"|(soft|optional).?hyphen|bookmark|\u00ad",
    re.IGNORECASE,
)
_BETWEEN_WORDS = re.compile(r"(?<=[^\s\0(\[«“/-])\0+(?=[\w(«“])")


def plain(text: str) -> str:
    """A placeholder that touches a word on each side parts them, as most stand for a break, a tab or a value."""
    text = _BETWEEN_WORDS.sub(" ", text)
    return " ".join(text.replace(PLACEHOLDER, "").split())


def stand_in(native: str, standalone: bool) -> str:
    """What a code leaves in the text. `native` is whatever the file says of it, such as <br/>."""
    if _BREAK.search(native):
        return " "
    if standalone and not _FORMATTING.search(native):
        return PLACEHOLDER
    return ""


def _is_deleted(element: Element) -> bool:
    """Whether it is a tracked deletion, in Trados's way or memoQ's."""
    trados = element.get("mtype") in ("x-sdl-deleted", "x-sdl-feedback-deleted")
    return trados or attribute(element, "tctype") == "del"


def _parts(element: Element, definitions: Mapping[str, str]) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = name_of(child)
        if name in _STANDALONE_CODES or name in _PAIRED_CODES:
            definition = definitions.get(child.get("dataRef") or child.get("id"), "")
            native = " ".join([child.text or "", definition, *child.attrib.values()])
            yield stand_in(native, name in _STANDALONE_CODES)
        elif name and not _is_deleted(child):
            yield from _parts(child, definitions)
        yield child.tail or ""


def text_of(segment: Element, definitions: Mapping[str, str] | None = None) -> str:
    """The words of a TMX, XLIFF or TBX element. `definitions` has the codes that are spelt out elsewhere, by id."""
    return plain("".join(_parts(segment, definitions or {})))
