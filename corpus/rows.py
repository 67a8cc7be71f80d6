"""Training text for the Arabic analyser, as CoNLL-U without trees."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import conllu


class Row(NamedTuple):
    """One piece of a written word. Any annotation may be missing."""

    text: str
    lemma: str = ""
    pos: str = ""
    tag: str = ""
    features: Mapping[str, str] | None = None
    root: str = ""


Sentence = Sequence[Sequence[Row]]


def _serialize(sentence: Sentence) -> str:
    tokens = conllu.TokenList()
    for word in sentence:
        for n, row in enumerate(word, 1):
            misc = {"Root": row.root, "SpaceAfter": "No" * (n < len(word))}
            columns = [row.text, row.lemma, row.pos, row.tag, row.features, None, None, None]
            values = [len(tokens) + 1, *columns, {key: value for key, value in misc.items() if value}]
            tokens.append(dict(zip(conllu.parser.DEFAULT_FIELDS, [value or None for value in values], strict=True)))
    return tokens.serialize()


def write_sentences(path: Path, sentences: Iterable[Sentence]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(map(_serialize, sentences)), encoding="utf-8", newline="\n")
