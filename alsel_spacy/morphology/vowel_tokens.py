"""The tokens of a batch of analysed Docs, as the diacritizer's queries."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy
from numpy import ndarray
from spacy.morphology import Morphology
from spacy.parts_of_speech import ADJ, ADP, NOUN, NUM, PROPN, VERB, X
from spacy.tokens import Doc

from ..ml.batch import DocBatch
from ..ml.caching import ArrayCache, mixed
from ..text.spelling import normalize
from .vowel_queries import VowelQuery, inflection_of
from .written_words import WrittenWords

_ATTRIBUTES = ("ORTH", "SPACY", "IDX", "NORM", "POS", "MORPH", "LEMMA")
# By the number of a part of speech.
_IS_CONTENT_WORD = numpy.isin(numpy.arange(256), (NOUN, PROPN, ADJ, NUM, X, VERB))
_LETTER_COUNTS = ArrayCache("int64")
_INFLECTIONS = ArrayCache("int64")

# Several times quicker than the constructor, which is written in Python.
_query = partial(tuple.__new__, VowelQuery)


class VowelTokens:
    """The tokens of some Docs that are not blank. Those with equal `keys` have equal queries.

    Those with equal `inner_keys` differ at most in case and mood, which have no bearing on the inner vowels.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.batch = DocBatch(docs, *_ATTRIBUTES)
        self.words = WrittenWords(self.batch)
        self.places = numpy.flatnonzero(self.words.of_token >= 0)
        self.doc_numbers = self.batch.doc_of(self.places)
        self.owners = self.words.of_token[self.places]
        self.is_stem = self.places == self.words.stems[self.owners]
        self.is_attached = self.places > self.words.firsts[self.owners]
        self.neighbours = self._neighbours()
        self.letters_before = self._letters_before() * self.is_stem
        self.pronouns_after = (self.words.ends[self.owners] - self.places - 1) * self.is_stem
        columns = [self.column(name) for name in ("ORTH", "NORM", "POS", "LEMMA")]
        word_keys = self.words.keys[self.owners] * self.is_stem
        self.inner_keys = mixed(*columns, self._inflections(), word_keys, self.neighbours)
        self.keys = mixed(self.inner_keys, self.column("MORPH"))

    def column(self, attribute: str) -> ndarray:
        return self.batch[attribute][self.places]

    def following(self, values: ndarray) -> ndarray:
        """The value of the next token in the same Doc, or zero."""
        shifted = numpy.zeros_like(values)
        shifted[:-1] = values[1:] * (self.doc_numbers[1:] == self.doc_numbers[:-1])
        return shifted

    def _neighbours(self) -> ndarray:
        """A verb's preposition, a function word's pronoun or the part of speech after it, and such a pronoun's host."""
        pos = self.column("POS")
        norms = self.column("NORM")
        is_pronoun = self.places > self.words.stems[self.owners]
        is_function_word = ~_IS_CONTENT_WORD[pos]
        next_pos = self.following(pos)
        before_preposition = (pos == VERB) & (next_pos == ADP)
        before_pronoun = is_function_word & self.following(is_pronoun)
        neighbours = next_pos * is_function_word
        neighbours = numpy.where(before_preposition | before_pronoun, self.following(norms), neighbours)
        return numpy.where(is_pronoun, numpy.roll(norms * is_function_word, 1), neighbours)

    def _texts(self, attribute: str, some: ndarray) -> Iterator[str]:
        return self.batch.texts(attribute, self.places[some])

    def _inflections(self) -> ndarray:
        """For each token, a key that is equal for equal inflections."""
        return _INFLECTIONS(self.column("MORPH"), lambda new: map(hash, map(inflection_of, self._texts("MORPH", new))))

    def _letters_before(self) -> ndarray:
        """How many letters of its word come before each token."""
        batch = self.batch
        counts = _LETTER_COUNTS(batch["ORTH"], lambda new: map(len, map(normalize, batch.texts("ORTH", new))))
        in_batch = counts.cumsum() - counts
        return in_batch[self.places] - in_batch[self.words.firsts[self.owners]]

    def queries(self, some: ndarray) -> Iterator[VowelQuery]:
        words = numpy.array(self.words.texts(self.owners[some]), "object")
        rows = zip(
            self._texts("ORTH", some),
            self._texts("NORM", some),
            self._texts("LEMMA", some),
            self._texts("POS", some),
            ["" if morph == Morphology.EMPTY_MORPH else morph for morph in self._texts("MORPH", some)],
            numpy.where(self.is_stem[some], words, "").tolist(),
            self.letters_before[some].tolist(),
            self.pronouns_after[some].tolist(),
            map(self.batch.strings.__getitem__, self.neighbours[some].tolist()),
            strict=True,
        )
        return map(_query, rows)
