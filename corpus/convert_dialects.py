"""Write a file of texts for each variety: QCRI's tweets, and standard sentences from Tatoeba and NTREX."""

import random
from collections.abc import Container
from pathlib import Path

import alsel_spacy
from alsel_spacy.formats.tagged_words import TaggedWord, write_tagged_words
from alsel_spacy.formats.text import read_lines

from . import qcri
from .fetch import BUILT, downloaded

FOLDER = BUILT / "dialect"


def standard_texts() -> list[str]:
    return [pair.source for pair in alsel_spacy.read_pairs(downloaded("tatoeba"))] + read_lines(downloaded("ntrex-ar"))


def write_tagged(folder: Path, folds: Container[int]) -> None:
    for dialect in qcri.DIALECTS:
        sentences = ([*map(TaggedWord, t.words, t.words, t.tags)] for t in qcri.tweets(dialect) if t.fold in folds)
        write_tagged_words(folder / f"{dialect}.tsv", sentences)


def main() -> None:
    texts = {dialect: [tweet.text for tweet in qcri.tweets(dialect)] for dialect in qcri.DIALECTS}
    texts["MSA"] = random.Random(0).sample(standard_texts(), 3000)
    FOLDER.mkdir(parents=True, exist_ok=True)
    write_tagged(FOLDER, qcri.FOLDS)
    for variety, lines in texts.items():
        (FOLDER / f"{variety}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")


if __name__ == "__main__":
    main()
