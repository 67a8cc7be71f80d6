"""Wordfast translation memories: tab-separated text, with no quoting."""

import re
from collections.abc import Iterator

from ..bitext.codes import Code, Content
from ..bitext.pairs import Options, Pair, Record, swapped, translated
from ..text.languages import language_code
from ..util.errors import InputError
from .files import File
from .text import lines

# Each line starts with a date and time, and the header's has % before it.
WORDFAST_LINE = re.compile(r"%?\d{8}~\d{6}\t")
_CODE = re.compile(r"&t([^\s;&]{1,4});")
_ESCAPE = re.compile(r"&'([0-9A-Fa-f]{2});")


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: bytes.fromhex(escape[1]).decode("cp1252", "replace"), text)


def _content(field: str) -> Content:
    pieces = _CODE.split(field)  # texts and the names of codes, in turn
    return [Code("alone", piece) if number % 2 else _unescaped(piece) for number, piece in enumerate(pieces)]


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
        pair = translated(Record("", _content(source), _content(target)), place)
        if languages == options.languages:
            yield pair
        elif languages[::-1] == options.languages:
            yield swapped(pair)
