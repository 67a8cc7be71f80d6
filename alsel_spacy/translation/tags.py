"""Keep a segment's placeholders and tags apart from its words, and know where they go back."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from ..bitext.plain_text import ICU_CHOICE, PlainText, without_codes
from .units import CODE, Form, Unit

_SHORTCUT_MARK = re.compile(r"(?<!\w)_")
_CLOSING = re.compile(r"(<|&lt;|\[)/|\{\d+\]|<[\w^]+\}")


class Tag(NamedTuple):
    """`position` is how many units come before it. A break has the spaces that were around it."""

    text: str
    role: Literal["opening", "closing", "break"]
    position: int


def plain_of(segment: str) -> PlainText:
    """What may be a name, such as user_name or %1, is taken for one, since a translation would keep it."""
    return without_codes(segment, _SHORTCUT_MARK.sub("", segment) + " ")


def with_placeholders(units: Sequence[Unit], segment: str, plain: PlainText) -> list[Unit]:
    """The units, where each stand-in has the text that it stands for."""
    forms = {}
    for (start, end), place, replacement, _ in plain.removals:
        if replacement.strip():
            text = segment[start:end]
            is_in_choice = bool(ICU_CHOICE.search(segment))
            joins_left = start > 0 and not segment[start - 1].isspace() and not segment[start - 1].isalpha()
            joins_right = end < len(segment) and not segment[end].isspace() and not segment[end].isalpha()
            if is_in_choice and text.startswith("}"):
                joins_left = True
            if is_in_choice and text.endswith("{"):
                joins_right = True
            forms[place + replacement.index(replacement.strip())] = Form(text, CODE, CODE, joins_left, joins_right)
    return [unit._replace(form=forms[unit.start], family=CODE) if unit.start in forms else unit for unit in units]


def tags_of(units: Sequence[Unit], segment: str, plain: PlainText, unbroken: Iterable[range]) -> list[Tag]:
    """A tag inside an `unbroken` stretch of units moves to its edge."""
    starts = [unit.start for unit in units]
    around = {position: stretch for stretch in unbroken for position in stretch[1:]}
    tags: list[Tag] = []
    for (start, end), place, replacement, is_code in plain.removals:
        if not is_code or replacement.strip():
            continue
        tag = Tag(segment[start:end], "opening", bisect_left(starts, place))
        if replacement:
            before = " " if segment[:start].endswith(" ") else ""
            after = " " if segment[end:].startswith(" ") else ""
            tag = tag._replace(text=before + tag.text + after, role="break")
        elif _CLOSING.match(tag.text):
            tag = tag._replace(role="closing")
        if stretch := around.get(tag.position):
            tag = tag._replace(position=stretch.start if tag.role == "opening" else stretch.stop)
        tags.append(tag._replace(position=max(tag.position, tags[-1].position)) if tags else tag)
    return tags


class Block(NamedTuple):
    """Words between two tags, which move as one."""

    opening: Tag
    closing: Tag
    units: range


def blocks_and_walls(tags: Sequence[Tag], units: Sequence[Unit]) -> tuple[list[Block], list[Tag]]:
    """The innermost pairs of tags, and all other tags, which no word moves across."""
    blocks = []
    paired = set()
    for n, (first, second) in enumerate(pairwise(tags)):
        if (first.role, second.role) == ("opening", "closing") and first.position < second.position:
            # An Arabic word's article may have to part from it: the <b>big</b> door.
            start = first.position + units[first.position].is_split_article
            blocks.append(Block(first, second, range(start, second.position)))
            paired.update([n, n + 1])
    return blocks, [tag for n, tag in enumerate(tags) if n not in paired]
