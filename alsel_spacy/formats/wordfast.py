"""Wordfast translation memories: tab-separated text, with no quoting."""

import re
from collections.abc import Iterator

from ..bitext.pairs import Options, Pair, swapped, translated
from ..text.languages import language_code
from ..util.errors import InputError
from .files import File
from .inline import PLACEHOLDER, plain
from .text import lines

# Each line starts with a date and time, and the header's has % before it.
WORDFAST_LINE = re.compile(r"%?\d{8}~\d{6}\t")
_CODE = re.compile(r"&t[^\s;&]{1,4};")
_ESCAPE = re.compile(r"&'([0-9A-Fa-f]{2});")


def _text(field: str) -> str:
    text = _CODE.sub(PLACEHOLDER, field)
    text = _ESCAPE.sub(lambda escape: bytes.fromhex(escape[1]).decode("cp1252", "replace"), text)
    return plain(text)


def read_wordfast(file: File, options: Options) -> Iterator[Pair]:
    for number, line in enumerate(lines(file), 1):
        if line.startswith("%") or not line.strip():
            continue
        place = f"{file.name}, line {number}"
        fields = line.split("\t")
        if len(fields) < 7:
            raise InputError(f"{place}: a Wordfast unit has at least 7 fields, and this has {len(fields)}")
        _date, _user, _uses, source_lang, source, target_lang, target = fields[:7]
        languages = (language_code(source_lang), language_code(target_lang))
        pair = translated(_text(source), _text(target), place)
        if languages == options.languages:
            yield pair
        elif languages[::-1] == options.languages:
            yield swapped(pair)
