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
STANDARD_SAMPLE_SIZE = 3000


def standard_texts() -> list[str]:
    tatoeba = [pair.source for pair in alsel_spacy.read_pairs(downloaded("tatoeba"))]
    return tatoeba + read_lines(downloaded("ntrex-ar"))


def _tagged_words(tweet: qcri.Tweet) -> list[TaggedWord]:
    return [TaggedWord(word, word, tag) for word, tag in zip(tweet.words, tweet.tags, strict=True)]


def write_tagged(folder: Path, folds: Container[int]) -> None:
    """Write the tagged tweets of these folds, one file for each dialect."""
    for dialect in qcri.DIALECTS:
        sentences = [_tagged_words(tweet) for tweet in qcri.tweets(dialect) if tweet.fold in folds]
        write_tagged_words(folder / f"{dialect}.tsv", sentences)


def main() -> None:
    texts = {}
    for dialect in qcri.DIALECTS:
        texts[dialect] = [tweet.text for tweet in qcri.tweets(dialect)]
    texts["MSA"] = random.Random(0).sample(standard_texts(), STANDARD_SAMPLE_SIZE)

    FOLDER.mkdir(parents=True, exist_ok=True)
    write_tagged(FOLDER, qcri.FOLDS)
    for variety, lines in texts.items():
        (FOLDER / f"{variety}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")


if __name__ == "__main__":
    main()
