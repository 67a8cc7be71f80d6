"""Gather what the selector, the lexicons and the glossary offer for the words of segments."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..bitext.analysis import Analyser
from ..lexicon.glossary import Candidates, Glossary, Ruling
from ..lexicon.matcher import Match, longest
from ..lexicon.passages import PassageReader
from ..mt.schemes import Scheme
from ..selection.context_model import ContextModel
from ..text.spelling import has_arabic, normalize
from .analysing import Analysed, analyse
from .literals import with_lone_capitals
from .offering import Offerer, Proposal
from .source import Source
from .source_order import target_order, without_agreeing_articles
from .tags import blocks_and_walls, tags_of
from .units import PASSED, Form, Unit

# Of a word's candidates, and of its spellings in the other script.
_MOST_CANDIDATES = 5
_MOST_SPELLINGS = 2


class _Sentence:
    """Finds the units of a sentence's tokens, which are numbered through the batch."""

    def __init__(self, analysed: Analysed, n: int) -> None:
        self.units = analysed.units[n]
        self.tokens = range(*analysed.encoded.starts[n : n + 2].tolist())
        self._spans = analysed.encoded.spans
        self._starts = [unit.start for unit in self.units]

    def units_of(self, first: int, end: int) -> range:
        start = bisect(self._starts, self._spans[first, 0]) - 1
        return range(start, bisect(self._starts, self._spans[end - 1, 1] - 1))


@dataclass
class SourceReader:
    """`seen` are the forms of the phrase table."""

    passages: PassageReader
    target: Analyser
    model: ContextModel
    glossary: Glossary
    scheme: Scheme
    reorders: bool
    seen: Sequence[Form]

    def __post_init__(self) -> None:
        self.lang = self.passages.lang
        self._offerer = Offerer(self.lang, self.target, self.scheme, self.seen)

    def _needs_no_lexicon(self, unit: Unit) -> bool:
        """A literal, a word that is already in the target's script, or one such as أين that is tagged as an adverb."""
        if unit.form.key in PASSED or (self.lang == "ar" and not has_arabic(unit.form.text)):
            return True
        return unit.form.key in self._offerer.function_words and unit.pos in ("ADV", "X")

    def _spellings(self, unit: Unit) -> Candidates:
        if not (unit.is_content and self._offerer.is_in_source_script(unit.form.text)) or unit.form.text.isupper():
            return []
        return self.model.spellings(normalize(unit.form.text))[:_MOST_SPELLINGS]

    def _proposals(
        self, sentence: _Sentence, candidates: dict[int, Candidates], terms: Iterable[tuple[int, int, str]]
    ) -> list[Proposal]:
        proposals = []
        for token in sentence.tokens:
            units = sentence.units_of(token, token + 1)
            if token in candidates and not self._needs_no_lexicon(sentence.units[units.start]):
                proposals.append(Proposal(units, candidates[token][:_MOST_CANDIDATES], "lexicon"))
        known = {proposal.units.start for proposal in proposals}
        for position, unit in enumerate(sentence.units):
            if position not in known and unit.form.key not in self._offerer.function_words:
                proposals.append(Proposal(range(position, position + 1), self._spellings(unit), "transliteration"))
        for first, end, text in terms:
            proposals.append(Proposal(sentence.units_of(first, end), [(text, 1.0)], "term"))
        return proposals

    def _rulings(self, analysed: Analysed, n: int, sentence: _Sentence) -> list[Match[Ruling]]:
        """By units. A term that has a preferred translation hides the shorter ones that it overlaps."""
        if not self.glossary.rules:
            return []
        first = sentence.tokens.start
        matches = []
        for match in self.glossary.matches(self.passages.word_reader.words(analysed.encoded, n)):
            units = sentence.units_of(first + match.start, first + match.end)
            matches.append(match._replace(start=units.start, end=units.stop))
        preferring = longest(match for match in matches if match.value.preferred)
        return preferring + [match for match in matches if match.value.forbidden and not match.value.preferred]

    def analyse(self, segments: Sequence[str]) -> Analysed:
        analysed = analyse(self.passages.analyser, segments, self.scheme)
        units = analysed.units
        if self.lang == "en":
            units = list(map(with_lone_capitals, units))
        if self.reorders:
            units = list(map(without_agreeing_articles, units))
        return analysed._replace(units=units)

    def read(self, segments: Sequence[str]) -> list[Source]:
        analysed = self.analyse(segments)
        candidates = self.model.choose([], analysed.encoded).candidates
        terms: list[list[tuple[int, int, str]]] = [[] for _ in segments]
        for (first, end), text in self.model.find_terms(analysed.encoded).items():
            terms[bisect(analysed.encoded.starts, first) - 1].append((first, end, text))
        sentences = [_Sentence(analysed, n) for n in range(len(segments))]
        proposals = [self._proposals(sentence, candidates, own) for sentence, own in zip(sentences, terms, strict=True)]
        rulings = [self._rulings(analysed, n, sentence) for n, sentence in enumerate(sentences)]
        texts = [text for own in proposals for proposal in own for text, _ in proposal.candidates]
        texts += [text for own in rulings for match in own for text in match.value.preferred + match.value.forbidden]
        self._offerer.learn_words(texts)

        sources = []
        for n, segment in enumerate(segments):
            units = analysed.units[n]
            source = Source(segment, units, offers=list(self._offerer.own_offers(units)))
            for proposal in proposals[n]:
                self._offerer.add_proposal(source, proposal)
            for match in rulings[n]:
                self._offerer.add_ruling(source, match)
            unbroken = [demand.units for demand in source.demands if demand.has_preferred]
            tags = tags_of(units, segment, analysed.plains[n], unbroken)
            source.blocks, source.walls = blocks_and_walls(tags, units)
            sources.append(source.reordered(target_order(units, self.lang)) if self.reorders else source)
        return sources
