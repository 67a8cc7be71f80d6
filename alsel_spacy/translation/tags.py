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


Role = Literal["opening", "closing", "break"]


class Tag(NamedTuple):
    """`position` is how many units come before it. A break has the spaces that were around it."""

    text: str
    role: Role
    position: int


def plain_of(segment: str) -> PlainText:
    """A translation will have the segment's names and placeholders, such as user_name or %1, but not its _shortcuts."""
    foreseen_translation = _SHORTCUT_MARK.sub("", segment) + " "
    return without_codes(segment, foreseen_translation)


def role_of(code: str, replacement: str) -> Role:
    """`replacement` is what the code leaves in the plain text."""
    if replacement:
        return "break"
    return "closing" if _CLOSING.match(code) else "opening"


def _placeholder(segment: str, start: int, end: int) -> Form:
    """A written line break, and the braces of a message's choices, take no spaces that they did not have."""
    text = segment[start:end]
    is_break = text in ("\\n", "\\t")
    is_in_choice = bool(ICU_CHOICE.search(segment))
    joins_left = (is_break and not segment[:start].endswith(" ")) or (is_in_choice and text.startswith("}"))
    joins_right = (is_break and not segment[end:].startswith(" ")) or (is_in_choice and text.endswith("{"))
    return Form(text, CODE, CODE, joins_left, joins_right)


def with_placeholders(units: Sequence[Unit], segment: str, plain: PlainText) -> list[Unit]:
    """The units, where each stand-in has the text that it stands for."""
    forms = {}
    for span, place, replacement, _ in plain.removals:
        if stand_in := replacement.strip():
            forms[place + replacement.index(stand_in)] = _placeholder(segment, *span)
    return [unit._replace(form=forms[unit.start], family=CODE) if unit.start in forms else unit for unit in units]


def tags_of(units: Sequence[Unit], segment: str, plain: PlainText, unbroken: Iterable[range]) -> list[Tag]:
    """A tag inside an `unbroken` stretch of units moves to its edge."""
    starts = [unit.start for unit in units]
    around = {position: stretch for stretch in unbroken for position in stretch[1:]}
    tags: list[Tag] = []
    for (start, end), place, replacement, is_code in plain.removals:
        if not is_code or replacement.strip():
            continue
        tag = Tag(segment[start:end], role_of(segment[start:end], replacement), bisect_left(starts, place))
        if replacement:
            before = " " if segment[:start].endswith(" ") else ""
            after = " " if segment[end:].startswith(" ") else ""
            tag = tag._replace(text=before + tag.text + after)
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
