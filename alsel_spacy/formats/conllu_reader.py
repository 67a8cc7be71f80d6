"""Read CoNLL-U into Docs that have the text's own spelling."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import conllu
from conllu.exceptions import ParseException
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError, summary
from ..morphology.clitics import Split, cut, split_of
from ..text.spelling import fold, has_arabic, normalize
from ..text.tokenizer import set_form
from .text import read_lines


def _slices(surface: str, forms: Sequence[str]) -> list[str] | None:
    """A multiword token's text, cut into one slice for each of its words."""
    letters, split = fold(surface), split_of(forms)
    # The last clitic may share a letter with its stem (إنا, علي) or be spelt another way.
    for last in (split.after[-1:], *((letters[-n:],) for n in (1, 2) if split.after)):
        if letters.endswith(last or "") and (pieces := cut(surface, Split(split.before, split.after[:-1] + last))):
            return pieces
    return None


def _texts(sentence: conllu.TokenList) -> tuple[list[str], list[bool]]:
    words = [row for row in sentence if isinstance(row["id"], int)]
    texts = [row["form"] for row in words]
    spaces = [_space_after(row) for row in words]
    for row in sentence:
        if isinstance(row["id"], tuple) and row["id"][1] == "-":
            span = slice(row["id"][0] - 1, row["id"][2])
            if has_arabic(row["form"]):
                texts[span] = _slices(row["form"], texts[span]) or texts[span]
            spaces[span] = [False] * (len(texts[span]) - 1) + [_space_after(row)]
    return texts, [*spaces[:-1], False]


def _space_after(row: conllu.Token) -> bool:
    return (row.get("misc") or {}).get("SpaceAfter") != "No"


def _doc(sentence: conllu.TokenList, vocab: Vocab) -> Doc:
    rows = [row for row in sentence if isinstance(row["id"], int)]
    parsed = all(row["head"] is not None for row in rows)
    doc = Doc(
        vocab,
        *_texts(sentence),
        tags=[row["xpos"] or "" for row in rows],
        pos=[row["upos"].strip("_") for row in rows],
        lemmas=[row["lemma"].strip("_") for row in rows],
        heads=[(row["head"] or row["id"]) - 1 for row in rows] if parsed else None,
        deps=[row["deprel"] if row["head"] else "ROOT" for row in rows] if parsed else None,
    )
    for token, row in zip(doc, rows, strict=True):
        if row["feats"]:
            token.set_morph(row["feats"])  # type: ignore[attr-defined]
        if has_arabic(row["form"]) and row["form"] != token.text:
            set_form(token, row["form"])
        elif has_arabic(row["form"]):
            token.norm_ = normalize(row["form"]) or row["form"]
        if root := (row["misc"] or {}).get("Root"):
            token._.root = root
    return doc


def read_conllu(path: Path, vocab: Vocab) -> Iterator[Doc]:
    """One Doc for each sentence. A word of a multiword token has its slice as text and its form as norm."""
    for number, block in enumerate("\n".join(read_lines(path)).strip().split("\n\n"), 1):
        try:
            yield from [_doc(sentence, vocab) for sentence in conllu.parse(block) if sentence]
        except (ParseException, KeyError, ValueError) as error:
            raise InputError(f"{path}, sentence {number}, is not CoNLL-U: {summary(error)}") from error
