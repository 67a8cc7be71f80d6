"""Gettext catalogues: PO, and compiled MO."""

import re
import struct
from collections.abc import Iterator
from typing import Any

from ..errors import InputError, summary
from ..text.languages import language_code
from .files import File
from .pairs import Options, Pair
from .text import read_lines

# The mark before a menu's shortcut letter, which Arabic catalogues also put in brackets after the label.
_SHORTCUT = r"\({0}\w\)|{0}(?=[^\W\d_])(?!\w+;)(?!(?<=[A-Z]&)[A-Z]\b)"


def _plain(text: str, marks: str) -> str:
    for pattern in map(_SHORTCUT.format, marks):
        text = re.sub(pattern, "", text) if len(re.findall(pattern, text)) == 1 else text
    return " ".join(text.split())


def _catalogue(file: File) -> Any:
    import polib

    try:
        if file.suffix != ".mo":
            return polib.pofile("\n".join(read_lines(file)) + "\n", encoding="utf-8")
        with file.open() as stream:
            return polib.mofile(stream.read())
    except InputError:
        raise
    except (OSError, ValueError, struct.error) as error:
        raise InputError(f"{file.name} is not a gettext catalogue: {summary(error)}") from error


def read_gettext(file: File, options: Options) -> Iterator[Pair]:
    """The messages are the target, unless the catalogue says that its translations are."""
    catalogue = _catalogue(file)
    lang = language_code(catalogue.metadata.get("Language", ""))
    if lang and lang not in options.languages:
        raise InputError(f"{file.name} is a catalogue for '{lang}': set --source-lang and --target-lang")
    forward = lang == options.languages[1]
    # A program's shortcut mark is one that some of its messages start with; elsewhere, user_name is a word.
    marks = "".join(mark for mark in "_~&" if any(re.match(f"{mark}[A-Z]", entry.msgid) for entry in catalogue))
    for number, entry in enumerate(catalogue, 1):
        place = (
            f"{file.name}, line {entry.linenum}" if getattr(entry, "linenum", None) else f"{file.name}, entry {number}"
        )
        forms, pairs = entry.msgstr_plural, [(entry.msgid, entry.msgstr)]
        if forms:  # Arabic's six are zero, one, two, a few, many and the rest
            one, several = (1, 3) if len(forms) == 6 else (0, 1)
            pairs = [(entry.msgid, forms.get(one, "")), (entry.msgid_plural, forms.get(several, ""))]
        for message, translation in () if entry.obsolete else pairs:
            texts = _plain(message, marks), "" if "fuzzy" in getattr(entry, "flags", ()) else _plain(translation, marks)
            yield Pair(*texts, place) if forward else Pair(texts[1], texts[0], place)
