"""Translate segments: from the memory where it has them and the glossary allows, and otherwise by decoding."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from numpy import ndarray

from ..checks.translations import TranslationFinder
from ..lexicon.matcher import longest
from ..lexicon.passages import PassageReader
from .decoder import Decoder, Settings, Task
from .memory import Memory, recall
from .reading import SourceReader
from .writing import written

MAX_DRAFTS = 100
# Many derivations give the same words.
_DERIVATIONS_PER_DRAFT = 200


class Draft(NamedTuple):
    """`score` is the decoder's, and compares the drafts of one segment. The memory's translation has none."""

    text: str
    origin: Literal["memory", "decoder"]
    score: float | None = None


def _padded(draft: Draft, segment: str) -> Draft:
    """With the spaces at the segment's edges, which a program's messages rely on."""
    before, _, after = segment.partition(segment.strip()) if segment.strip() else (segment, "", "")
    return draft._replace(text=before + draft.text + after)


@dataclass
class Drafter:
    reader: SourceReader
    decoder: Decoder
    weights: ndarray
    settings: Settings
    memory: Memory

    @cached_property
    def _target(self) -> PassageReader:
        return PassageReader(self.reader.target)

    @cached_property
    def _finder(self) -> TranslationFinder:
        rules = self.reader.glossary.rules
        return TranslationFinder((text for rule in rules for text in [*rule.preferred, *rule.forbidden]), self._target)

    def _obeys_glossary(self, segment: str, translation: str) -> bool:
        (source,) = self.reader.passages.read([segment])
        (target,) = self._target.read([translation])
        matches = list(self.reader.glossary.matches(source.words))
        preferred = [match.value.preferred for match in longest(match for match in matches if match.value.preferred)]
        forbidden = {text for match in matches for text in match.value.forbidden}.difference(*preferred)
        possible = {use.value for use in self._finder.possibly_in(target)}
        sure = {use.value for use in longest(self._finder.surely_in(target))}
        return forbidden.isdisjoint(sure) and not any(map(possible.isdisjoint, preferred))

    def remembers(self, segment: str) -> bool:
        return recall(self.memory, segment) is not None

    def _remembered(self, segment: str) -> list[Draft]:
        translation = recall(self.memory, segment)
        if translation is None or (self.reader.glossary.rules and not self._obeys_glossary(segment, translation)):
            return []
        return [Draft(translation, "memory")]

    def _decoded(self, task: Task, count: int) -> list[Draft]:
        derivations = 1 if count == 1 else count * _DERIVATIONS_PER_DRAFT
        found = self.decoder.decode(task, self.weights, self.settings, derivations)
        drafts: dict[str, Draft] = {}
        for n in found.distinct():
            score = float(found.scores[n])
            text = written(task.source, found.steps(n), self.reader.target.lang)
            drafts.setdefault(text, Draft(text, "decoder", round(score, 3)))
            if len(drafts) == count:
                break
        return list(drafts.values())

    def drafts(self, segments: Sequence[str], count: int = 1) -> list[list[Draft]]:
        """Up to `count` different ones for each segment, the best first."""
        found = list(map(self._remembered, segments))
        wanting = [n for n, drafts in enumerate(found) if len(drafts) < count]
        sources = self.reader.read([segments[n] for n in wanting]) if wanting else []
        tasks = self.decoder.tasks([source for source in sources if source.units])
        for n, source in zip(wanting, sources, strict=True):
            decoded = (
                self._decoded(next(tasks), count) if source.units else [Draft(source.text.strip(), "decoder", 0.0)]
            )
            known = {draft.text for draft in found[n]}
            found[n] = [*found[n], *(draft for draft in decoded if draft.text not in known)][:count]
        return [[_padded(draft, segment) for draft in own] for own, segment in zip(found, segments, strict=True)]
