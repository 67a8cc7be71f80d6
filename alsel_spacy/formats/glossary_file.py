"""A glossary: a table of source, target, and optionally a decision and a part of speech."""

import re
from pathlib import Path

from ..errors import InputError
from ..text.spelling import fold, has_arabic
from ..translation.glossary import Decision
from .columns import cell, find_columns
from .files import one_file
from .pairs import Options
from .tables import tables_of

VERSION = 1
_FORBIDS = dict.fromkeys(
    ["do not use", "don't use", *"forbid forbidden reject rejected deprecated avoid ممنوع مرفوض".split()], True
)
_FORBIDS |= dict.fromkeys(["", *"accept accepted approved correct preferred use مقبول معتمد".split()], False)
_YES = {"yes", "y", "x", "true", "1", "نعم"}
_POS = {"noun", "propn", "adj", "verb", "aux", "adv", "num", "x", "term"}


def _text(value: str) -> str:
    return re.sub(r"^'(?=\s*[=+@-])", "", value)  # the guard against formulas


def read_glossary(path: Path, languages: tuple[str, str]) -> list[Decision]:
    decisions = []
    for name, table in tables_of(one_file(path)):
        stated = re.match(r"# alsel glossary (\d+)", table[0][1][0])
        if stated and int(stated[1]) > VERSION:
            raise InputError(f"{name} has glossary format {stated[1]}: upgrade alsel_spacy")
        table = [
            (number, row)
            for number, row in table
            if not row[0].startswith("# ") and (len(row) > 1 or row[0][:1] != "#")
        ]
        if not table:
            continue
        try:
            source, target, first = find_columns(
                name, table, Options(languages), lambda c: fold(c) in {*_FORBIDS, *_POS}
            )
        except InputError as error:
            raise InputError(f"{name}: cannot tell the glossary's columns; head them source,target,decision") from error
        header = [fold(text) for text in table[first - 1][1]] if first else []
        others = [n for n in range(max(len(row) for _, row in table)) if n not in (source, target)]
        for number, row in table[first:]:
            words = [_text(cell(row, source)), _text(cell(row, target))]
            said = {n: fold(cell(row, n)) for n in others}
            if not all(words):
                raise InputError(f"{name}, row {number}: a glossary row needs both a source and a target")
            if unknown := [
                w for n, w in said.items() if cell(header, n) in ("decision", "status") and w not in _FORBIDS
            ]:
                raise InputError(f"{name}, row {number}: '{unknown[0]}' is not a decision; write accept or forbid")
            if "ar" in languages and has_arabic(words[1 - languages.index("ar")]) > has_arabic(
                words[languages.index("ar")]
            ):
                words.reverse()
            forbid = any(_FORBIDS.get(cell(header, n) if word in _YES else word) for n, word in said.items())
            pos = next((row[n].upper() for n in others if fold(cell(row, n)) in _POS), "")
            decisions.append(Decision(words[0], words[1], forbid, pos))
    return decisions
