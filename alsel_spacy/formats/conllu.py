"""CoNLL-U, read and written with the text's own spelling."""

from collections.abc import Iterator
from pathlib import Path

import conllu
from conllu.exceptions import ParseException
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from .text import read_lines


def read_conllu(path: Path, vocab: Vocab) -> Iterator[Doc]:
    """One Doc for each sentence, with a token for each syntactic word."""
    try:
        sentences = conllu.parse("\n".join(read_lines(path)))
    except ParseException as error:
        raise InputError(f"{path} is not CoNLL-U: {error}") from error
    for sentence in sentences:
        rows = [row for row in sentence if isinstance(row["id"], int)]
        parsed = all(row["head"] is not None for row in rows)
        yield Doc(
            vocab,
            words=[row["form"] for row in rows],
            spaces=[(row["misc"] or {}).get("SpaceAfter") != "No" for row in rows],
            tags=[row["xpos"] or "" for row in rows],
            pos=[row["upos"].strip("_") for row in rows],
            lemmas=[row["lemma"].strip("_") for row in rows],
            heads=[(row["head"] or row["id"]) - 1 for row in rows] if parsed else None,
            deps=[row["deprel"] for row in rows] if parsed else None,
        )


def write_conllu(doc: Doc, number: int) -> str:
    """The sentences of `doc`, numbered `number`-1, `number`-2 and so on."""
    blocks: list[str] = []
    for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        tokens = [token for token in sentence if not token.is_space]
        ids = {token.i: n for n, token in enumerate(tokens, 1)}
        rows = [
            {
                "id": ids[token.i],
                "form": token.text,
                "lemma": token.lemma_ or None,
                "upos": "X" if token.pos_ == "SPACE" else token.pos_ or None,
                "xpos": token.tag_ or None,
                "feats": token.morph.to_dict() or None,
                "head": (0 if token.head == token else ids.get(token.head.i, 0)) if token.dep_ else None,
                "deprel": token.dep_.lower() or None,
                "deps": None,
                "misc": None if _ends_word(token.i, doc) else {"SpaceAfter": "No"},
            }
            for token in tokens
        ]
        if rows:
            metadata = {"sent_id": f"{number}-{len(blocks) + 1}", "text": " ".join(sentence.text.split())}
            blocks.append(conllu.TokenList([conllu.Token(row) for row in rows], conllu.Metadata(metadata)).serialize())
    return "".join(blocks)


def _ends_word(i: int, doc: Doc) -> bool:
    return bool(doc[i].whitespace_) or i + 1 == len(doc) or doc[i + 1].is_space
