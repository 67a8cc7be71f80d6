"""Check translations against a pipeline's glossary and usual terms."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.util import minibatch

from ..bitext.pairs import Pair, as_pairs, whole
from ..checks.checking import Checker, Departure
from ..pipeline.proposer import proposer_of
from ..text.entities import unescape
from ..util.workers import Workers
from .aligning import PAIRS_PER_BATCH, PairAligner


def _check_batch(shared: tuple[PairAligner, Checker], pairs: list[Pair]) -> list[tuple[Pair, Departure]]:
    aligner, checker = shared
    sides = aligner.encode(pairs)
    found = []
    for number, links in enumerate(aligner.model.align(sides)):
        pair = pairs[number]
        source = unescape(pair.source)
        target = unescape(pair.target)
        if not target.strip():
            continue
        for departure in checker.departures(sides, number, (source, target), links):
            found.append((pair, departure))
    return found


def check(
    nlp: Language, pairs: Iterable[Sequence[str]], workers: Workers | None = None
) -> Iterator[tuple[Pair, Departure]]:
    """Each departure from the glossary or from the corpus's usual term, with its pair."""
    workers = workers or Workers()
    aligner = PairAligner(nlp)
    proposer = proposer_of(nlp)
    checker = Checker(proposer.lexicon, proposer.glossary, proposer.target)
    with_drafts = map(whole, as_pairs(pairs))
    batches = minibatch(with_drafts, PAIRS_PER_BATCH)
    for departures in workers.processes(_check_batch, (aligner, checker), batches):
        yield from departures
