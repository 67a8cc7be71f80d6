"""Write Docs as CoNLL-U, with a multiword token for each word whose clitics are split."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain

from spacy.tokens import Doc, Token

from ..util import extensions
from .written_sentences import WordTokens, spaces_after, text_of, written_sentences


def _line(*columns: object) -> str:
    return "\t".join(" ".join(str(column).split()) or "_" for column in columns) + "\n"


def _head(token: Token, ids: dict[int, int]) -> tuple[object, str]:
    """A blank token is not written, so its dependents pass to its own head."""
    if not token.dep_:
        return "", ""
    head = next((ids[ancestor.i] for ancestor in token.ancestors if ancestor.i in ids), 0)
    return head, token.dep_.lower() if head else "root"


def _misc(token: Token) -> list[str]:
    items = []
    if token.ent_type:
        items.append(f"NE={token.ent_iob_}-{token.ent_type_}")
    if root := extensions.get(token, "root"):
        items.append(f"Root={root}")
    if votes := extensions.get(token, "votes"):
        items.append("Votes=" + ",".join(f"{name}:{tag}" for name, tag in votes.items()))
    return items


def _token_line(token: Token, ids: dict[int, int], form: str, misc: list[str]) -> str:
    morph = token.morph.to_dict()
    features = "|".join(f"{name}={morph[name]}" for name in sorted(morph, key=str.lower))
    head, relation = _head(token, ids)
    return _line(ids[token.i], form, token.lemma_, token.pos_, token.tag_, features, head, relation, "", "|".join(misc))


def _lines(words: Sequence[WordTokens], spaces: Sequence[bool]) -> Iterator[str]:
    ids = {token.i: number for number, token in enumerate(chain.from_iterable(words), 1)}
    for word, space in zip(words, spaces, strict=True):
        spacing = [] if space else ["SpaceAfter=No"]
        if len(word) == 1:
            yield _token_line(word[0], ids, word[0].text, _misc(word[0]) + spacing)
            continue
        id_range = f"{ids[word[0].i]}-{ids[word[-1].i]}"
        empty_columns = [""] * 7
        yield _line(id_range, text_of(word), *empty_columns, "|".join(spacing))
        for token in word:
            form = extensions.get(token, "form") or token.norm_
            yield _token_line(token, ids, form, _misc(token))


def write_conllu(doc: Doc, number: int) -> str:
    """The sentences of `doc`, numbered `number`-1, `number`-2 and so on, in NFC as the format demands."""
    doc_text = doc.text
    lines = []
    for position, words in enumerate(written_sentences(doc), 1):
        spaces = spaces_after(words, doc_text)
        text = "".join(text_of(word) + " " * space for word, space in zip(words, spaces, strict=True))
        lines.append(f"# sent_id = {number}-{position}\n")
        lines.append(f"# text = {text.strip()}\n")
        lines += _lines(words, spaces)
        lines.append("\n")
    return unicodedata.normalize("NFC", "".join(lines))
