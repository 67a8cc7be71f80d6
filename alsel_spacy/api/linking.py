"""Analyse both sides of some segments without their codes, and link their words."""

from collections.abc import Sequence

from spacy.language import Language

from ..bitext.pairs import Segment
from ..bitext.plain_text import without_codes
from ..lexicon.linked_passages import LinkedPassages
from ..lexicon.passages import PassageReader
from ..pipeline.proposer import proposer_of
from .explaining import context_model_of


class SegmentLinker:
    def __init__(self, nlp: Language) -> None:
        proposer = proposer_of(nlp)
        self.model = context_model_of(nlp)
        self.source = proposer.reader
        self.target = PassageReader(proposer.target)

    def link(self, segments: Sequence[Segment]) -> list[LinkedPassages]:
        plain_sources = [without_codes(segment.source, segment.target) for segment in segments]
        plain_targets = [without_codes(segment.target, segment.source) for segment in segments]
        sides = [self.source.encode(plain_sources), self.target.encode(plain_targets)]
        sources = self.source.passages([segment.source for segment in segments], plain_sources, sides[0])
        targets = self.target.passages([segment.target for segment in segments], plain_targets, sides[1])
        return list(map(LinkedPassages.of, sources, targets, self.model.align(sides)))
