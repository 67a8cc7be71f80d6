"""Training text for the Arabic analyser: sentences of written words, each of one or more rows."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy
from spacy.attrs import LEMMA, MORPH, NORM, POS, TAG
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from alsel_spacy.ml.caching import cached_large
from alsel_spacy.morphology.clitics import VERBAL, restore, split_of
from alsel_spacy.text.forms import norm_of
from alsel_spacy.util import extensions

from ..fetch import BUILT

FOLDER = BUILT / "arabic"


class Row(NamedTuple):
    """One token of a written word. Any annotation may be missing.

    A feature whose value is in doubt lists the possible ones, as in "Acc,Gen". `head` is the number of a token in
    the sentence, from 1, or 0 for the root. `entity` is a tag such as B-PER or O.
    """

    text: str
    lemma: str = ""
    pos: str = ""
    tag: str = ""
    features: Mapping[str, str] | None = None
    root: str = ""
    head: int | None = None
    relation: str = ""
    entity: str = ""


Word = Sequence[Row]
Sentence = Sequence[Word]


def text_of(word: Word) -> str:
    return "".join(row.text for row in word)


def stem_of(word: Word) -> Row:
    return word[len(split_of([row.text for row in word]).before)]


@cached_large
def _norms(pieces: tuple[str, ...], is_verb: bool) -> tuple[str, ...]:
    return restore("".join(pieces), pieces, is_verb) if len(pieces) > 1 else (norm_of(pieces[0]),)


def _morph(features: Mapping[str, str] | None) -> str:
    if features is None:
        return ""
    return "|".join([f"{name}={value}" for name, value in sorted(features.items())]) or "_"


def doc_of(sentence: Sentence, vocab: Vocab) -> Doc:
    rows = [row for word in sentence for row in word]
    has_tree = all(row.head is not None for row in rows)
    doc = Doc(
        vocab,
        words=[row.text for row in rows],
        spaces=[n == len(word) for word in sentence for n, _ in enumerate(word, 1)],
        heads=[row.head - 1 if row.head else i for i, row in enumerate(rows)] if has_tree else None,
        deps=[row.relation if row.head else "ROOT" for row in rows] if has_tree else None,
        ents=[row.entity for row in rows] if all(row.entity for row in rows) else None,
    )
    norms: list[str] = []
    for word in sentence:
        norms += _norms(tuple([row.text for row in word]), any(row.pos in VERBAL for row in word))
    add = vocab.strings.add
    columns = [
        (add(norm), add(row.lemma), add(row.pos), add(row.tag), add(_morph(row.features)))
        for row, norm in zip(rows, norms, strict=True)
    ]
    doc.from_array([NORM, LEMMA, POS, TAG, MORPH], numpy.array(columns, "uint64"))  # type: ignore[arg-type]
    for i, row in enumerate(rows):
        if row.root:
            extensions.put(doc[i], "root", row.root)
    return doc


def write_sentences(path: Path, sentences: Iterable[Sentence], *, with_roots: bool = False) -> None:
    """As a DocBin, which is far slower to write and read with the user data that roots are in."""
    extensions.register("token._.root")
    vocab = Vocab()
    docs = DocBin(store_user_data=with_roots, docs=(doc_of(sentence, vocab) for sentence in sentences))
    path.parent.mkdir(parents=True, exist_ok=True)
    docs.to_disk(path)
    print(f"{path}: {len(docs):,} sentences", flush=True)
