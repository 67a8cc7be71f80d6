"""Turn a learned pipeline's alignments into a phrase table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..bitext.analysis import Analyser
from ..bitext.encoding import EncodedText
from ..bitext.pairs import Pair, as_pairs
from ..mt.phrases import Aligned, Unit, phrase_table
from ..mt.schemes import Scheme, reduced, word_segments
from ..text.entities import unescape
from ..text.spelling import is_blank
from ..util.workers import Workers
from ..util.zones import memory_zone
from .aligning import PAIRS_PER_BATCH, PairAligner


def _units(doc: Doc, scheme: Scheme, reduce: bool) -> list[Unit]:
    """What the table counts as words: Arabic's segments, and any other language's tokens."""
    units = []
    if doc.lang_ == "ar":
        for _, segments in word_segments(doc, scheme):
            for segment in segments:
                text = reduced(segment.text) if reduce else segment.text
                units.append(Unit(text, segment.start, segment.start == segment.end))
    else:
        for token in doc:
            if not is_blank(token.text):
                units.append(Unit("_".join(token.text.split()), token.idx, token.pos_ == "DET"))
    return units


def _analyse(
    analyser: Analyser, texts: list[str], scheme: Scheme, reduce: bool
) -> tuple[EncodedText, list[list[Unit]]]:
    with memory_zone(analyser.nlp):
        docs = analyser.pipe(map(unescape, texts))
        return analyser.encoder(docs), [_units(doc, scheme, reduce) for doc in docs]


def _align_batch(shared: tuple[PairAligner, Scheme, bool], pairs: list[Pair]) -> list[Aligned]:
    aligner, scheme, reduce = shared
    source, source_units = _analyse(aligner.source, [pair.source for pair in pairs], scheme, reduce)
    target, target_units = _analyse(aligner.target, [pair.target for pair in pairs], scheme, reduce)
    units = zip(source_units, target_units, strict=True)
    return list(map(Aligned.of, units, aligner.model.align([source, target])))


def phrases(
    nlp: Language,
    pairs: Iterable[Sequence[str]],
    scheme: Scheme = "D0",
    *,
    reduce: bool = False,
    max_length: int = 7,
    min_count: int = 1,
    workers: Workers | None = None,
) -> Iterator[str]:
    """The lines of a Moses phrase table for some pairs. Their Arabic side is segmented by `scheme`."""
    workers = workers or Workers()
    batches = minibatch(as_pairs(pairs), PAIRS_PER_BATCH)
    results = workers.processes(_align_batch, (PairAligner(nlp), scheme, reduce), batches)
    aligned = (pair for pair in chain.from_iterable(results) if pair.source and pair.target)
    return phrase_table(aligned, max_length, min_count)
