"""Treebanks as CoNLL-U files, and Docs as rows."""

from collections.abc import Iterable
from pathlib import Path

import spacy
from spacy.tokens import Doc, Token

from alsel_spacy.formats.conllu_reader import read_conllu
from alsel_spacy.formats.conllu_writer import write_conllu

from ..arabic.rows import Row, Sentence


def row_of(token: Token) -> Row:
    head = 0 if token.head.i == token.i else token.head.i + 1
    features = token.morph.to_dict()
    return Row(token.text, token.lemma_, token.pos_, token.tag_, features, head=head, relation=token.dep_)


def sentence_of(doc: Doc) -> Sentence:
    """Tokens with no space between them are one word."""
    words: list[list[Row]] = [[]]
    for token in doc:
        words[-1].append(row_of(token))
        if token.whitespace_:
            words.append([])
    return [word for word in words if word]


def read_treebank(path: Path) -> list[Doc]:
    return list(read_conllu(path, spacy.blank("ar").vocab))


def write_treebank(path: Path, docs: Iterable[Doc]) -> None:
    blocks = [write_conllu(doc, number) for number, doc in enumerate(docs, 1)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(blocks), "utf-8")
    print(f"{path}: {len(blocks):,} sentences", flush=True)
