"""XML read as a stream, with no entity expanded and nothing outside the file loaded."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from ..errors import InputError
from .files import File
from .text import MAX_LINE_CHARS, chunks

Element = Any

# Any entity but XML's own five stays as text, so that &nbsp; is no error and a declared one is never expanded.
_OTHER_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)")
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_CONTROL = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#x0*(?:[0-8bcef]|1[0-9a-f]);|&#0*(?:[0-8]|1[124-9]|2[0-9]|3[01]);", re.IGNORECASE
)


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""


def children(element: Element, name: str) -> list[Element]:
    return [child for child in element if name_of(child) == name]


def elements(file: File, names: Collection[str]) -> Iterator[Element]:
    """Each element with one of `names`, whole. It is emptied when the next is asked for."""
    from lxml import etree

    parser = etree.XMLPullParser(["end"], resolve_entities=False, load_dtd=False, no_network=True)
    rest = ""
    try:
        for number, chunk in enumerate(chunks(file)):
            text, end, rest = (rest + (chunk if number else _DECLARATION.sub("", chunk))).rpartition(">")
            if len(rest) > MAX_LINE_CHARS:
                raise InputError(f"{file.name} has over {MAX_LINE_CHARS:,} characters between two tags")
            parser.feed(_CONTROL.sub(" ", _OTHER_AMPERSAND.sub("&amp;", text + end)).encode())
            for _, element in parser.read_events():
                if name_of(element) in names:
                    yield element
                    element.clear()
                    while element.getprevious() is not None:
                        del element.getparent()[0]
        parser.close()
    except etree.XMLSyntaxError as error:
        reason = "its elements nest over 256 deep" if "depth" in str(error) else error.msg
        raise InputError(f"{file.name} cannot be read as XML: {reason}") from error


def text_of(element: Element, codes: Collection[str]) -> str:
    """The text of a segment, less its `codes`: inline elements that hold formatting and not words."""

    def parts(node: Element) -> Iterator[str]:
        yield node.text or ""
        for child in node:
            if name_of(child) and name_of(child) not in codes:
                yield from parts(child)
            elif re.search(
                r"\b(br|lb|tab|nbsp)\b|\\n|</?(p|div|li|td|h\d)\b",
                f"{child.text} {list(child.attrib.values())}",
                re.IGNORECASE,
            ):
                yield " "
            yield child.tail or ""

    return " ".join("".join(parts(element)).split())
