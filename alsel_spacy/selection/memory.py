"""How often each key was translated by each target word. A key is a word, or a word in some company."""

from collections.abc import Sequence

import numpy
from numpy import ndarray
from spacy.strings import get_string_id

from ..alignment.hints import GLOSS, Hint
from ..bitext.encoding import EncodedText, TokenType
from ..ml.caching import mixed
from ..text.spelling import fold

# The columns of a token's keys.
FORM, LEMMA, GRAMMAR, SPELLING, ROOT, SYNONYM = range(6)
LEFT, RIGHT, LEFT_CONTENT, RIGHT_CONTENT, BOTH_CONTENT, TOPIC = range(6, 12)
NEARBY = 12
WINDOW = 4
COLUMNS = NEARBY + 2 * WINDOW

# An entry is a key's high bits above a target word's number.
TARGET_BITS = 24
_TARGET_MASK = numpy.uint64((1 << TARGET_BITS) - 1)
_MOST = 2**16 - 1
_LOGS = numpy.log1p(numpy.arange(_MOST + 1, dtype="float32"))
# For each key from LEFT on: which of (left, right, the content words near) it pairs the lemma with, and what keeps
# it apart from other keys. A nearby word counts alike wherever it stands.
_PARTNERS = [0, 1, 2, 2 + WINDOW, 0, 0, *range(2, 2 + 2 * WINDOW)]
_SALTS = numpy.arange(LEFT, COLUMNS, dtype="uint64").clip(max=NEARBY)


def word_keys(kind: TokenType, hints: Sequence[Hint]) -> list[int]:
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


class Company:
    """The tokens of a side in their sentences. `by_kind` has each kind's `word_keys`."""

    def __init__(self, side: EncodedText, by_kind: ndarray, content: ndarray, topics: ndarray) -> None:
        self.side, self.by_kind, self.topics = side, by_kind, topics
        self.content = numpy.concatenate([[-1], numpy.flatnonzero(content[side.ids]), [len(side.ids)]])
        self.names = numpy.append(by_kind[:, -1], numpy.uint64(1))

    def keys(self, tokens: ndarray) -> tuple[ndarray, ndarray]:
        """The keys of some tokens, and the kinds of the content words near each (-1 past the sentence's ends)."""
        side, sentences, steps = self.side, self.side.sentence_of(tokens), numpy.arange(WINDOW)
        before, after = (self.content.searchsorted(tokens, edge)[:, None] for edge in ("left", "right"))
        places = self.content.take(numpy.hstack([before - 1 - steps, after + steps]), mode="clip")
        places = numpy.hstack([tokens[:, None] + [-1, 1], places])
        inside = (side.starts[sentences, None] <= places) & (places < side.starts[sentences + 1, None])
        kinds = numpy.where(inside, side.ids.take(places, mode="clip"), -1)
        keys = numpy.empty((len(tokens), COLUMNS), "uint64")
        keys[:, :LEFT] = self.by_kind[side.ids[tokens], :-1]
        keys[:, LEFT:] = self.names[kinds[:, _PARTNERS]]
        keys[:, BOTH_CONTENT] = mixed(keys[:, LEFT_CONTENT], keys[:, RIGHT_CONTENT])
        keys[:, TOPIC] = self.topics[sentences]
        keys[:, LEFT:] = mixed(keys[:, LEFT:], keys[:, LEMMA, None] + _SALTS)
        keys[:, NEARBY:] *= inside[:, 2:]
        return keys & ~_TARGET_MASK, kinds[:, 2:]


class Memory:
    """Sorted entries with their counts. A directory by high bits leads to a key's entries in a step or two."""

    def __init__(self, entries: ndarray, counts: ndarray) -> None:
        # The last entry stops any search.
        self.entries, self.counts = numpy.append(entries, ~numpy.uint64(0)), numpy.array(counts)
        bits = max(len(entries).bit_length() - 3, 1)
        self.shift = numpy.uint64(64 - bits)
        self.directory = self.entries.searchsorted(numpy.arange(1 << bits, dtype="uint64") << self.shift).astype(
            "int32"
        )

    def arrays(self, counts: ndarray) -> tuple:
        return self.entries, counts, self.directory, self.shift, _LOGS

    def without(self, keys: ndarray) -> "Memory":
        entries = self.entries[:-1]
        kept = ~numpy.isin(entries & ~_TARGET_MASK, keys)
        return Memory(entries[kept], self.counts[kept])


def count_entries(keys: ndarray, targets: ndarray) -> tuple[ndarray, ndarray]:
    """The distinct (key, target) entries of some linked tokens, in order, and how often each occurs."""
    entries, counts = numpy.unique((keys | targets.astype("uint64")[:, None])[keys > 0], return_counts=True)
    return entries, counts.clip(max=_MOST).astype("uint16")


def merged(parts: Sequence[tuple[ndarray, ndarray]]) -> tuple[Memory, list[ndarray]]:
    """The sum of some `count_entries`, and the places in it of each one's entries."""
    entries = numpy.concatenate([entries for entries, _ in parts])
    entries.sort()
    first = numpy.ones(len(entries), "bool")
    numpy.not_equal(entries[1:], entries[:-1], out=first[1:])
    entries = entries[first]
    places, counts = [entries.searchsorted(own).astype("int32") for own, _ in parts], numpy.zeros(len(entries), "u2")
    for where, (_, own) in zip(places, parts, strict=True):
        counts[where] += numpy.minimum(own, _MOST - counts[where])
    return Memory(entries, counts), places
