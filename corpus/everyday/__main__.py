"""Check the form of files of everyday sentences: `python -m corpus.everyday FILE...`."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

PARTS_OF_SPEECH = "NOUN ADJ PROPN VERB AUX ADV PRON DET ADP CCONJ SCONJ PART INTJ NUM PUNCT X".split()
RELATIONS = """root nsubj nsubj:pass csubj obj iobj obl obl:tmod nmod amod nummod det appos flat fixed case mark cc conj
advmod advcl acl acl:relcl ccomp xcomp cop aux parataxis vocative discourse punct dep""".split()
_VERB = r"[PIC][123][mf]?[sdp](-pass)?"
_NOMINAL = r"[mf][sdp]|_"
_INFLECTIONS = {"VERB": _VERB, "AUX": f"{_VERB}|_", "NOUN": _NOMINAL, "ADJ": _NOMINAL}


def _token_faults(number: int, columns: list[str]) -> Iterator[str]:
    _, _, pos, _, inflection, _, relation, *entity = columns
    if columns[0] != str(number):
        yield "is numbered wrongly"
    if pos not in PARTS_OF_SPEECH:
        yield "has an unknown part of speech"
    if not re.fullmatch(_INFLECTIONS.get(pos, ".+"), inflection):
        yield "has an inflection that does not suit its part of speech"
    if relation not in RELATIONS:
        yield "has an unknown relation"
    if entity and not re.fullmatch("[BI]-(PER|LOC|ORG)", entity[0]):
        yield "has an unknown entity tag"


def _is_tree(heads: list[int]) -> bool:
    reached = {0}
    for _ in heads:
        reached |= {number for number, head in enumerate(heads, 1) if head in reached}
    return heads.count(0) == 1 and len(reached) == len(heads) + 1


def faults(path: Path) -> Iterator[str]:
    for n, block in enumerate(path.read_text("utf-8").strip().split("\n\n"), 1):
        tokens = [line.split(" ") for line in block.strip().split("\n")]
        if any(len(columns) not in (7, 8) or not columns[5].isdigit() for columns in tokens):
            yield f"{path}, sentence {n}: a line has the wrong columns"
            continue
        for number, columns in enumerate(tokens, 1):
            yield from (f"{path}, sentence {n}: {columns[1]} {fault}" for fault in _token_faults(number, columns))
        if not _is_tree([int(columns[5]) for columns in tokens]):
            yield f"{path}, sentence {n}: the heads make no tree"


if __name__ == "__main__":
    sys.exit("\n".join(fault for name in sys.argv[1:] for fault in faults(Path(name))) or None)
