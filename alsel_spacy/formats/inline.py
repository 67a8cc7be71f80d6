"""The text and the inline codes of a TMX, XLIFF or TBX element."""

from collections.abc import Iterator, Mapping

from ..bitext.codes import Code, Content, Role, words_in
from .xml import Element, attribute, name_of

# The codes that a file spells out elsewhere, by id: what each starts with, and what it ends with.
Definitions = Mapping[str, tuple[str, str]]

_ROLES: dict[str, Role] = {
    "ph": "alone",
    "x": "alone",
    "cp": "alone",
    "bpt": "start",
    "bx": "start",
    "sc": "start",
    "it": "start",
    "ept": "end",
    "ex": "end",
    "ec": "end",
    "ut": "unknown",
}
_ENCLOSING_CODES = {"g", "pc", "hi"}


def _is_deleted(element: Element) -> bool:
    """Whether it is a tracked deletion, in Trados's way or memoQ's."""
    trados = element.get("mtype") in ("x-sdl-deleted", "x-sdl-feedback-deleted")
    return trados or attribute(element, "tctype") == "del"


def _first(element: Element, *names: str) -> str:
    """The first of these attributes that it has."""
    for name in names:
        if value := element.get(name):
            return value
    return ""


def _code(element: Element, role: Role, text: str, definitions: Definitions) -> Code:
    reference = _first(element, "dataRefEnd" if role == "end" else "dataRefStart", "dataRef", "id")
    start, end = definitions.get(reference, ("", ""))
    definition = end if role == "end" else start
    return Code(
        role,
        id=_first(element, "x", "id", "i"),
        native=text or definition or _first(element, "equiv-text", "equiv", "disp"),
        type=_first(element, "subType", "ctype", "type"),
        link=_first(element, "i", "rid", "startRef", "id"),
    )


def _parts(element: Element, definitions: Definitions) -> Iterator[str | Code]:
    yield element.text or ""
    for child in element:
        name = name_of(child)
        if name in _ROLES:
            role = "end" if child.get("pos") in ("end", "close") else _ROLES[name]
            yield _code(child, role, "".join(child.itertext()), definitions)
        elif name in _ENCLOSING_CODES:
            yield _code(child, "start", "", definitions)
            yield from _parts(child, definitions)
            yield _code(child, "end", "", definitions)
        elif name and not _is_deleted(child):
            yield from _parts(child, definitions)
        yield child.tail or ""


def content_of(elements: list[Element], definitions: Definitions | None = None) -> Content:
    """A side is one element, or none. Any more are joined with spaces."""
    content: list[str | Code] = []
    for element in elements:
        if content:
            content.append(" ")
        content += _parts(element, definitions or {})
    return content


def text_of(element: Element) -> str:
    """Its words, with no codes."""
    return words_in(content_of([element]))
