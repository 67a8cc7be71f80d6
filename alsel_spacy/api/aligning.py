"""Link the words of sentence pairs with a learned pipeline."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.util import minibatch

from ..alignment.links import Alignment
from ..bitext.analysis import Analyser
from ..bitext.encoding import EncodedText
from ..bitext.pairs import Pair, as_pairs
from ..pipeline.proposer import proposer_of
from ..text.entities import escaped_offsets, unescape
from ..util.workers import Workers
from ..util.zones import memory_zone
from .explaining import context_model_of

PAIRS_PER_BATCH = 500


class PairAligner:
    """What a worker needs to align pairs: the model, and an analyser for each side."""

    def __init__(self, nlp: Language) -> None:
        proposer = proposer_of(nlp)
        self.model = context_model_of(nlp)
        self.source = proposer.source(nlp).without_syntax()
        self.target = proposer.target

    def encode(self, pairs: list[Pair]) -> list[EncodedText]:
        """The source side and the target side, with HTML entities decoded."""
        return [
            _encode(self.source, [pair.source for pair in pairs]),
            _encode(self.target, [pair.target for pair in pairs]),
        ]


def _encode(analyser: Analyser, texts: list[str]) -> EncodedText:
    with memory_zone(analyser.nlp):
        return analyser.encode([unescape(text) for text in texts])


def _in_escaped_text(pair: Pair, links: Alignment) -> Alignment:
    """Links between the decoded texts, moved to the characters of the texts as they were given."""
    if "&" not in pair.source and "&" not in pair.target:
        return links
    source = escaped_offsets(pair.source)
    target = escaped_offsets(pair.target)
    moved = [
        (source[source_start], source[source_end], target[target_start], target[target_end])
        for source_start, source_end, target_start, target_end in links
    ]
    return Alignment(moved, links.scores, links.score)


def _align_batch(aligner: PairAligner, pairs: list[Pair]) -> list[tuple[Pair, Alignment]]:
    alignments = aligner.model.align(aligner.encode(pairs))
    return [(pair, _in_escaped_text(pair, links)) for pair, links in zip(pairs, alignments, strict=True)]


def align(
    nlp: Language, pairs: Iterable[Sequence[str]], workers: Workers | None = None
) -> Iterator[tuple[Pair, Alignment]]:
    """Each pair with its links: (source start, source end, target start, target end), in characters."""
    workers = workers or Workers()
    batches = minibatch(as_pairs(pairs), PAIRS_PER_BATCH)
    for aligned in workers.processes(_align_batch, PairAligner(nlp), batches):
        yield from aligned
