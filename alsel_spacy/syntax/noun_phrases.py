"""Arabic noun phrases, from a tree in Universal Dependencies."""

from collections.abc import Iterator
from itertools import groupby

from spacy.tokens import Doc, Token

from ..text.spelling import is_blank

_NOUNS = ("NOUN", "PROPN")
_PRONOUNS = ("PRON", "DET")
_NOMINALS = (*_NOUNS, *_PRONOUNS, "ADJ", "NUM", "X")
# The relations by which a word belongs to its head's phrase, unless it has a preposition.
_MODIFIERS = ("amod", "compound", "det", "flat", "nmod", "nummod")
# Only under an adjective that is itself a modifier, as in كتاب غير مفيد and بيت كبير جدا.
_DEGREE_WORDS = ("ADV", "PART")


def _has_preposition(token: Token) -> bool:
    return any(child.dep_ == "case" for child in token.lefts)


def _is_modifier(token: Token) -> bool:
    head = token.head
    if head.pos_ not in _NOMINALS:
        return False
    if token.dep_ == "advmod":
        return token.pos_ in _DEGREE_WORDS and head.dep_ == "amod"
    relation = token.dep_.partition(":")[0]
    return token.pos_ in _NOMINALS and relation in _MODIFIERS and not _has_preposition(token)


def _is_suffix(token: Token) -> bool:
    if not token.i or token.pos_ != "PRON":
        return False
    host = token.nbor(-1)
    return not host.whitespace_ and not is_blank(host.text) and host.pos_ not in ("CCONJ", "PUNCT")


def _makes_a_phrase(token: Token) -> bool:
    """A noun does. So does a pronoun or a demonstrative that is a word of its own, but not a relative pronoun."""
    if token.dep_ == "fixed":  # part of a preposition, such as بالنسبة إلى
        return False
    if token.pos_ in _NOUNS:
        return True
    is_pronoun = token.pos_ in _PRONOUNS and token.tag_ != "RELPRO" and token.dep_ not in ("det", "cop")
    return is_pronoun and not _is_suffix(token)


def _phrase_heads(doc: Doc) -> list[int]:
    """For each token, the first one at or above it that modifies no other."""
    heads = [token.head.i if _is_modifier(token) else token.i for token in doc]
    # Each pass doubles how far up they reach.
    for _ in range(len(doc).bit_length()):
        heads = [heads[head] for head in heads]
    return heads


def noun_phrases(doc: Doc) -> Iterator[tuple[int, int]]:
    """The first token of each phrase, and the token after its last. A phrase stops at any word that is not its own."""
    heads = _phrase_heads(doc)
    words = (token for token in doc if not is_blank(token.text))
    for _, group in groupby(words, lambda token: heads[token.i]):
        phrase = list(group)
        if any(map(_makes_a_phrase, phrase)):
            yield phrase[0].i, phrase[-1].i + 1
