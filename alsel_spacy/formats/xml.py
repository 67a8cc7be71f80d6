"""XML read as a stream, with no entity expanded and nothing outside the file loaded."""

import re
import sys
from collections.abc import Collection, Iterator
from typing import Any

from ..util.errors import InputError
from .files import File
from .text import MAX_LINE_CHARS, chunks

Element = Any

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_CDATA = re.compile(r"(<!\[CDATA\[.*?\]\]>)", re.DOTALL)
# Any entity but XML's own five stays as text, so that &nbsp; is no error and a declared one is never expanded.
_OTHER_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,12}|#x[0-9a-fA-F]{1,12});)")
_REFERENCES = re.compile(r"(?:&#(?:[0-9]+|x[0-9a-fA-F]+);)+")
# XLIFF may hold the whole original document, in base 64.
_EMBEDDED_FILE = re.compile(r"(<internal-file\b[^<>]*>)([^<]+)")


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()


def name_of(element: Element) -> str:
    return _local(element.tag) if isinstance(element.tag, str) else ""


def children(element: Element, name: str) -> list[Element]:
    return [child for child in element if name_of(child) == name]


def descendants(element: Element, *names: str) -> list[Element]:
    return [child for child in element.iterdescendants() if name_of(child) in names]


def attribute(element: Element, name: str) -> str:
    """An attribute in any namespace, by its name in lower case."""
    return next((value for key, value in element.attrib.items() if _local(key) == name), "")


def _legal_references(references: re.Match[str]) -> str:
    """Tools refer to control characters, and to an emoji by its two UTF-16 halves. XML allows neither."""
    numbers = re.findall(r"#(x?)(\w+)", references[0])
    codes = [int(digits, 16 if hexadecimal else 10) for hexadecimal, digits in numbers]
    halves = "".join(chr(code) if code <= sys.maxunicode else "\ufffd" for code in codes)
    text = halves.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return "".join(f"&#{ord(character)};" for character in NOT_XML.sub(" ", text))


def _mended(text: str) -> str:
    parts = _CDATA.split(NOT_XML.sub(" ", text))
    for n in range(0, len(parts), 2):  # those outside CDATA
        escaped = _OTHER_AMPERSAND.sub("&amp;", parts[n])
        parts[n] = _REFERENCES.sub(_legal_references, escaped)
    return "".join(parts)


def _without_content(embedded: re.Match[str]) -> str:
    return embedded[1] + "\n" * embedded[2].count("\n")  # so that later lines keep their numbers


def _pieces(file: File) -> Iterator[str]:
    """The file's text, cut only before a tag, so that no reference or CDATA section is cut."""
    rest = ""
    for number, chunk in enumerate(chunks(file)):
        text = rest + (chunk if number else _DECLARATION.sub("", chunk))
        text = _EMBEDDED_FILE.sub(_without_content, text)
        cut = max(text.rfind("<"), 0)
        section = text.rfind("<![CDATA[")
        if section > text.rfind("]]>", 0, cut):
            cut = section
        rest = text[cut:]
        if len(rest.rstrip("\n")) > MAX_LINE_CHARS:
            raise InputError(f"{file.name} has over {MAX_LINE_CHARS:,} characters between two tags")
        yield text[:cut]
    yield rest


def elements(file: File, names: Collection[str]) -> Iterator[Element]:
    """Each element with one of `names`, whole. It is emptied when the next is asked for."""
    from lxml import etree

    parser = etree.XMLPullParser(["end"], resolve_entities=False, load_dtd=False, no_network=True)
    try:
        for piece in _pieces(file):
            parser.feed(_mended(piece).encode())
            for _, element in parser.read_events():
                if name_of(element) in names:
                    yield element
                    element.clear()
                    parent = element.getparent()
                    while parent is not None and element.getprevious() is not None:
                        del parent[0]
        parser.close()
    except etree.XMLSyntaxError as error:
        reason = " ".join(error.msg.split())
        if "depth" in str(error):
            reason = "its elements nest over 256 deep"
        raise InputError(f"{file.name} cannot be read as XML: {reason}") from error
