"""The share of words that `desegment` gives back exactly, on text that its table has not seen."""

import argparse
from difflib import SequenceMatcher
from pathlib import Path

import alsel_spacy
from alsel_spacy.formats.text import read_lines
from alsel_spacy.mt.schemes import SCHEMES
from alsel_spacy.text.words import split_words

from .tables import markdown


def _words(line: str) -> list[str]:
    return [word for word in split_words(line)[0] if any(map(str.isalnum, word))]


def share(originals: list[str], restored: list[str]) -> str:
    matchers = [SequenceMatcher(None, _words(a), _words(b), False) for a, b in zip(originals, restored, strict=True)]
    right = sum(block.size for matcher in matchers for block in matcher.get_matching_blocks())
    return f"{right / sum(len(_words(line)) for line in originals):.2%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seen", type=Path, help="text for the table")
    parser.add_argument("unseen", type=Path)
    arguments = parser.parse_args()
    nlp, lines, rows = alsel_spacy.load(), read_lines(arguments.unseen), []
    seen, unseen = list(nlp.pipe(read_lines(arguments.seen))), list(nlp.pipe(lines))
    for scheme in SCHEMES[:-1]:
        table = alsel_spacy.SegmentTable(scheme, reduce=True)
        for doc in seen:
            table.add(table.words_of(doc))
        row = []
        for reduce, known in ((False, None), (True, None), (True, table)):
            join = alsel_spacy.Desegmenter(known, reduce=reduce)
            row.append(share(lines, [join(alsel_spacy.segment(doc, scheme, reduce=reduce)) for doc in unseen]))
        rows.append([scheme, *row])
    print(markdown(["scheme", "as written, no table", "reduced, no table", "reduced, with a table"], rows))


if __name__ == "__main__":
    main()
