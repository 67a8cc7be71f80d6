"""Rewrite a standard treebank into a dialect."""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy.tokens import Doc

from alsel_spacy.dialect.lexicon import DIALECTS

from ..arabic.rows import doc_of
from . import DATA
from .files import read_treebank, write_treebank
from .rules import read_rules
from .tree import Tree
from .verbs import imperfect_stems
from .words import Translator


def transduce(docs: Sequence[Doc], dialect: str, seed: int = 0) -> Iterator[Doc]:
    """Each Doc is one parsed sentence. Where a dialect has several ways to say a thing, `seed` decides."""
    chance = random.Random(seed)
    trees = list(map(Tree, docs))
    syntax_rules = read_rules(DATA / "syntax.yml", dialect)
    spelling_rules = read_rules(DATA / "spelling.yml", dialect)
    translator = Translator(dialect, imperfect_stems(node for tree in trees for node in tree.nodes), chance)
    for doc, tree in zip(docs, trees, strict=True):
        for rule in syntax_rules:
            rule.apply(tree, chance)
        for node in tree.nodes:
            node.text = translator.word_for(node)
        for rule in spelling_rules:
            rule.apply(tree, chance)
        rewritten = doc_of(tree.sentence(), doc.vocab)
        for token in rewritten:
            token.norm_ = token.text  # a dialect has no standard spelling to restore
        yield rewritten


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("dialect", choices=DIALECTS)
    options.add_argument("treebank", type=Path, help="CoNLL-U, in the conventions of corpus/everyday/README.md")
    options.add_argument("output", type=Path)
    options.add_argument("--seed", type=int, default=0)
    arguments = options.parse_args()
    docs = read_treebank(arguments.treebank)
    write_treebank(arguments.output, transduce(docs, arguments.dialect, arguments.seed))


if __name__ == "__main__":
    main()
