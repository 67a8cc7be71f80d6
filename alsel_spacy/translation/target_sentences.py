"""What the two language models learn from: the corpus's target side, and then any further text."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy
from numpy import ndarray
from spacy.util import minibatch

from ..bitext.analysis import SHARD
from ..bitext.corpus import ParallelCorpus
from ..bitext.markup import plain_text
from ..bitext.privacy import Segments
from ..text.redaction import redact
from ..util.storage import StoredPairs
from .analysing import analyse
from .corpus import AlignedCorpus
from .kneser_ney import estimate
from .language_model import LanguageModel
from .reading import SourceReader
from .units import Form

_WORD_ORDER = 4
_CLASS_ORDER = 5


def _forms_of(reader: SourceReader, lines: list[str]) -> list[list[Form]]:
    return [[unit.form for unit in units] for units in analyse(reader.target, lines, reader.scheme).units]


class _SegmentsApart(Segments):
    """Further text may hold the corpus's own sentences, so what is once in each of the two does not recur."""

    def __init__(self, fingerprints: ndarray, is_further: ndarray) -> None:
        self.fingerprints = fingerprints
        self.is_further = is_further

    def among(self, is_chosen: ndarray) -> Segments:
        return _SegmentsApart(self.fingerprints[is_chosen], self.is_further[is_chosen])

    def recurring(self, items: ndarray, pairs: ndarray, size: int) -> ndarray:
        further = self.is_further[pairs]
        in_corpus = super().recurring(items[~further], pairs[~further], size)
        return in_corpus | super().recurring(items[further], pairs[further], size)


@dataclass
class TargetSentences:
    """`tokens` number `forms`."""

    forms: list[Form]
    tokens: ndarray
    lengths: ndarray
    segments: Segments | None

    @classmethod
    def of(
        cls, corpus: ParallelCorpus, aligned: AlignedCorpus, reader: SourceReader, lines: Iterable[str]
    ) -> "TargetSentences":
        numbers = {form: n for n, form in enumerate(aligned.forms)}
        tokens = [aligned.target]
        lengths = [numpy.diff(aligned.target_starts)]
        texts = filter(None, (plain_text(unicodedata.normalize("NFC", line)) for line in lines))
        further = StoredPairs((text, text) for text in (map(redact, texts) if corpus.segments else texts))
        for batch in corpus.workers.processes(_forms_of, reader, minibatch((text for text, _ in further), SHARD)):
            tokens.append(numpy.array([numbers.setdefault(form, len(numbers)) for form in chain(*batch)], "int32"))
            lengths.append(numpy.array(list(map(len, batch))))
        segments = None
        if corpus.segments:
            fingerprints = Segments(chain(corpus.pairs, further)).fingerprints
            segments = _SegmentsApart(fingerprints, numpy.arange(len(fingerprints)) >= len(aligned))
        return cls(list(numbers), numpy.concatenate(tokens), numpy.concatenate(lengths), segments)

    def _estimate(self, names: Sequence[str], order: int, is_used: ndarray) -> LanguageModel:
        """`names` has each form's word. `is_used` chooses among the corpus's pairs."""
        is_used = numpy.pad(is_used, (0, len(self.lengths) - len(is_used)), constant_values=True)
        numbers: dict[str, int] = {}
        words = numpy.array([numbers.setdefault(name, len(numbers)) for name in names])
        tokens = words[self.tokens[is_used.repeat(self.lengths)]]
        starts = numpy.concatenate([[0], self.lengths[is_used].cumsum()])
        return estimate(list(numbers), tokens, starts, order, self.segments.among(is_used) if self.segments else None)

    def language_model(self, is_used: ndarray) -> LanguageModel:
        return self._estimate([form.key for form in self.forms], _WORD_ORDER, is_used)

    def class_model(self, is_used: ndarray) -> LanguageModel:
        return self._estimate([form.word_class for form in self.forms], _CLASS_ORDER, is_used)
