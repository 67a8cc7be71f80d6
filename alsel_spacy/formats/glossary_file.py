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
_FORBIDS = dict.fromkeys("forbid forbidden reject rejected deprecated no ممنوع مرفوض".split(), True)
_FORBIDS |= dict.fromkeys(["", *"accept accepted approved correct preferred use yes مقبول معتمد".split()], False)
_POS = {"noun", "propn", "adj", "verb", "aux", "adv", "num", "x", "term"}


def _text(value: str) -> str:
    return re.sub(r"^'(?=\s*[=+@-])", "", value)  # the guard against formulas


def read_glossary(path: Path, languages: tuple[str, str]) -> list[Decision]:
    decisions = []
    for name, table in tables_of(one_file(path)):
        stated = re.match(r"# alsel glossary (\d+)", table[0][1][0])
        if stated and int(stated[1]) > VERSION:
            raise InputError(f"{name} has glossary format {stated[1]}: upgrade alsel_spacy")
        table = [(number, row) for number, row in table if not row[0].startswith("# ")]
        if not table:
            continue
        source, target, first = find_columns(
            name, table, Options(languages), lambda text: fold(text) in {*_FORBIDS, *_POS}
        )
        header = [fold(text) for text in table[first - 1][1]] if first else []
        others = [n for n in range(max(len(row) for _, row in table)) if n not in (source, target)]
        verdicts = [n for n in others if cell(header, n) in ("decision", "status")] if header else others
        for number, row in table[first:]:
            words = [_text(cell(row, source)), _text(cell(row, target))]
            said = [fold(cell(row, n)) for n in verdicts]
            if not all(words):
                raise InputError(f"{name}, row {number}: a glossary row needs both a source and a target")
            if header and (unknown := [word for word in said if word not in _FORBIDS]):
                raise InputError(f"{name}, row {number}: '{unknown[0]}' is not a decision; write accept or forbid")
            if "ar" in languages and has_arabic(words[1 - languages.index("ar")]) > has_arabic(
                words[languages.index("ar")]
            ):
                words.reverse()
            pos = next((row[n].upper() for n in others if fold(cell(row, n)) in _POS), "")
            decisions.append(Decision(words[0], words[1], any(_FORBIDS.get(word) for word in said), pos))
    return decisions
