"""The `alsel_sentencizer` component."""

from collections.abc import Sequence

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from ..ml.batch import Batch
from ..ml.caching import ArrayCache
from ..text.sentences import line_starts, may_end_sentence, sentence_starts
from .component import BatchComponent, Scorer

_ENDS = ArrayCache("bool")


class Sentencizer(BatchComponent):
    def __init__(self, name: str, *, lines: bool, scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.lines = lines

    def annotate(self, docs: Sequence[Doc]) -> None:
        batch = Batch(docs, "ORTH", "SPACY", "SENT_START")
        firsts, lasts = batch.starts[:-1], batch.starts[1:]
        unknown = numpy.bincount(batch.doc_of(numpy.flatnonzero(batch["SENT_START"] == 0)), minlength=len(docs)) > 0
        flags = numpy.where(unknown.repeat(lasts - firsts), -1, batch["SENT_START"].astype("int64"))
        flags[firsts[unknown]] = 1
        ends = numpy.flatnonzero(_ENDS(batch["ORTH"], lambda new: map(may_end_sentence, batch.texts("ORTH", new))))
        owners = batch.doc_of(ends)
        starts: list[bool] = []
        several = numpy.zeros(len(docs), "bool")
        several[owners[unknown[owners] & (ends + 1 < lasts[owners])]] = True
        for first, last in zip(firsts[several].tolist(), lasts[several].tolist(), strict=True):
            words = batch.tokens[first:last]
            starts += line_starts(words) if self.lines else sentence_starts(words, batch["SPACY"][first:last].tolist())
        flags[several.repeat(lasts - firsts)] = numpy.where(starts, 1, -1)
        given = batch["SENT_START"].astype("int64")
        batch.write(SENT_START=numpy.where(given != 0, given, flags))


@Language.factory(
    "alsel_sentencizer",
    assigns=["token.is_sent_start"],
    default_config={"lines": False, "scorer": {"@scorers": "spacy.senter_scorer.v1"}},
    default_score_weights={"sents_f": 0.0},
)
def make_sentencizer(nlp: Language, name: str, lines: bool, scorer: Scorer | None) -> Sentencizer:
    return Sentencizer(name, lines=lines, scorer=scorer)
