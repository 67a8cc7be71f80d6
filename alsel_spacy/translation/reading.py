"""Analyse segments, and gather what the selector, the lexicons and the glossary offer for their words."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..bitext.analysis import Analyser
from ..bitext.encoding import EncodedText
from ..bitext.pairs import MAX_SENTENCE_CHARS
from ..bitext.plain_text import PlainText
from ..lexicon.glossary import Candidates, Glossary, Ruling
from ..lexicon.matcher import Match, longest
from ..lexicon.passages import PassageReader
from ..mt.schemes import Scheme
from ..selection.context_model import ContextModel
from ..text.spelling import has_arabic, normalize
from ..util.errors import InputError
from ..util.zones import memory_zone
from .arabic_forms import ArabicVariants, counted
from .english_forms import english_variants
from .function_words import function_words
from .source import Demand, Offer, Origin, Source, Variant
from .source_order import target_order, without_agreeing_articles
from .tags import blocks_and_walls, plain_of, tags_of, with_placeholders
from .units import NUMBER, Form, Unit, fixed_values, has_letters, key_of, units_of

# Of a word's candidates, and of its spellings in the other script.
_MOST_CANDIDATES = 5
_MOST_SPELLINGS = 2
# Of the words that the analysis of the translations on offer is kept for.
_MOST_KNOWN = 50_000


def checked_lengths(segments: Iterable[str]) -> Iterator[str]:
    for number, segment in enumerate(segments, 1):
        if any(len(line) > MAX_SENTENCE_CHARS for line in segment.split("\n")):
            raise InputError(f"line {number}: over {MAX_SENTENCE_CHARS:,} characters; put one sentence on a line")
        yield segment


class Analysed(NamedTuple):
    plains: list[PlainText]
    encoded: EncodedText
    units: list[list[Unit]]


def analyse(analyser: Analyser, segments: Sequence[str], scheme: Scheme) -> Analysed:
    plains = list(map(plain_of, segments))
    with memory_zone(analyser.nlp):
        docs = analyser.pipe(plain.text for plain in plains)
        units = [
            with_placeholders(units_of(doc, scheme), segment, plain)
            for doc, segment, plain in zip(docs, segments, plains, strict=True)
        ]
        return Analysed(plains, analyser.encoder(docs), units)


class _Proposal(NamedTuple):
    """Translations, as text, for some units."""

    units: range
    candidates: Candidates
    origin: Origin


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


def _bare_words(text: str) -> list[str]:
    return [key_of(word).removeprefix("ال") for word in text.split()]


def _head(units: Sequence[Unit], lang: str) -> Unit:
    words = [unit for unit in units if unit.is_content] or units
    return words[0] if lang == "ar" else words[-1]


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
        self._function_words = function_words(self.lang, self.target.lang)
        self._arabic_variants = ArabicVariants(self.seen, splits_article=self.scheme in ("S2", "D3"))
        self._words: dict[str, list[Unit]] = {}

    def _learn_words(self, texts: Iterable[str]) -> None:
        wanted = set(texts)
        if len(self._words) > _MOST_KNOWN:
            self._words = {}
        new = sorted(wanted.difference(self._words))
        if new:
            self._words.update(zip(new, analyse(self.target, new, self.scheme).units, strict=True))

    def _forms(self, text: str) -> tuple[Form, ...]:
        return tuple(unit.form for unit in self._words[text])

    def _source_head(self, source: Source, units: range) -> Unit:
        head = _head(source.units[units.start : units.stop], self.lang)
        return counted(head, source.units[: units.start][-1:]) if self.target.lang == "ar" else head

    def _variants(self, text: str, head: Unit) -> list[Variant]:
        words = self._words[text]
        if words and self.target.lang == "en":
            return english_variants(words, head)
        if words and self.target.lang == "ar":
            return self._arabic_variants(words, head)
        return [Variant(self._forms(text), 1.0)]

    def _is_in_source_script(self, text: str) -> bool:
        return has_letters(text) and has_arabic(text) == (self.lang == "ar")

    def _is_function_word(self, unit: Unit) -> bool:
        """A tagger takes أين for an adverb like any other."""
        return unit.form.key in self._function_words and unit.pos in ("ADV", "X")

    def _spellings(self, unit: Unit) -> Candidates:
        if not (unit.is_content and self._is_in_source_script(unit.form.text)) or unit.form.text.isupper():
            return []
        return self.model.spellings(normalize(unit.form.text))[:_MOST_SPELLINGS]

    def _proposals(
        self, sentence: _Sentence, candidates: dict[int, Candidates], terms: Iterable[tuple[int, int, str]]
    ) -> list[_Proposal]:
        proposals = []
        for token in sentence.tokens:
            units = sentence.units_of(token, token + 1)
            if token in candidates and not self._is_function_word(sentence.units[units.start]):
                proposals.append(_Proposal(units, candidates[token][:_MOST_CANDIDATES], "lexicon"))
        known = {proposal.units.start for proposal in proposals}
        for position, unit in enumerate(sentence.units):
            if position not in known and unit.form.key not in self._function_words:
                proposals.append(_Proposal(range(position, position + 1), self._spellings(unit), "transliteration"))
        for first, end, text in terms:
            proposals.append(_Proposal(sentence.units_of(first, end), [(text, 1.0)], "term"))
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

    def _add_proposal(self, source: Source, proposal: _Proposal) -> None:
        own = [source.units[position] for position in proposal.units]
        values = fixed_values([unit.form for unit in own])
        for text, probability in proposal.candidates:
            forms = self._forms(text)
            is_left_in_english = self.target.lang == "ar" and not has_arabic(text) and own[0].form.text.islower()
            if not forms or fixed_values(forms) != values or is_left_in_english:
                continue
            for variant in self._variants(text, self._source_head(source, proposal.units)):
                source.offers.append(
                    Offer(proposal.units, variant.forms, probability * variant.probability, proposal.origin)
                )
            if proposal.origin == "lexicon":
                expected = source.expected.setdefault(proposal.units.start, {})
                expected.setdefault(_head(self._words[text], self.target.lang).form.lemma, probability)

    def _add_ruling(self, source: Source, match: Match[Ruling]) -> None:
        start, end, ruling, _ = match
        head = self._source_head(source, range(start, end))
        is_as_listed = any(head.form.key.removeprefix("ال") in _bare_words(rule.source) for rule in ruling.rules)
        if is_as_listed and head.pos != "VERB":  # the glossary's own plural is already in its translation
            head = head._replace(grammar="")
        for rank, text in enumerate(ruling.preferred, 1):
            for variant in self._variants(text, head):
                source.offers.append(Offer(range(start, end), variant.forms, variant.probability / rank, "glossary"))
        forbidden = list(map(self._forms, ruling.forbidden))
        source.demands.append(Demand(range(start, end), bool(ruling.preferred), forbidden))

    def _own_offers(self, units: Sequence[Unit]) -> Iterator[Offer]:
        """Function words, and a copy of each unit, so that every sentence has a translation."""
        for position, unit in enumerate(units):
            form = unit.form
            for text, probability in self._function_words.get(form.key, ()):
                forms = tuple(Form(word, key_of(word), key_of(word)) for word in text.split())
                yield Offer(range(position, position + 1), forms, probability, "function_word")
            if form.key == NUMBER and self.target.lang != "ar":
                form = form._replace(text=normalize(form.text))
            is_untranslated = self._is_in_source_script(form.text) and form.lemma.isalpha() and not form.text.isupper()
            is_untranslated |= form.key in self._function_words and (has_arabic(form.text) or form.key in ",;?،؛؟٪")
            yield Offer(range(position, position + 1), (form,), 0.0 if is_untranslated else 1.0, "copy")

    def analyse(self, segments: Sequence[str]) -> Analysed:
        analysed = analyse(self.passages.analyser, segments, self.scheme)
        if self.reorders:
            return analysed._replace(units=list(map(without_agreeing_articles, analysed.units)))
        return analysed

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
        self._learn_words(texts)

        sources = []
        for n, segment in enumerate(segments):
            units = analysed.units[n]
            source = Source(segment, units, offers=list(self._own_offers(units)))
            for proposal in proposals[n]:
                self._add_proposal(source, proposal)
            for match in rulings[n]:
                self._add_ruling(source, match)
            unbroken = [demand.units for demand in source.demands if demand.has_preferred]
            tags = tags_of(units, segment, analysed.plains[n], unbroken)
            source.blocks, source.walls = blocks_and_walls(tags, units)
            sources.append(source.reordered(target_order(units, self.lang)) if self.reorders else source)
        return sources
