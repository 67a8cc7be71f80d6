"""The lemmas that the lexicon offers many tokens, as arrays. It applies `lemma_candidates` to numbers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy

from ..ml.caching import LIMIT_OF_LARGE, Numbering, tabulated
from .analysis_arrays import analysis_arrays
from .analysis_features import number_by
from .analyzer import Analysis, Outline, lexicon
from .lemma_candidates import (
    FORMS,
    NAMES_AND_FOREIGN,
    PENALTIES,
    count_disagreements,
    lemma_forms,
    lemma_in_form,
    wanted_outline,
)
from .lemma_kernels import fitting_rows
from .lemma_types import Query

_PENALTIES = numpy.array(PENALTIES)
_FRAME_TRAITS = numpy.dtype([("kind", "int64"), ("outline", "int64", len(Outline._fields))])
# What follows for an analysis from the tagger's view. `has_form` has a flag for each of `FORMS`.
_VERDICT = numpy.dtype([("disagreements", "int64"), ("has_form", "bool", len(FORMS))])


class FrameKind(NamedTuple):
    """What the ranking sees of a frame. Frames that differ only in their clitics are of one kind."""

    stem_tag: str
    category: str
    # The suffix's tags, without a pronoun's.
    suffix_tags: str
    has_article: bool
    classical: bool
    ending: str
    suffix_start: tuple[str, ...]
    conjugation: str


# What the tagger said of a token: its part of speech, features and mood.
TAGGINGS: Numbering[tuple[str, str, str]] = Numbering()
KINDS: Numbering[FrameKind] = Numbering()


@tabulated(_FRAME_TRAITS)
def _frame_traits(number: int) -> tuple[int, Outline]:
    frame = lexicon().frame(number)
    kind = FrameKind(
        stem_tag=frame.stem_tags[-1],
        category=frame.category,
        suffix_tags="+".join([tag for tag in frame.suffix.tags if "PRON" not in tag]),
        has_article="DET" in frame.prefix.tags,
        classical=frame.classical,
        ending=frame.ending,
        suffix_start=frame.suffix.tags[:1],
        conjugation=frame.conjugation,
    )
    return KINDS[kind], frame.outline


@tabulated(_VERDICT, limit=LIMIT_OF_LARGE)
def _verdicts(tagging: int, kind_number: int, is_own_lemma: bool) -> tuple[int, list[bool]]:
    pos, features, mood = TAGGINGS.value(tagging)
    kind = KINDS.value(kind_number)
    number = number_by(kind.ending, is_own_lemma)
    count = count_disagreements(pos, features, mood, kind.stem_tag, number, kind.conjugation)
    forms = lemma_forms(kind.category, kind.ending, pos)
    return count, [form in forms for form in FORMS]


@tabulated("object")
def _lemmas(stem: int, form: int) -> str:
    return lemma_in_form(lexicon().stems[stem], form)


class LemmaRows:
    """A row for each lemma of each of the `fitting_analyses` of one or more queries, which are of open classes."""

    def __init__(self, queries: Sequence[Query]) -> None:
        found = analysis_arrays([query.word for query in queries])
        frame_traits = _frame_traits(found.frames)
        wanted = numpy.array(list(map(wanted_outline, queries)))
        is_name = numpy.array([query.pos in NAMES_AND_FOREIGN for query in queries])
        owners, fitting = fitting_rows(found.starts, found.lapses, frame_traits["outline"].copy(), wanted, is_name)

        taggings = numpy.array([TAGGINGS[query.pos, query.features, query.mood] for query in queries])[owners]
        kinds = frame_traits["kind"][fitting]
        verdicts = _verdicts(taggings, kinds, lexicon().is_own_lemma[found.stems[fitting]])
        places, self.forms = verdicts["has_form"].nonzero()
        rows = fitting[places]

        self.taggings = taggings[places]
        self.kinds = kinds[places]
        self.disagreements = verdicts["disagreements"][places]
        self.stems = found.stems[rows]
        self.lapses = found.lapses[rows]
        self.frequencies = found.frequencies[rows]
        self.likelihoods = self.frequencies * _PENALTIES[self.disagreements]
        self._frames = found.frames[rows]
        self._starts = owners[places].searchsorted(numpy.arange(len(queries) + 1)).tolist()
        self._lemmas = _lemmas(self.stems, self.forms).tolist()

    def by_lemma(self, query_number: int) -> dict[str, list[int]]:
        """Each lemma that the lexicon offers, with its rows."""
        by_lemma: dict[str, list[int]] = {}
        for row in range(self._starts[query_number], self._starts[query_number + 1]):
            if lemma := self._lemmas[row]:
                by_lemma.setdefault(lemma, []).append(row)
        return by_lemma

    def analysis(self, row: int) -> Analysis:
        return lexicon().analysis(self._frames.item(row), self.stems.item(row), self.lapses.item(row))

    def likeliest(self, rows: list[int]) -> Analysis | None:
        return self.analysis(max(rows, key=self.likelihoods.item)) if rows else None
