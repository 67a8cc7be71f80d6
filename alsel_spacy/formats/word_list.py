"""The user's own words as a table: `word`, and optionally `pos`, `lemma`, `root` and `plural`."""

import re
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from spacy.parts_of_speech import IDS as POS_IDS

from ..morphology.user_words import UserWord
from ..text.spelling import has_arabic, normalize
from ..text.words import split_words
from ..util.errors import InputError
from .files import one_file
from .tables import Table, tables_of
from .text import prefer_unicode

COLUMNS = UserWord._fields
# Other headers for the columns, as `_column_name` spells them.
_SYNONYMS = {
    "words": "word",
    "part of speech": "pos",
    "partofspeech": "pos",
    "pos tag": "pos",
    "upos": "pos",
    "word class": "pos",
    "dictionary form": "lemma",
    "base form": "lemma",
    "plural form": "plural",
    "broken plural": "plural",
    "الكلمة": "word",
    "قسم الكلام": "pos",
    "نوع الكلمة": "pos",
    "جذر": "root",
    "الجذر": "root",
    "جمع": "plural",
    "الجمع": "plural",
}
_SEPARATORS = re.compile(r"[\s_.,،/\-‐‑–—ـ]+")
_PARTS_OF_SPEECH = sorted(set(POS_IDS) - {"", "EOL", "SPACE", "CONJ"})


def _check_spelling(text: str, place: str) -> None:
    words, _ = split_words(text)
    if len(words) > 1:
        raise InputError(f"{place}: {text!r} is not one word: list each of its words, or make it a special case")
    if not has_arabic(text) or len(normalize(text)) < 2:
        raise InputError(f"{place}: {text!r} is not an Arabic word of two letters or more")


def parse_word(row: Mapping[str, Any], place: str) -> UserWord:
    """`place` names the row in a message."""
    cells = {}
    for name, value in row.items():
        if name not in COLUMNS:
            raise InputError(f"{place}: there is no column {name!r}: use {', '.join(COLUMNS)}")
        if value is not None and not isinstance(value, str):
            raise InputError(f"{place}: the {name} is {value!r}, which is not text")
        cells[name] = (value or "").strip()
    if not cells.get("word"):
        raise InputError(f"{place}: the word is missing")
    entry = UserWord(**cells)
    _check_spelling(entry.word, place)
    if entry.plural:
        _check_spelling(entry.plural, place)
    if entry.pos and entry.pos.upper() not in _PARTS_OF_SPEECH:
        raise InputError(f"{place}: {entry.pos!r} is not a part of speech: use one of {', '.join(_PARTS_OF_SPEECH)}")
    return entry._replace(pos=entry.pos.upper(), root=_SEPARATORS.sub("", entry.root))


def _column_name(header: str) -> str:
    name = _SEPARATORS.sub(" ", header.lower()).strip()
    return _SYNONYMS.get(name, name)


def _warn_if_only_words(name: str, header: list[str]) -> None:
    """Beside `word` alone, an unknown column is more likely to be misnamed than to hold notes."""
    recognised = set(header) & set(COLUMNS)
    ignored = [column for column in header if column and column not in COLUMNS]
    if ignored and recognised == {"word"}:
        warnings.warn(
            f"{name}: only the column 'word' is read, not {', '.join(map(repr, ignored))}. "
            f"The other columns that can be read are {', '.join(COLUMNS[1:])}",
            stacklevel=2,
        )


def _words_of(name: str, table: Table) -> Iterator[UserWord]:
    _, first_row = table[0]
    header = [_column_name(cell) for cell in first_row]
    is_bare_list = all(not any(cells[1:]) for _, cells in table) and has_arabic(first_row[0])
    if is_bare_list and header[0] != "word":
        header = ["word"]
        rows = table
    elif "word" in header:
        _warn_if_only_words(name, header)
        rows = table[1:]
    else:
        raise InputError(f"{name}: the first row must name the columns: word, and any of {', '.join(COLUMNS[1:])}")
    for number, cells in rows:
        place = f"{name}, row {number}"
        if any(cells[len(header) :]):
            raise InputError(f"{place}: it has more cells than the first row has columns")
        row = dict(zip(header, cells, strict=False))
        yield parse_word({column: row.get(column) for column in COLUMNS}, place)


def read_words(path: Path, encoding: str | None = None) -> list[UserWord]:
    """Other columns, such as notes, are ignored. A list of words alone needs no header."""
    file = prefer_unicode(one_file(path, encoding).rewindable())
    words = [word for name, table in tables_of(file) for word in _words_of(name, table)]
    if not words:
        raise InputError(f"{path} has no words")
    return words
