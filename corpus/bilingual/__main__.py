"""Check the form of files of sentence pairs and of terms: `python -m corpus.bilingual FILE...`."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

_ARABIC = re.compile("[ء-ي]")
_LATIN = re.compile("[A-Za-z]")
_MIXED_WORD = re.compile("[ء-ي][A-Za-z]|[A-Za-z][ء-ي]")


def _row_faults(columns: list[str], is_term: bool) -> Iterator[str]:
    if len(columns) != (3 if is_term else 2):
        yield "has the wrong number of columns"
        return
    arabic, english, *pos = columns
    if not _ARABIC.search(arabic) or _MIXED_WORD.search(arabic):
        yield "does not start with Arabic words"
    if not _LATIN.search(english) or _ARABIC.search(english):
        yield "has no English in its second column"
    if is_term and pos[0] not in ("NOUN", "ADJ", "VERB"):
        yield "has an unknown part of speech"


def faults(path: Path) -> Iterator[str]:
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        for fault in _row_faults(line.split("\t"), is_term=path.resolve().parent.name == "terms"):
            yield f"{path}, line {number}: {fault}"


if __name__ == "__main__":
    sys.exit("\n".join(fault for name in sys.argv[1:] for fault in faults(Path(name))) or None)
