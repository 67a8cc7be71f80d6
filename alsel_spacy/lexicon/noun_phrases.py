"""The runs of nouns and adjectives that have the shape of a term."""

from collections.abc import Iterator, Sequence

from ..bitext.encoding import TokenType

NOUNS = ("NOUN", "PROPN", "X")
_LONGEST = 4


def is_term_word(token: TokenType) -> bool:
    return token.content and token.pos in (*NOUNS, "ADJ") and len(token.text) > 1


def _is_definite(token: TokenType) -> bool:
    return token.text.startswith("ال")


def _is_arabic_phrase(tokens: Sequence[TokenType]) -> bool:
    """A chain of possession, then adjectives that agree with its end in their article."""
    nouns = 0
    while nouns < len(tokens) and tokens[nouns].pos in NOUNS:
        nouns += 1
    if not nouns or any(map(_is_definite, tokens[: nouns - 1])):
        return False
    last = tokens[nouns - 1]
    agreeing = {_is_definite(last), _is_definite(last) or last.pos == "PROPN"}
    return all(token.pos == "ADJ" and _is_definite(token) in agreeing for token in tokens[nouns:])


def noun_phrases(tokens: Sequence[TokenType], lang: str) -> Iterator[tuple[int, int]]:
    """The start and end of each of two words or more, those inside others too."""
    for start in range(len(tokens)):
        for end in range(start + 2, min(start + _LONGEST, len(tokens)) + 1):
            words = tokens[start:end]
            if not all(map(is_term_word, words)):
                break
            if _is_arabic_phrase(words) if lang == "ar" else words[-1].pos in NOUNS:
                yield start, end
