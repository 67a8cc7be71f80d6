"""The decoder's phrases. A source phrase is stored as a hash, and shares its translations with its inflections."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..ml.caching import mixed
from ..util.state import State
from .corpus import LONGEST
from .units import Form, Unit

# Pads a row of words.
NO_WORD = -1
# The parts of speech that reordering tells apart. Any other is the first.
POS = ["", *"NOUN PROPN ADJ VERB AUX ADV NUM PRON DET ADP CCONJ SCONJ PART PUNCT".split()]
POS += ["DET NOUN", "DET PROPN", "DET ADJ"]
_POS_NUMBERS = {pos: n for n, pos in enumerate(POS)}
# How many uses of the phrase itself the other inflections are worth, and the parts of speech for its orientation.
_FAMILY_WEIGHT = 2.0
_ORIENTATION_WEIGHT = 2.0


def hashes(texts: Iterable[str]) -> ndarray:
    return numpy.array([hash_string(text) for text in texts], "uint64")


def pos_numbers(tags: Iterable[str]) -> ndarray:
    return numpy.array([_POS_NUMBERS.get(pos, 0) for pos in tags], "int64")


def phrase_hashes(words: ndarray, starts: ndarray, ends: ndarray) -> ndarray:
    """One number for each stretch of an array of words' numbers."""
    found = numpy.ones(len(starts), "uint64")
    for offset in range(LONGEST):
        longer = numpy.flatnonzero(starts + offset < ends)
        found[longer] = mixed(found[longer], words[starts[longer] + offset])
    return found


class Counts(NamedTuple):
    """`keys` are sorted."""

    keys: ndarray
    counts: ndarray

    def of(self, wanted: ndarray) -> ndarray:
        if not len(self.keys):
            return numpy.zeros(len(wanted))
        places = self.keys.searchsorted(wanted).clip(max=len(self.keys) - 1)
        return numpy.where(self.keys[places] == wanted, self.counts[places], 0)


class Found(NamedTuple):
    """The table's translations for the stretches of one sentence. `scores` are in the order of `SCORES`."""

    starts: ndarray
    ends: ndarray
    words: ndarray
    scores: ndarray
    orientations: ndarray


SCORES = ("forward", "backward", "forward_words", "backward_words", "rarity", "other_inflection")


@dataclass
class PhraseTable:
    """A row for each translation of each family of source phrases, sorted by `families`.

    `log_scores` has log p(source | target), and the lexical weights forward and backward. `orientations` counts
    those to the phrase before, then to the phrase after. `pos_orientations` has their probabilities at a boundary
    between two parts of speech. `uses` counts each phrase as it was inflected, alone and with each translation.
    """

    forms: list[Form]
    families: ndarray
    words: ndarray
    shares: ndarray
    log_scores: ndarray
    orientations: ndarray
    pos_orientations: ndarray
    uses: Counts

    def usual_orientations(self, units: Sequence[Unit], starts: ndarray, ends: ndarray) -> ndarray:
        """By the parts of speech on the two sides of each end."""
        pos = pos_numbers(["PUNCT", *(unit.pos for unit in units), "PUNCT"])
        before = self.pos_orientations[0, pos[starts], pos[starts + 1]]
        after = self.pos_orientations[1, pos[ends], pos[ends + 1]]
        return numpy.hstack([before, after])

    def novelty(self, units: Sequence[Unit], starts: ndarray, ends: ndarray) -> ndarray:
        """The probability that each stretch leaves to translations that were not seen with it."""
        phrases = phrase_hashes(hashes(unit.form.key for unit in units), starts, ends)
        return _FAMILY_WEIGHT / (self.uses.of(phrases) + _FAMILY_WEIGHT)

    def find(self, units: Sequence[Unit]) -> Found:
        starts, lengths = numpy.divmod(numpy.arange(len(units) * LONGEST), LONGEST)
        fits = starts + lengths < len(units)
        starts, ends = starts[fits], (starts + lengths + 1)[fits]
        families = phrase_hashes(hashes(unit.family for unit in units), starts, ends)
        firsts = self.families.searchsorted(families)
        sizes = self.families.searchsorted(families, side="right") - firsts
        stretches = numpy.arange(len(starts)).repeat(sizes)
        rows = numpy.arange(len(stretches)) + (firsts - sizes.cumsum() + sizes)[stretches]

        phrases = phrase_hashes(hashes(unit.form.key for unit in units), starts, ends)
        own_total = self.uses.of(phrases)[stretches]
        own = self.uses.of(mixed(phrases[stretches], rows))
        forward = (own + _FAMILY_WEIGHT * self.shares[rows]) / (own_total + _FAMILY_WEIGHT)
        seen = self.orientations[rows].astype("float32")
        count = seen[:, :3].sum(axis=1)
        usual = self.usual_orientations(units, starts, ends)[stretches]
        return Found(
            starts=starts[stretches],
            ends=ends[stretches],
            words=self.words[rows],
            scores=numpy.column_stack([numpy.log(forward), self.log_scores[rows], 1 / count, own == 0]),
            orientations=(seen + _ORIENTATION_WEIGHT * usual) / (count[:, None] + _ORIENTATION_WEIGHT),
        )

    def state(self) -> State:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_state(cls, state: State) -> "PhraseTable":
        return cls(**{**state, "forms": [Form(*form) for form in state["forms"]], "uses": Counts(*state["uses"])})
