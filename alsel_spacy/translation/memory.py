"""How often each key was translated by each target word. A key is a word, or a word in some company."""

from collections.abc import Sequence

import numpy
from numpy import ndarray
from spacy.strings import get_string_id

from ..text.spelling import fold
from .hints import GLOSS, Hint
from .tokens import Kind, Side

# The columns of a token's keys.
FORM, LEMMA, GRAMMAR, SPELLING, ROOT, SYNONYM = range(6)
LEFT, RIGHT, LEFT_CONTENT, RIGHT_CONTENT, BOTH_CONTENT, TOPIC = range(6, 12)
NEARBY = 12
WINDOW = 4
COLUMNS = NEARBY + 2 * WINDOW

# An entry is a key's high bits above a target word's number.
TARGET_BITS = 24
_TARGET_MASK = numpy.uint64((1 << TARGET_BITS) - 1)


def word_keys(kind: Kind, hints: Sequence[Hint]) -> list[int]:
    """The keys that do not depend on context, then the word as another's neighbour. 0 is no key."""
    form, word_class = fold(kind.text), kind.word_class
    gloss = next((hint.key for hint in hints if hint.source == GLOSS), "")
    names = [
        f"form {form} {word_class}",
        f"lemma {kind.key} {word_class}",
        f"grammar {kind.key} {kind.pos} {kind.grammar}",
        f"spelling {form.removeprefix('ال')}",
        f"root {kind.root or kind.key}",
        gloss and f"gloss {gloss}",
        f"neighbour {kind.key}",
    ]
    return [get_string_id(name) if name else 0 for name in names]


def _mixed(column: int, *parts: ndarray) -> ndarray:
    mixed = numpy.full(len(parts[0]), column, "uint64")
    for part in parts:
        mixed = (mixed ^ part) * numpy.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> numpy.uint64(29)
    return mixed


def token_keys(side: Side, by_kind: ndarray, topics: ndarray, tokens: ndarray) -> tuple[ndarray, ndarray]:
    """The keys of some tokens, and the kinds of the content words near each (-1 past the sentence's ends)."""
    sentences = side.sentence_of(tokens)
    first, last = side.starts[sentences, None], side.starts[sentences + 1, None]

    def kinds_at(places: ndarray) -> ndarray:
        return numpy.where((first <= places) & (places < last), side.ids.take(places, mode="clip"), -1)

    content = numpy.concatenate(
        [[-1], numpy.flatnonzero(side.column(lambda kind: kind.content, "bool")), [len(side.ids)]]
    )
    steps = numpy.arange(WINDOW)
    before, after = (numpy.searchsorted(content, tokens, edge)[:, None] for edge in ("left", "right"))
    nearby = kinds_at(content.take(numpy.hstack([before - 1 - steps, after + steps]), mode="clip"))
    names = numpy.append(by_kind[:, -1], numpy.uint64(1))
    (left, right), near = names[kinds_at(tokens[:, None] + [-1, 1])].T, names[nearby].T
    keys = numpy.zeros((len(tokens), COLUMNS), "uint64")
    keys[:, :LEFT] = by_kind[side.ids[tokens], :-1]
    lemma = keys[:, LEMMA]
    company = [
        (left,),
        (right,),
        (near[0],),
        (near[WINDOW],),
        (near[0], near[WINDOW]),
        (topics[sentences].astype("uint64"),),
    ]
    for column, others in enumerate(company, LEFT):
        keys[:, column] = _mixed(column, lemma, *others)
    for n, other in enumerate(near):
        keys[:, NEARBY + n] = _mixed(NEARBY, lemma, other) * (nearby[:, n] >= 0)
    return keys & ~_TARGET_MASK, nearby


def count_entries(keys: ndarray, targets: ndarray) -> tuple[ndarray, ndarray]:
    """The distinct (key, target) entries of some linked tokens, in order, and how often each occurs."""
    return numpy.unique((keys | targets.astype("uint64")[:, None])[keys > 0], return_counts=True)
