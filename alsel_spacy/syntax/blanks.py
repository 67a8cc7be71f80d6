"""Hide white space and direction marks from a parser, and attach them afterwards."""

from bisect import bisect
from collections.abc import Sequence
from typing import Any

import numpy
from spacy.attrs import LEMMA, MORPH, NORM, POS, SENT_START, TAG
from spacy.tokens import Doc

from ..ml.batch import Batch
from ..text.spelling import is_blank

# What a parser may read of a token.
PARSER_INPUT: Any = [NORM, LEMMA, POS, TAG, MORPH, SENT_START]
_SENT_START_COLUMN = PARSER_INPUT.index(SENT_START)


def visible_positions(doc: Doc) -> list[int]:
    return [token.i for token in doc if not is_blank(token.text)]


def without_blanks(doc: Doc, kept: list[int]) -> Doc:
    """A copy with only the `kept` tokens, or the Doc itself if it keeps them all."""
    if len(kept) == len(doc):
        return doc
    rows: Any = doc.to_array(PARSER_INPUT)
    sentence_numbers = (rows[:, _SENT_START_COLUMN] == 1).cumsum()
    # A sentence may have opened with a blank, so mark its first token that is kept.
    opens_sentence = numpy.diff(sentence_numbers[kept], prepend=-1) > 0
    rows = rows[kept]
    rows[opens_sentence, _SENT_START_COLUMN] = 1
    words = [doc[i].text for i in kept]
    return Doc(doc.vocab, words).from_array(PARSER_INPUT, rows)


def copy_arcs_back(parsed: Doc, doc: Doc, kept: Sequence[int]) -> None:
    """A blank hangs from the word before it, or from the one after if it opens a sentence."""
    heads = numpy.arange(len(doc))
    labels = numpy.full(len(doc), "ROOT", object)
    for token, position in zip(parsed, kept, strict=True):
        heads[position] = kept[token.head.i]
        labels[position] = token.dep_

    sentence_numbers = numpy.cumsum([bool(token.is_sent_start) for token in doc])
    for blank in set(range(len(doc))).difference(kept):
        following = bisect(kept, blank)
        for neighbour in kept[max(following - 1, 0) : following + 1]:
            if sentence_numbers[neighbour] == sentence_numbers[blank]:
                heads[blank] = neighbour
                labels[blank] = "dep"
                break
    Batch([doc], "ORTH").write(HEAD=heads - numpy.arange(len(doc)), DEP=labels)
