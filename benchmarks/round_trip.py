"""The share of words that `desegment` gives back exactly, on text that its table has not seen."""

import argparse
from difflib import SequenceMatcher
from pathlib import Path

from spacy.tokens import Doc

import alsel_spacy
from alsel_spacy.formats.text import read_lines
from alsel_spacy.mt.schemes import SCHEMES, Scheme
from alsel_spacy.text.words import split_words

from .tables import markdown


def _words(line: str) -> list[str]:
    tokens, _ = split_words(line)
    return [token for token in tokens if any(character.isalnum() for character in token)]


def restored_share(docs: list[Doc], scheme: Scheme, reduce: bool, table: alsel_spacy.SegmentTable | None = None) -> str:
    desegment = alsel_spacy.Desegmenter(table, reduce=reduce)
    correct = 0
    total = 0
    for doc in docs:
        original = _words(doc.text)
        restored = _words(desegment(alsel_spacy.segment(doc, scheme, reduce=reduce)))
        matcher = SequenceMatcher(a=original, b=restored, autojunk=False)
        correct += sum(block.size for block in matcher.get_matching_blocks())
        total += len(original)
    return f"{correct / total:.2%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seen", type=Path, help="text for the table")
    parser.add_argument("unseen", type=Path)
    arguments = parser.parse_args()
    nlp = alsel_spacy.load()
    seen = list(nlp.pipe(read_lines(arguments.seen)))
    unseen = list(nlp.pipe(read_lines(arguments.unseen)))
    rows = []
    for scheme in SCHEMES:
        if scheme == "LEM":  # lemmas cannot be joined back into words
            continue
        table = alsel_spacy.SegmentTable(scheme, reduce=True)
        for doc in seen:
            table.add(table.words_of(doc))
        as_written = restored_share(unseen, scheme, reduce=False)
        reduced = restored_share(unseen, scheme, reduce=True)
        with_table = restored_share(unseen, scheme, reduce=True, table=table)
        rows.append([scheme, as_written, reduced, with_table])
    print(markdown(["scheme", "as written, no table", "reduced, no table", "reduced, with a table"], rows))


if __name__ == "__main__":
    main()
