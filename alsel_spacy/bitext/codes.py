"""One side of a segment as its file has it: text, and the codes that translation tools put in it."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

# Stands for a code of unknown meaning, until `plain` sees what is on each side. XML cannot hold it.
PLACEHOLDER = "\0"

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

# A code starts or ends a stretch of text, or stands alone. Old memories do not say which.
Role = Literal["start", "end", "alone", "unknown"]


class Code(NamedTuple):
    """`native` is what it stands for, such as <br/>, and `type` its kind, such as bold, where the file says.

    `id` is the file's name for it on both sides. A start and its end have the same `link`.
    """

    role: Role
    id: str = ""
    native: str = ""
    type: str = ""
    link: str = ""


class Implied(str):
    """Text that the other side may say in another way, as Arabic's form for one does a number's placeholder."""


Content = Sequence[str | Code]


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


def _as_text(part: str | Code) -> str:
    if isinstance(part, str):
        return part
    return stand_in(f"{part.native} {part.type}", part.role == "alone")


def words_in(content: Content) -> str:
    return plain("".join(map(_as_text, content)))


def _are_equal(first: Code, second: Code) -> bool:
    """By what they stand for if both say, since tools renumber the codes of a translation from a memory."""
    if (first.role == "start") != (second.role == "start"):
        return False
    if first.native and second.native:
        return (first.native, first.type) == (second.native, second.type)
    return (first.id or first.type) == (second.id or second.type)


class CodeNumbers:
    """Numbers the codes of one segment from 1, and equal codes alike."""

    def __init__(self) -> None:
        self.distinct: list[Code] = []

    def of(self, code: Code) -> int:
        for number, known in enumerate(self.distinct, 1):
            if _are_equal(known, code):
                return number
        self.distinct.append(code)
        return len(self.distinct)

    def tag(self, code: Code) -> str:
        if code.role == "end":
            return "</g>"
        if code.role == "start":
            return f'<g id="{self.of(code)}">'
        return f'<x id="{self.of(code)}"/>'


def with_tags(content: Content, numbers: CodeNumbers) -> str:
    """The text with its codes spelt as tags, and a space where nothing but a code parts two words."""
    spelt = ""
    last_character = ""
    gaps = ""
    for part in content:
        if isinstance(part, Code):
            spelt += numbers.tag(part)
            gaps += _as_text(part)
        elif part:
            if gaps and " " in plain(last_character + gaps + part[0]):
                spelt += " "
            spelt += part
            last_character = part[-1]
            gaps = ""
    return spelt.strip()
