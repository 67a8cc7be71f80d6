"""The cues of a subtitle file, as plain words: SubRip, WebVTT and SubStation."""

import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from ..text.spelling import has_arabic
from ..util.errors import InputError, summary
from .files import File
from .text import read_lines

_VTT_TIME = r"(?:(\d+):)?(\d\d):(\d\d)[.,](\d{3})"
_VTT_TIMING = re.compile(rf"\s*{_VTT_TIME}\s*-->\s*{_VTT_TIME}")
# Only an empty line ends a cue, or a line of spaces that has a note or the next cue's name after it.
_VTT_CUE_END = re.compile(r"\n\n+|\n(?=.*-->)|\n[ \t]+\n(?=NOTE\b|.+\n.*-->)")
_CUE_NAME = re.compile(rf"(?:\A|\n[ \t]*\n)[ \t]*(\S.*)\n[ \t]*{_VTT_TIME}[ \t]*-->")
_VTT_PADDING = re.compile(r"(-->.*\n)[ \t]+\n")
_VTT_MARKUP = re.compile(r"<rt\b.*?</rt>|</?[A-Za-z\d][^<>]*>")
_VTT_WORD_TIME = re.compile(f"<{_VTT_TIME}>")
_DIRECTION_MARKS = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]|&(lrm|rlm);")
_SPEAKER_DASH = re.compile(r"^[-–—]\s*")
_LEADING_PUNCTUATION = re.compile(r"[.…!?؟،,؛:]+")
_ELLIPSIS = ("..", "…")


class Cue(NamedTuple):
    """Its times are in milliseconds. `id` is its number or name in the file, or else its position there."""

    start: int
    end: int
    text: str
    id: str = ""


def _milliseconds(hours: str | None, minutes: str, seconds: str, thousandths: str) -> int:
    return ((int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(thousandths)


def _webvtt_cues(text: str) -> Iterator[Cue]:
    # Captions that are timed word by word roll up: each cue first shows the line before again.
    rolling = bool(_VTT_WORD_TIME.search(text))
    previous = Cue(0, 0, "")
    for block in _VTT_CUE_END.split(_VTT_PADDING.sub(r"\1", text)):
        first_line, _, payload = block.partition("\n")
        timing = _VTT_TIMING.match(first_line)
        if not timing:
            continue
        start = _milliseconds(*timing.groups()[:4])
        end = _milliseconds(*timing.groups()[4:])
        shown = _VTT_MARKUP.sub("", payload).strip()
        top, _, below = shown.partition("\n")
        _, _, previous_line = previous.text.rpartition("\n")
        follows_at_once = start == previous.end
        starts_with_previous_line = top.strip() == previous_line.strip()
        repeats = rolling and follows_at_once and starts_with_previous_line
        yield Cue(start, end, below if repeats else shown)
        previous = Cue(start, end, shown)


def _other_cues(text: str, name: str) -> Iterator[Cue]:
    import pysubs2

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles, which are not read
            events = pysubs2.SSAFile.from_string(text)
    except (pysubs2.exceptions.Pysubs2Error, LookupError, ValueError) as error:
        raise InputError(f"{name} is not a subtitle file: {summary(error)}") from error
    for event in events:
        if not (event.is_comment or event.is_drawing):
            yield Cue(event.start, event.end, event.plaintext)


def _lines(cue: Cue) -> list[str]:
    return [line.strip() for line in _DIRECTION_MARKS.sub("", cue.text).splitlines()]


def _has_punctuation_first(cues: list[Cue]) -> bool:
    """Whether the Arabic was typed for players that lay lines out from the left, with each line's ends swapped."""
    lines = [line for cue in cues for line in _lines(cue)]
    arabic = [line for line in lines if has_arabic(line) and "..." not in line]
    first = sum(line.startswith((".", "!", "،")) for line in arabic)
    last = sum(line.endswith((".", "!", "،")) for line in arabic)
    return first > last


def _in_reading_order(line: str, punctuation_first: bool) -> str:
    """Only an ellipsis can start a line in earnest, or a dash end one."""
    if not has_arabic(line):
        return line
    if punctuation_first or line.endswith(" -"):
        line = line.removesuffix("-").rstrip()
    leading = _LEADING_PUNCTUATION.match(line)
    if not leading or (leading[0].startswith(_ELLIPSIS) and not punctuation_first):
        return line
    return line[leading.end() :].lstrip() + leading[0][::-1]


def _names_by_start(text: str) -> dict[int, str]:
    """What SubRip and WebVTT have on the line above a cue's times."""
    return {_milliseconds(*found.groups()[1:]): found[1].strip() for found in _CUE_NAME.finditer(text)}


def read_cues(file: File) -> list[Cue]:
    """In order of time, and once each, though SubStation may draw a line in several layers."""
    text = "\n".join(read_lines(file))
    is_webvtt = text.lstrip().startswith("WEBVTT")
    raw = list(_webvtt_cues(text) if is_webvtt else _other_cues(text, file.name))
    punctuation_first = _has_punctuation_first(raw)
    names = _names_by_start(text)
    ids: dict[Cue, str] = {}
    for position, cue in enumerate(raw, 1):
        lines = [_SPEAKER_DASH.sub("", line) for line in _lines(cue)]
        lines = [_in_reading_order(line, punctuation_first) for line in lines]
        if words := " ".join(lines).split():
            ids.setdefault(Cue(cue.start, cue.end, " ".join(words)), names.get(cue.start, str(position)))
    if not ids:
        raise InputError(f"{file.name} has no subtitles")
    return sorted(cue._replace(id=id) for cue, id in ids.items())
