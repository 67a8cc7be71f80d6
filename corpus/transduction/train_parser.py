"""Train one parser on the rewritten treebanks of both dialects."""

import random

from spacy.cli.train import train
from spacy.tokens import Doc, DocBin

from alsel_spacy.dialect.lexicon import DIALECTS

from ..arabic import trees
from . import FOLDER, TRAINED, treebank_path
from .files import read_treebank

# The shipped parser's network. The segmenter gives no lemmas or features, so it reads a word's ends in their place.
SETTINGS = trees.SETTINGS | {
    "size.attrs": ["NORM", "POS", "TAG", "PREFIX", "SUFFIX"],
    "size.rows": [4000, 64, 64, 200, 2000],
}


def _docs(split: str) -> list[Doc]:
    return [doc for dialect in DIALECTS for doc in read_treebank(treebank_path(dialect, split))]


def main() -> None:
    docs = _docs("train")
    chance = random.Random(0)
    for doc in docs:
        trees.hide_words(doc, chance)
    DocBin(docs=docs).to_disk(FOLDER / "train.spacy")
    DocBin(docs=_docs("dev")).to_disk(FOLDER / "dev.spacy")
    paths = {"paths.train": str(FOLDER / "train.spacy"), "paths.dev": str(FOLDER / "dev.spacy")}
    train(trees.CONFIG, TRAINED, overrides=SETTINGS | paths)


if __name__ == "__main__":
    main()
