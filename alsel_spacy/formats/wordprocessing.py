"""The paragraphs and tables of WordprocessingML, as they read with every tracked change accepted."""

import re
from typing import NamedTuple

from .xml import Element, attribute, children, descendants, name_of

# A no-break hyphen is a plain one, so that COVID-19 is the same word however it was typed.
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": " ", "cr": " ", "nobreakhyphen": "-"}
_REMOVED = {"del", "movefrom", "celldel"}
# Properties, among which `tab` is a tab stop, and the reading aid above a word.
_NOT_TEXT = {"ppr", "rpr", "sdtpr", "rt"}
_LINE_ENDS = re.compile("[\r\n\x85\u2028\u2029]+")
_OFF = ("0", "false", "off")
# Symbol fonts keep their pictures among the private-use characters, from here on.
_PRIVATE_USE = 0xE000
_MAX_COLUMNS = 63

Rows = list[list[str]]


class Story(NamedTuple):
    """Word's name for a run of text: the body, the footnotes or a header.

    `paragraphs` has those in `tables` too. A cell has a line for each of its own.
    """

    paragraphs: list[str]
    tables: list[Rows]


def _properties(element: Element, *path: str) -> dict[str, str]:
    """The value of each property at the end of a path of children."""
    holders = [element]
    for name in path:
        holders = [child for holder in holders for child in children(holder, name)]
    return {name_of(child): attribute(child, "val") for holder in holders for child in holder}


def _is_on(properties: dict[str, str], name: str) -> bool:
    return name in properties and properties[name] not in _OFF


def _is_left_out(element: Element, name: str) -> bool:
    if name == "r":
        return _is_on(_properties(element, "rpr"), "vanish")
    if name == "sdt":  # a content control that still says "Click here to enter text"
        return _is_on(_properties(element, "sdtpr"), "showingplchdr")
    if name in ("tr", "tc"):
        return not _REMOVED.isdisjoint(_properties(element, f"{name}pr"))
    return name in _REMOVED or name in _NOT_TEXT


def _columns(properties: dict[str, str], name: str) -> int:
    value = properties.get(name, "")
    return min(int(value[:3]), _MAX_COLUMNS) if value.isdecimal() else 0


def _symbol(element: Element) -> str:
    digits = attribute(element, "char")
    code = int(digits, 16) if re.fullmatch("[0-9A-Fa-f]{4}", digits) else _PRIVATE_USE
    return chr(code) if code < _PRIVATE_USE and chr(code).isprintable() else " "


class _Reader:
    """Walks a story in order. Paragraphs nest through text boxes, and tables through cells."""

    def __init__(self) -> None:
        self.story = Story([], [])
        self.text = ""  # of the paragraph being read
        self.cell: list[str] = []  # the paragraphs of the innermost cell
        self.rows: Rows = []  # of the innermost table
        self.in_code: list[bool] = []  # for each open field, whether its result is yet to start

    def read(self, element: Element) -> None:
        name = name_of(element)
        if _is_left_out(element, name):
            return
        match name:
            case "t":
                self.add(element.text or "")
            case "sym":
                self.add(_symbol(element))
            case _ if name in _CHARACTERS:
                self.add(_CHARACTERS[name])
            case "fldchar":
                self.mark_field(attribute(element, "fldchartype"))
            case "alternatecontent":
                self.read_one_alternative(element)
            case "p":
                self.read_paragraph(element)
            case "txbxcontent" | "txbody":
                self.read_text_box(element)
            case "tbl":
                self.read_table(element)
            case "tr":
                self.rows.append([""] * _columns(_properties(element, "trpr"), "gridbefore"))
                self.read_children(element)
            case "tc" if self.rows:
                self.read_cell(element)
            case _:
                self.read_children(element)

    def read_children(self, element: Element) -> None:
        for child in element:
            self.read(child)

    def add(self, text: str) -> None:
        if not any(self.in_code):
            self.text += text

    def mark_field(self, mark: str) -> None:
        if mark == "begin":
            self.in_code.append(True)
        elif mark == "separate" and self.in_code:
            self.in_code[-1] = False
        elif mark == "end" and self.in_code:
            self.in_code.pop()

    def read_one_alternative(self, element: Element) -> None:
        """Word stores a text box twice, for new readers and for old."""
        for alternative in element:
            if descendants(alternative, "t"):
                self.read_children(alternative)
                return

    def end_paragraph(self, position: int) -> None:
        if text := _LINE_ENDS.sub(" ", self.text).strip():
            self.story.paragraphs.insert(position, text)
            self.cell.append(text)
        self.text = ""

    def read_paragraph(self, element: Element) -> None:
        position = len(self.story.paragraphs)  # before its text boxes
        self.read_children(element)
        # With its mark deleted, it runs on into the next.
        if _REMOVED.isdisjoint(_properties(element, "ppr", "rpr")):
            self.end_paragraph(position)

    def read_block(self, element: Element) -> None:
        self.read_children(element)
        self.end_paragraph(len(self.story.paragraphs))

    def read_text_box(self, element: Element) -> None:
        outer = self.text
        self.text = ""
        self.read_block(element)
        self.text = outer

    def read_table(self, element: Element) -> None:
        self.end_paragraph(len(self.story.paragraphs))
        outer = self.rows
        self.rows = []
        self.story.tables.append(self.rows)
        self.read_children(element)
        self.rows = outer

    def read_cell(self, element: Element) -> None:
        outer = self.cell
        self.cell = []
        self.read_block(element)
        covered = _columns(_properties(element, "tcpr"), "gridspan") - 1
        self.rows[-1] += ["\n".join(self.cell)] + [""] * covered
        self.cell = outer


def read_story(element: Element) -> Story:
    reader = _Reader()
    reader.read_block(element)
    return reader.story
