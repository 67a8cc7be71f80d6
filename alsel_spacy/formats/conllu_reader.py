"""Read CoNLL-U into Docs that have the text's own spelling."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import conllu
from conllu.exceptions import ParseException
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..morphology.clitics import Split, cut, split_of
from ..text.forms import set_form
from ..text.spelling import fold, has_arabic, normalize
from ..util import extensions
from ..util.errors import InputError, summary
from .text import lines


class _Token(NamedTuple):
    """A token of the Doc: the row that annotates it, and the ids of the words that it covers."""

    text: str
    space: bool
    row: conllu.Token
    ids: list[int]


def _clitic_slices(surface: str, forms: Sequence[str]) -> list[str] | None:
    letters = fold(surface)
    split = split_of(forms)
    # The last clitic may share a letter with its stem (إنا, علي) or be spelt another way.
    for last in (split.after[-1:], *((letters[-n:],) for n in (1, 2) if split.after)):
        if letters.endswith(last or "") and (pieces := cut(surface, Split(split.before, split.after[:-1] + last))):
            return pieces
    return None


def _letters(text: str) -> list[str]:
    """Each letter with its marks."""
    letters: list[str] = []
    for character in text:
        if letters and unicodedata.combining(character):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _letter_slices(surface: str, forms: Sequence[str]) -> list[str] | None:
    """For contractions such as French au and du. A last word that is spelt out keeps its letters."""
    letters = _letters(surface)
    if len(letters) < len(forms):
        return None
    if len(forms) == 1:
        return [surface]
    before = surface.removesuffix(forms[-1])
    if before != surface and (slices := _letter_slices(before, forms[:-1])):
        return [*slices, forms[-1]]
    size = min(len(_letters(forms[0])), len(letters) - len(forms) + 1)
    rest = _letter_slices("".join(letters[size:]), forms[1:]) or []
    return ["".join(letters[:size]), *rest]


def _space_after(row: conllu.Token) -> bool:
    return (row.get("misc") or {}).get("SpaceAfter") != "No"


def _multiword_tokens(multiword: conllu.Token, words: list[conllu.Token]) -> list[_Token]:
    """A slice of the text for each word. With too few letters for that, as in Portuguese à, they share a token."""
    surface = multiword["form"]
    forms = [word["form"] for word in words]
    slices = _clitic_slices(surface, forms) if has_arabic(surface) else None
    slices = slices or _letter_slices(surface, forms)
    if not slices:
        ids = [word["id"] for word in words]
        head = next((word for word in words if word["head"] not in ids), words[0])
        return [_Token(surface, _space_after(multiword), head, ids)]
    tokens = [_Token(text, False, word, [word["id"]]) for text, word in zip(slices, words, strict=True)]
    tokens[-1] = tokens[-1]._replace(space=_space_after(multiword))
    return tokens


def _tokens(sentence: conllu.TokenList) -> list[_Token]:
    words = [row for row in sentence if isinstance(row["id"], int)]
    if not words or [word["id"] for word in words] != list(range(1, len(words) + 1)):
        raise ValueError("its words are not numbered 1, 2, 3 and so on")
    if any(not 0 <= (word["head"] or 0) <= len(words) for word in words):
        raise ValueError("a head is not one of its words")
    multiwords = {}
    for row in sentence:
        if isinstance(row["id"], tuple):
            first_word, separator, _ = row["id"]
            if separator == "-":  # a point would mark an empty node
                multiwords[first_word] = row
    tokens: list[_Token] = []
    for word in words:
        number = word["id"]
        if tokens and number <= tokens[-1].ids[-1]:
            continue
        if number in multiwords:
            last = multiwords[number]["id"][2]
            tokens += _multiword_tokens(multiwords[number], words[number - 1 : last])
        else:
            tokens.append(_Token(word["form"], _space_after(word), word, [number]))
    tokens[-1] = tokens[-1]._replace(space=False)
    return tokens


def _value(row: conllu.Token, column: str) -> str:
    """An underscore alone means no value, except as the lemma of an underscore."""
    value = row[column] or ""
    if value == "_" and not (column == "lemma" and row["form"] == "_"):
        return ""
    return value


def _doc(sentence: conllu.TokenList, vocab: Vocab) -> Doc:
    tokens = _tokens(sentence)
    rows = [token.row for token in tokens]
    positions = {number: position for position, token in enumerate(tokens) for number in token.ids}
    heads = None
    deps = None
    if all(row["head"] is not None for row in rows):
        heads = [positions[row["head"] or row["id"]] for row in rows]
        deps = [(_value(row, "deprel") or "dep") if row["head"] else "ROOT" for row in rows]
    doc = Doc(
        vocab,
        words=[token.text for token in tokens],
        spaces=[token.space for token in tokens],
        tags=[_value(row, "xpos") for row in rows],
        pos=[_value(row, "upos") for row in rows],
        lemmas=[_value(row, "lemma") for row in rows],
        heads=heads,
        deps=deps,
    )
    for token, row in zip(doc, rows, strict=True):
        if row["feats"]:
            token.set_morph(row["feats"])  # type: ignore[attr-defined]
        if row["form"] != token.text:
            set_form(token, row["form"])
        elif has_arabic(row["form"]):
            token.norm_ = normalize(row["form"]) or row["form"]
        if root := (row["misc"] or {}).get("Root"):
            extensions.put(token, "root", root)
    return doc


def read_conllu(path: Path, vocab: Vocab, encoding: str | None = None) -> Iterator[Doc]:
    """One Doc for each sentence. A word of a multiword token has its slice as text and its form as norm."""
    extensions.register("token._.form", "token._.root")
    runs = groupby(lines(path, encoding), key=lambda line: bool(line.strip()))
    blocks = ("\n".join(run) for has_text, run in runs if has_text)
    for number, block in enumerate(blocks, 1):
        place = f"{path}, sentence {number}"
        try:
            docs = [_doc(sentence, vocab) for sentence in conllu.parse(block) if sentence]
        except KeyError as error:
            raise InputError(f"{place}, is not CoNLL-U: a line has fewer than 10 columns") from error
        except (ParseException, ValueError, TypeError, AttributeError) as error:
            raise InputError(f"{place}, is not CoNLL-U: {summary(error)}") from error
        yield from docs
