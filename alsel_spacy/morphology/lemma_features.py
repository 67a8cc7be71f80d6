"""The features by which a token's possible lemmas are ranked, for many tokens at a time.

Saved weights depend on their exact spelling. A flag is a feature whose value is 1.
"""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.caching import LIMIT_OF_LARGE, Numbering, cached_large, distinct, tabulated
from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold
from .analyzer import lexicon, plain_lemma
from .lemma_candidates import OPEN_CLASSES, features_of, lemma_in_form
from .lemma_kernels import STEM_TRAITS, best_spelt_flags, summaries_of
from .lemma_rows import KINDS, TAGGINGS, LemmaRows
from .lemma_types import Query
from .ranking import FeatureValues
from .tables import headword, shape_of

_ENDING_LETTERS = "ةيات"
# Logarithms are scaled to about the size of the other features.
_LOG_SCALE = 0.3
# The flags that analyses have.
_FLAGS: Numbering[str] = Numbering()


class Option(NamedTuple):
    """A lemma that a token may have, with its `LemmaRows`, if the lexicon gives it.

    The counts are the training data's: of the lemma, and of the token's form with that lemma.
    """

    query: Query
    lemma: str
    rows: list[int]
    is_first: bool
    lemma_count: int
    form_count: int


@tabulated(STEM_TRAITS, limit=LIMIT_OF_LARGE)
def _stem_traits(number: int, form: int) -> tuple:
    stem = lexicon().stems[number]
    lemma = lemma_in_form(stem, form)
    senses = stem.gloss.count(";") + 1
    is_adjective = "ADJ" in stem.tags
    is_feminine = lemma != plain_lemma(stem.lemma)
    last_letter = ord(lemma[-1]) if lemma[-1] in _ENDING_LETTERS else 0
    is_lemma = fold(lemma).rstrip("ه") == fold(from_buckwalter(stem.spelling)).rstrip("ه")
    shape_flag = _FLAGS[f"shape {shape_of(headword(stem.lemma))}"]
    return senses, is_adjective, is_feminine, last_letter, is_lemma, shape_flag


@tabulated("int32", width=8, limit=LIMIT_OF_LARGE)
def _agreement_flags(tagging: int, kind_number: int, lapse: int, letter_code: int, is_lemma: bool) -> list[int]:
    """What the tagger said, paired with what the analysis says."""
    pos, features, _ = TAGGINGS.value(tagging)
    morph = features_of(features)
    kind = KINDS.value(kind_number)
    last_letter = chr(letter_code) if letter_code else ""
    names = [
        f"lapse {lapse} {kind.classical}",
        f"pos {pos} {kind.stem_tag} {morph.get('Aspect')}",
        f"category {pos} {kind.category}",
        f"ending {pos} {kind.suffix_tags} {last_letter}",
        f"number {pos} {morph.get('Number')} {is_lemma} {kind.suffix_tags}",
        f"gender {pos} {morph.get('Gender')} {last_letter == 'ة'} {is_lemma}",
        f"voice {morph.get('Voice')} {'Pass' in kind.category}",
        f"article {pos} {kind.has_article}",
    ]
    return list(map(_FLAGS.__getitem__, names))


def _measures(options: Sequence[Option], summaries: ndarray) -> FeatureValues:
    """The features that every option has, each with a value of its own."""
    is_unlisted = summaries["senses"] == 0
    return FeatureValues.of_columns(
        count=numpy.log1p([option.lemma_count for option in options]),
        form=numpy.log1p([option.form_count for option in options]),
        first=numpy.array([option.is_first for option in options]),
        unlisted=is_unlisted,
        senses=numpy.log1p(summaries["senses"]),
        frequency=_LOG_SCALE * numpy.log(numpy.where(is_unlisted, 1, summaries["frequency"])),
        likelihood=_LOG_SCALE * numpy.log(numpy.where(is_unlisted, 1, summaries["likelihood"])),
    )


def _context_flags(query: Query, lemma: str) -> list[str]:
    """What is learned for each lemma alone: its usual class, number, voice, mood and preposition."""
    features = features_of(query.features)
    if OPEN_CLASSES[query.pos] == "n":
        return [f"{lemma} as {query.pos}", f"{lemma} in {features.get('Number')}"]
    mood = features_of(query.mood)
    return [
        f"{lemma} in {features.get('Voice')} {features.get('Aspect')}",
        f"{lemma} in {mood.get('Mood')}",
        f"{lemma} in person {mood.get('Person')}",
        f"{lemma} before {'a pronoun' if query.after else query.preposition}",
    ]


@cached_large
def _summary_flags(pos: str, fewest: int, is_feminine: bool, is_adjective: bool, first_kind: int) -> list[str]:
    suffix_start = KINDS.value(first_kind).suffix_start
    return [f"disagreements {pos} {fewest}", f"made feminine {is_feminine} {is_adjective} {suffix_start}"]


def _own_flags(options: Sequence[Option], summaries: ndarray, kinds: ndarray) -> FeatureValues:
    names = []
    counts = []
    columns = [summaries[name].tolist() for name in ("disagreements", "is_feminine", "is_adjective")]
    for option, fewest, is_feminine, is_adjective in zip(options, *columns, strict=True):
        own = _context_flags(option.query, option.lemma)
        if option.rows:
            own += _summary_flags(option.query.pos, fewest, is_feminine, is_adjective, kinds.item(option.rows[0]))
        names += own
        counts.append(len(own))
    owners = numpy.arange(len(options)).repeat(counts)
    return FeatureValues(names, owners, numpy.arange(len(names)), numpy.ones(len(names)))


def _flags_of_analyses(table: LemmaRows, rows: ndarray, starts: ndarray, stems: ndarray) -> FeatureValues:
    lapses = table.lapses[rows]
    taggings = table.taggings[rows]
    agreement = _agreement_flags(taggings, table.kinds[rows], lapses, stems["last_letter"], stems["is_lemma"])
    owners, flags = best_spelt_flags(starts, lapses, numpy.column_stack([agreement, stems["shape_flag"]]))
    numbers, _, places = distinct(flags)
    names = list(map(_FLAGS.value, numbers.tolist()))
    return FeatureValues(names, owners, places.astype("int64"), numpy.ones(len(flags)))


def describe(options: Sequence[Option], table: LemmaRows) -> list[FeatureValues]:
    """The features of one or more options, in parts."""
    own_rows = [option.rows for option in options]
    starts = numpy.array([0, *accumulate(map(len, own_rows))])
    rows = numpy.fromiter(chain.from_iterable(own_rows), "int64")
    stems = _stem_traits(table.stems[rows], table.forms[rows])
    summaries = summaries_of(starts, table.frequencies[rows], table.likelihoods[rows], table.disagreements[rows], stems)
    return [
        _measures(options, summaries),
        _own_flags(options, summaries, table.kinds),
        _flags_of_analyses(table, rows, starts, stems),
    ]
