"""Gettext catalogues: PO, and compiled MO."""

import re
import struct
from collections.abc import Iterator
from typing import Any

from ..bitext.pairs import Options, Pair, Record, swapped, translated
from ..text.languages import language_code
from ..util.errors import InputError, summary
from .files import File
from .messages import shortcut_marks, with_number_implied, words_of
from .text import lines

# Translators answer these with their own names and addresses.
_CREDITS = {"translator-credits", "translator_credits", "Your names", "Your emails"}


def _for_polib(line: str) -> str:
    """polib wants a space after each keyword and comment mark, where gettext does not."""
    line = " ".join(line.strip().splitlines())
    if line.startswith("#,"):
        return f"#, {line[2:]}"
    if re.match(r"#~\s*(msg|\")", line):
        return f"#~ {_for_polib(line[2:])}"
    if line.startswith("#"):
        return ""
    return re.sub(r'^(msg[\w\[\]]+)"', r'\1 "', line)


def _catalogue(file: File) -> Any:
    import polib

    try:
        if file.suffix != ".mo":
            text = "".join(f"{_for_polib(line)}\n" for line in lines(file))
            return polib.pofile(text, encoding="utf-8")
        with file.open() as stream:
            return polib.mofile(stream.read())
    except InputError:
        raise
    except (OSError, ValueError, LookupError, struct.error) as error:
        raise InputError(f"{file.name} is not a gettext catalogue: {summary(error)}") from error


def _translations(entry: Any) -> list[tuple[str, str]]:
    """Each of the entry's messages, with its translation."""
    forms = entry.msgstr_plural
    if not forms:
        return [(entry.msgid, entry.msgstr)]
    # Arabic's six forms are for zero, one, two, a few, many and the rest.
    one, several = (1, 3) if len(forms) == 6 else (0, 1)
    return [(entry.msgid, forms.get(one, "")), (entry.msgid_plural, forms.get(several, ""))]


def _other_forms(entry: Any) -> Iterator[Record]:
    """Arabic's for zero and two may leave out the number, and those for many and the rest may not."""
    if len(entry.msgstr_plural) != 6:
        return
    id = entry.msgctxt or ""
    plural = entry.msgid_plural
    for number in (0, 2, 4, 5):
        form = entry.msgstr_plural.get(number, "")
        source = with_number_implied(plural, form, plural) if number <= 2 else [plural]
        yield Record(id, source, [form])


def _record(entry: Any, message: str, translation: str, is_singular: bool) -> Record:
    id = entry.msgctxt or ""
    if not is_singular:
        extras = ("other plural forms",) if len(entry.msgstr_plural) > 2 else ()
        return Record(id, [message], [translation], extras, tuple(_other_forms(entry)) if translation else ())
    source = with_number_implied(message, translation, entry.msgid_plural)
    target = with_number_implied(translation, message, entry.msgid_plural)
    return Record(id, source, target)


def read_gettext(file: File, options: Options) -> Iterator[Pair]:
    """The messages are the target, unless the catalogue says that its translations are."""
    catalogue = _catalogue(file)
    lang = language_code(catalogue.metadata.get("Language", ""))
    if lang and lang not in options.languages:
        raise InputError(f"{file.name} is a catalogue for '{lang}': set --source-lang and --target-lang")
    marks = shortcut_marks([entry.msgid for entry in catalogue])
    for number, entry in enumerate(catalogue, 1):
        if entry.obsolete or entry.msgid in _CREDITS:
            continue
        line = getattr(entry, "linenum", None)
        place = f"{file.name}, line {line}" if line else f"{file.name}, entry {number}"
        fuzzy = "fuzzy" in getattr(entry, "flags", ())
        for position, (message, translation) in enumerate(_translations(entry)):
            is_singular = bool(entry.msgstr_plural) and position == 0
            words = words_of(message, translation, marks), words_of(translation, message, marks)
            pair = translated(_record(entry, message, translation, is_singular), place, fuzzy, words)
            yield pair if lang == options.languages[1] else swapped(pair)
