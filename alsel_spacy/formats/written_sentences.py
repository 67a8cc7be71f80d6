"""A Doc as sentences of written words, for the writers of annotated text."""

from collections.abc import Sequence
from itertools import pairwise

from spacy.tokens import Doc, Token

from ..morphology.written_words import written_words

WordTokens = Sequence[Token]


def text_of(word: WordTokens) -> str:
    return "".join(token.text for token in word)


def written_sentences(doc: Doc) -> list[list[WordTokens]]:
    sentences: list[list[WordTokens]] = []
    end = 0
    for word in written_words(doc):
        # A sentence may start at a blank token before the word.
        if not sentences or any(token.is_sent_start for token in doc[end : word.start + 1]):
            sentences.append([])
        end = word.start + len(word.pieces)
        sentences[-1].append(list(doc[word.start : end]))
    return sentences


def spaces_after(words: Sequence[WordTokens], text: str) -> list[bool]:
    """Whether white space follows each word. The last one counts as followed."""
    spaces = []
    for word, following in pairwise(words):
        end = word[-1].idx + len(word[-1])
        gap = text[end : following[0].idx]
        spaces.append(any(map(str.isspace, gap)))
    return [*spaces, True]
