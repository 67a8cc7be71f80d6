"""Every way to translate each stretch of a sentence, with its features."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..bitext.encoding import key_function
from .corpus import LONGEST
from .features import COLUMNS, OF_OPTIONS
from .language_model import UNKNOWN, LanguageModel
from .phrase_table import NO_WORD, SCORES, PhraseTable, hashes
from .source import Source
from .units import Form

# The selector's probability for a translation that it does not propose.
_UNPROPOSED = 0.02
_MOST_EXPECTED = 5


class Vocabulary:
    """Numbers the table's forms, and those that a batch adds. Each array has a last entry for `NO_WORD`."""

    def __init__(
        self, forms: Sequence[Form], language_model: LanguageModel, class_model: LanguageModel, lang: str
    ) -> None:
        self.language_model = language_model
        self.class_model = class_model
        self.lang = lang
        self.forms = list(forms)
        self.numbers = {form: n for n, form in enumerate(forms)}
        self.model_words = numpy.append(language_model.numbered(form.key for form in forms), NO_WORD).astype("int32")
        classes = class_model.numbered(form.word_class for form in forms)
        self.model_classes = numpy.append(classes, NO_WORD).astype("int32")
        self.edges = numpy.array([*((form.starts_word, form.ends_word) for form in forms), (True, True)])
        self.keys = hashes([*(form.key for form in forms), ""])
        self.lemmas = hashes([*(form.lemma for form in forms), ""])
        self.stems = self.stems_of([*(form.lemma for form in forms), ""])

    def stems_of(self, lemmas: Iterable[str]) -> ndarray:
        return hashes(map(key_function(self.lang), lemmas))

    def extended(self, forms: Iterable[Form]) -> "Vocabulary":
        new = [form for form in dict.fromkeys(forms) if form not in self.numbers]
        extended = Vocabulary(new, self.language_model, self.class_model, self.lang)
        extended.forms = self.forms + new
        extended.numbers = self.numbers | {form: n for n, form in enumerate(new, len(self.forms))}
        for name in ("model_words", "model_classes", "edges", "keys", "lemmas", "stems"):
            setattr(extended, name, numpy.concatenate([getattr(self, name)[:-1], getattr(extended, name)]))
        return extended


class Options(NamedTuple):
    """A row for each. `orientations` are log probabilities. A `last_resort` leaves a word untranslated."""

    starts: ndarray
    ends: ndarray
    words: ndarray
    features: ndarray
    orientations: ndarray
    is_last_resort: ndarray

    def rows(self, chosen: ndarray) -> "Options":
        return Options(*(column[chosen] for column in self))

    def are(self, origin: str) -> ndarray:
        return self.features[:, COLUMNS[origin]] > 0


def _from_table(source: Source, table: PhraseTable, width: int) -> Options:
    found = table.find(source.units)
    words = numpy.full((len(found.words), width), NO_WORD, "int32")
    words[:, :LONGEST] = found.words
    features = numpy.zeros((len(words), len(OF_OPTIONS)))
    features[:, [COLUMNS[name] for name in SCORES]] = found.scores
    return Options(found.starts, found.ends, words, features, found.orientations, numpy.zeros(len(words), "bool"))


def _from_offers(source: Source, table: PhraseTable, vocabulary: Vocabulary, width: int) -> Options:
    starts = numpy.array([offer.units.start for offer in source.offers])
    ends = numpy.array([offer.units.stop for offer in source.offers])
    probabilities = numpy.array([offer.probability for offer in source.offers])
    words = numpy.full((len(starts), width), NO_WORD, "int32")
    features = numpy.zeros((len(starts), len(OF_OPTIONS)))
    for row, offer in enumerate(source.offers):
        words[row, : len(offer.forms)] = [vocabulary.numbers[form] for form in offer.forms]
        features[row, COLUMNS[offer.origin]] = 1
    is_last_resort = probabilities == 0
    forward = numpy.where(is_last_resort, 1, probabilities) * table.novelty(source.units, starts, ends)
    features[:, COLUMNS["forward"]] = numpy.log(forward)
    return Options(starts, ends, words, features, table.usual_orientations(source.units, starts, ends), is_last_resort)


def _selector_scores(source: Source, options: Options, vocabulary: Vocabulary) -> ndarray:
    """For each word of an option's source, the log of the selector's probability for what its translation has."""
    stems = numpy.zeros((len(source.units), _MOST_EXPECTED), "uint64")
    probabilities = numpy.zeros(stems.shape)
    for position, expected in source.expected.items():
        stems[position, : len(expected)] = vocabulary.stems_of(expected)[:_MOST_EXPECTED]
        probabilities[position, : len(expected)] = list(expected.values())[:_MOST_EXPECTED]
    has_candidates = probabilities.sum(axis=1) > 0
    scores = numpy.zeros(len(options.starts))
    for offset in range((options.ends - options.starts).max()):
        rows = numpy.flatnonzero(options.starts + offset < options.ends)
        rows = rows[has_candidates[options.starts[rows] + offset]]
        positions = options.starts[rows] + offset
        is_there = (vocabulary.stems[options.words[rows]][:, :, None] == stems[positions, None, :]).any(axis=1)
        scores[rows] += numpy.log(_UNPROPOSED + (is_there * probabilities[positions]).max(axis=1))
    return scores


def options_for(source: Source, table: PhraseTable, vocabulary: Vocabulary) -> Options:
    width = max(LONGEST, *(len(offer.forms) for offer in source.offers))
    parts = [_from_table(source, table, width), _from_offers(source, table, vocabulary, width)]
    options = Options(*map(numpy.concatenate, zip(*parts, strict=True)))
    lengths = (options.words != NO_WORD).sum(axis=1)
    options.features[:, COLUMNS["selector"]] = _selector_scores(source, options, vocabulary)
    options.features[:, COLUMNS["dropped"]] = lengths == 0
    options.features[:, COLUMNS["phrases"]] = 1
    options.features[:, COLUMNS["words"]] = lengths
    options.features[:, COLUMNS["unknown_words"]] = (vocabulary.model_words[options.words] == UNKNOWN).sum(axis=1)
    return options._replace(orientations=numpy.log(options.orientations))
