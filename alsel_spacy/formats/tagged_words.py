"""Tagged words as TSV: word, word as written, tag. `_` is no tag, and a blank line ends a sentence."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..util.errors import InputError
from .text import read_lines


class TaggedWord(NamedTuple):
    plain: str
    written: str
    tag: str


def read_tagged_words(path: Path) -> list[list[TaggedWord]]:
    sentences: list[list[TaggedWord]] = [[]]
    for number, line in enumerate(read_lines(path), 1):
        cells = [cell.strip() for cell in line.strip().split("\t")]
        if len(cells) == 3 and all(cells):
            sentences[-1].append(TaggedWord(cells[0], cells[1], "" if cells[2] == "_" else cells[2]))
        elif not line.strip():
            sentences.append([])
        elif not line.startswith("#"):
            raise InputError(f"{path}, line {number}: expected word, word as written and tag, parted by tabs")
    return [sentence for sentence in sentences if sentence]


def write_tagged_words(path: Path, sentences: Iterable[Sequence[TaggedWord]]) -> None:
    blocks = []
    for sentence in sentences:
        lines = [f"{plain}\t{written}\t{tag or '_'}\n" for plain, written, tag in sentence]
        blocks.append("".join(lines))
    path.write_text("\n".join(blocks), encoding="utf-8", newline="\n")
