"""Turn a learned pipeline's alignments into a phrase table."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..bitext.pairs import Pair, as_pairs
from ..mt.phrases import Aligned, Unit, phrase_table
from ..mt.schemes import Scheme, reduced, word_segments
from ..text.entities import unescape
from ..text.spelling import is_blank
from ..util.workers import Workers
from ..util.zones import memory_zone
from .using import BATCH, Aligning


def _units(doc: Doc, scheme: Scheme, reduce: bool) -> list[Unit]:
    if doc.lang_ != "ar":
        return [Unit("_".join(t.text.split()), t.idx, t.pos_ == "DET") for t in doc if not is_blank(t.text)]
    segments = (segment for _, found in word_segments(doc, scheme) for segment in found)
    return [Unit(reduced(s.text) if reduce else s.text, s.start, s.start == s.end) for s in segments]


def _aligned(shared: tuple[Aligning, Scheme, bool], pairs: list[Pair]) -> list[Aligned]:
    aligning, scheme, reduce = shared
    sides, tokens = [], []
    for analyser, texts in zip(aligning.analysers, zip(*pairs, strict=True), strict=False):
        with memory_zone(analyser.nlp):
            docs = analyser.pipe(map(unescape, texts))
            sides.append(analyser.encoder(docs))
            tokens.append([_units(doc, scheme, reduce) for doc in docs])
    return list(map(Aligned.of, zip(*tokens, strict=True), aligning.model.align(sides)))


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
    parts = (workers or Workers()).processes(
        _aligned, (Aligning(nlp), scheme, reduce), minibatch(as_pairs(pairs), BATCH)
    )
    return phrase_table((pair for part in parts for pair in part if pair.source and pair.target), max_length, min_count)
