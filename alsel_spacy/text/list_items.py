"""Where the items of numbered and bulleted lists begin and end."""

import re
from collections.abc import Iterator

from .spelling import INVISIBLE

_SPACE = rf"(?:[^\S\n]|[{INVISIBLE}])"
_NUMBER = r"\d{1,3}(?:\.\d{1,3}){0,4}"
_LETTER = r"(?:[^\W\d_]ـ?|[ivx]{2,4}|[IVX]{2,4})"
_MARKERS = (
    rf"{_NUMBER}\.(?![\d.])",
    rf"{_NUMBER} ?[-–ـ](?! ?\d)",
    rf"\(?(?:{_NUMBER}|{_LETTER})\)",
    rf"{_LETTER} ?[-–](?={_SPACE})",
    # Other letters before a stop are more often initials.
    rf"(?:[a-hA-Dأبجد]|[ivx]{{1,4}}|[IVX]{{2,4}})\.(?={_SPACE})",
    rf"[-–—*+ـ](?={_SPACE})",
    r"[•◦▪▫■□●○‣⁃·►➢✓✔]",
)
_MARKER = re.compile("|".join(_MARKERS))
_ITEM_LINE = re.compile(rf"^{_SPACE}*(?P<item>(?:{_MARKER.pattern}).*)", re.MULTILINE)
_UNINDENTED_LINE = re.compile(rf"\n[{INVISIBLE}]*([^\s{INVISIBLE}])")
_NUMBER_IN_LINE = re.compile(r"(?<= )(\d{1,2})\. ")
# A line shorter than this was ended by its writer, and not cut to fit a page.
_SHORT_LINE = 50


def is_marker(text: str) -> bool:
    """Whether a text is only an item's number, letter or bullet."""
    marker = _MARKER.match(f"{text} ")
    return marker is not None and marker.end() == len(text)


def _line_boundaries(text: str) -> Iterator[int]:
    for line in _ITEM_LINE.finditer(text):
        yield line.start("item")
        following = _UNINDENTED_LINE.match(text, line.end())
        if following and len(line["item"]) < _SHORT_LINE and not following[1].islower():
            yield following.start(1)


def _inline_boundaries(text: str) -> Iterator[int]:
    """A list within a line follows a colon and counts from 1 to at least 2."""
    starts: list[int] = []
    for number in _NUMBER_IN_LINE.finditer(text):
        value = int(number[1])
        if value == 1 and text.endswith(": ", 0, number.start()):
            starts = [number.start()]
        elif starts and value == len(starts) + 1 and text.find("\n", starts[-1], number.start()) < 0:
            yield starts[-1]
            yield number.start()
            starts.append(number.start())


def item_boundaries(text: str) -> set[int]:
    """The offset of each item, and of the text that follows a list."""
    return {*_line_boundaries(text), *_inline_boundaries(text)}
