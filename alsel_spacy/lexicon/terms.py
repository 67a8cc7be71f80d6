"""Multi-word terms: phrases that recur, and whose links keep pointing at the same phrase."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..alignment.aligner import Links
from ..alignment.links import LIKELY
from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import EncodedText, TokenType
from ..text.spelling import fold
from ..util.counting import counts_of, mode
from .entries import is_ambiguous, merge_translations
from .examples import ExampleFinder, Occurrence, group_best_first
from .lexicon import TERM, Entry, Translation
from .phrase_links import PhraseLinks
from .phrases import PhraseFinder, extend_hashes, find_repeats
from .token_roles import HYPHEN, NEGATOR, PUNCTUATION, is_content, is_nominal
from .wording import is_plural, names_something, wording

# The most tokens in a term, and how many more than the term its translation may have.
LONGEST = 6
_EXTRA_TOKENS = 3
# The share of a phrase's occurrences that any translation must have, and that the commonest must.
_MIN_SHARE = 0.1
_MIN_BEST_SHARE = 0.35
# How many occurrences decide a wording: more where it must recur, since many may be one repeated segment.
_WORDING_SAMPLE = 8
_PRIVATE_WORDING_SAMPLE = 50
# Fewer occurrences than this say nothing of a phrase's words or neighbours.
_ENOUGH_OCCURRENCES = 3
# A word is bound to a phrase if it is at most this many times as frequent.
_BOUND_RATIO = 1.6
# A phrase is a fragment if this share of its occurrences have the same neighbour.
_FRAGMENT_SHARE = 0.75
# A phrase that one word translates so often, and in this share of its occurrences, is a term however it is linked.
_FUSED_COUNT = 5
_FUSED_SHARE = 0.5
_NEGATOR_REACH = 5
_UNLINKED = -1


class Term(NamedTuple):
    """An entry, with the tokens of one occurrence of its commonest translation."""

    entry: Entry
    source_tokens: list[TokenType]
    target_tokens: list[TokenType]

    @property
    def target_key(self) -> str:
        return " ".join([token.key for token in self.target_tokens])


class _Occurrences(NamedTuple):
    """Occurrences of phrases with `size` tokens, as a column for each field of an `Occurrence`."""

    size: int
    source_first: ndarray
    target_first: ndarray
    target_last: ndarray

    @property
    def total(self) -> int:
        return len(self.source_first)

    @property
    def source_last(self) -> ndarray:
        return self.source_first + (self.size - 1)

    def select(self, rows: ndarray | slice) -> "_Occurrences":
        return _Occurrences(self.size, self.source_first[rows], self.target_first[rows], self.target_last[rows])

    def head(self, limit: int) -> list[Occurrence]:
        firsts = self.source_first[:limit].tolist()
        lasts = [first + self.size - 1 for first in firsts]
        target_firsts = self.target_first[:limit].tolist()
        target_lasts = self.target_last[:limit].tolist()
        return list(map(Occurrence, firsts, lasts, target_firsts, target_lasts))


class _TermFinder:
    """Finds the phrases that are translated as a unit."""

    def __init__(self, sides: Sequence[PhraseFinder], links: Links, phrase_links: PhraseLinks) -> None:
        self.source, self.target = sides
        source = self.source.text
        target = self.target.text
        self.words = source.numbered(lambda token: token.key, {})
        self.word_counts = counts_of(self.words)
        self.is_shared = numpy.zeros(len(source.ids), "bool")
        self.is_shared[phrase_links.tokens] = phrase_links.is_shared

        from_content_word = source.column(lambda token: token.content, "bool")
        from_content = from_content_word[links.source]
        to_content = target.column(lambda token: token.content, "bool")[links.target]
        trusted = (links.posterior >= LIKELY) & from_content & to_content
        linked_sources = links.source[trusted]
        linked_targets = links.target[trusted]
        # The first and last target token that each source token is linked to, and each target token's source.
        self.first_link = numpy.full(len(source.ids), len(target.ids), "int32")
        self.last_link = numpy.full(len(source.ids), _UNLINKED, "int32")
        self.source_of = numpy.full(len(target.ids), _UNLINKED, "int32")
        numpy.minimum.at(self.first_link, linked_sources, linked_targets)
        numpy.maximum.at(self.last_link, linked_sources, linked_targets)
        self.source_of[linked_targets] = linked_sources
        whole = phrase_links.select(from_content_word[phrase_links.tokens])
        numpy.minimum.at(self.first_link, whole.tokens, whole.firsts)
        numpy.maximum.at(self.last_link, whole.tokens, whole.lasts)

    def terms(self, size: int) -> Iterator[tuple[int, list[_Occurrences]]]:
        """For each term of `size` tokens, its count and the occurrences of each translation, the commonest first."""
        starts = self.source.starts(size)
        phrases = find_repeats(self.source.hashes(starts, size))
        occurrences = self._project(starts[phrases.positions], size)
        consistent = self._is_consistent(occurrences)
        occurrences = occurrences.select(consistent)
        phrase_numbers = phrases.numbers[consistent]

        target_sizes = occurrences.target_last - occurrences.target_first + 1
        target_hashes = self.target.hashes(occurrences.target_first, target_sizes)
        pairs = find_repeats(extend_hashes(target_hashes, phrase_numbers))
        phrase_counts = phrases.counts[phrase_numbers[pairs.positions]]
        common = pairs.counts[pairs.numbers] >= _MIN_SHARE * phrase_counts
        kept = pairs.positions[common]
        order, groups = group_best_first(pairs.numbers[common], self.source.text, occurrences.source_first[kept])
        occurrences = occurrences.select(kept[order])
        phrase_numbers = phrase_numbers[kept[order]]

        by_phrase: dict[int, list[_Occurrences]] = defaultdict(list)
        for group in groups:
            by_phrase[int(phrase_numbers[group.start])].append(occurrences.select(slice(group.start, group.stop)))
        for number, translations in by_phrase.items():
            translations.sort(key=lambda translation: -translation.total)
            count = int(phrases.counts[number])
            if self._is_term(translations, count):
                yield count, translations

    def _project(self, firsts: ndarray, size: int) -> _Occurrences:
        """Each phrase with the target tokens that its links span."""
        target_first = self.first_link[firsts]
        target_last = self.last_link[firsts]
        for offset in range(1, size):
            target_first = numpy.minimum(target_first, self.first_link[firsts + offset])
            target_last = numpy.maximum(target_last, self.last_link[firsts + offset])
        for _ in range(2):
            target_first -= 2 * (self.target.at(target_first, -1) == HYPHEN)
            target_last += 2 * (self.target.at(target_last, 1) == HYPHEN) * (target_last != _UNLINKED)
        starts_with_negator = self.source.roles[firsts] == NEGATOR
        target_first -= starts_with_negator & (self.target.at(target_first, -1) == NEGATOR)
        return _Occurrences(size, firsts, target_first, target_last)

    def _is_consistent(self, occurrences: _Occurrences) -> ndarray:
        """Whether each translation is short, and has no punctuation and no word that translates something else."""
        size, source_first, target_first, target_last = occurrences
        source_last = occurrences.source_last
        longest = min(size + _EXTRA_TOKENS, LONGEST + 1)
        consistent = (target_first <= target_last) & (target_last - target_first < longest)
        for offset in range(1, LONGEST):
            tokens = target_first + offset
            sources = self.source_of.take(tokens, mode="clip")
            linked_elsewhere = (sources != _UNLINKED) & ((sources < source_first) | (sources > source_last))
            is_punctuation = self.target.roles.take(tokens, mode="clip") == PUNCTUATION
            consistent &= (tokens >= target_last) | ~(linked_elsewhere | is_punctuation)
        # Both ends must be translated, unless the whole phrase is one word there: فيروس كورونا as "coronavirus".
        ends_are_linked = self._is_accounted_for(source_first) & self._is_accounted_for(source_last)
        return consistent & (ends_are_linked | (target_first == target_last)) & ~self._may_be_opposite(occurrences)

    def _is_accounted_for(self, tokens: ndarray) -> ndarray:
        return (self.last_link[tokens] != _UNLINKED) | ~is_content(self.source.roles[tokens])

    def _may_be_opposite(self, occurrences: _Occurrences) -> ndarray:
        """Whether a negator just before the phrase, or before its translation, is unanswered on the other side."""
        source_first = occurrences.source_first
        target_first = occurrences.target_first.clip(max=len(self.target.roles) - 1)
        is_source_negated = self.source.at(source_first, -1) == NEGATOR
        is_target_negated = self.target.at(target_first, -1) == NEGATOR
        source_has_negator = self.source.has_negator(source_first, _NEGATOR_REACH)
        target_has_negator = self.target.has_negator(target_first - 1, _NEGATOR_REACH)
        return (is_source_negated & ~target_has_negator) | (is_target_negated & ~source_has_negator)

    def _is_term(self, translations: Sequence[_Occurrences], count: int) -> bool:
        best = translations[0]
        if best.total < _MIN_BEST_SHARE * count:
            return False
        if not (_has_several_words(best) or self._is_spelt_out(translations) or self._is_fused(best, count)):
            return False
        return not self._is_fragment(best)

    def _is_spelt_out(self, translations: Sequence[_Occurrences]) -> bool:
        """Whether the commonest translation is an acronym, and another has several words."""
        target = self.target.text
        word = target.types[target.ids[translations[0].target_first[0]]].text
        return word.isupper() and word.isalpha() and any(map(_has_several_words, translations))

    def _is_fused(self, occurrences: _Occurrences, count: int) -> bool:
        """Whether a phrase that one word translates needs all its words: they share it, or are seldom apart."""
        ends = numpy.column_stack([occurrences.source_first, occurrences.source_last])
        if self.is_shared[ends].any(axis=1).mean() > 0.5:
            return True
        if occurrences.total < _ENOUGH_OCCURRENCES:
            return False
        if (
            occurrences.total >= max(_FUSED_COUNT, _FUSED_SHARE * count)
            and is_nominal(self.source.roles[ends[0]]).all()
        ):
            return True
        bound = self.word_counts[self.words[ends[0]]] <= _BOUND_RATIO * occurrences.total
        mostly_linked = (self.last_link[ends] != _UNLINKED).mean(axis=0) > 0.5
        return bool(mostly_linked.all() or bound.all() or (bound & mostly_linked).any())

    def _is_fragment(self, occurrences: _Occurrences) -> bool:
        """Whether the same noun or adjective mostly stands next to it: النمل الحرشفي, without its آكل."""
        if occurrences.total < _ENOUGH_OCCURRENCES:
            return False
        needed = max(_ENOUGH_OCCURRENCES, _FRAGMENT_SHARE * occurrences.total, occurrences.total - _ENOUGH_OCCURRENCES)
        for edge, step in ((occurrences.source_first, -1), (occurrences.source_last, 1)):
            neighbours = edge + step
            first_link = self.first_link.take(neighbours, mode="clip")
            last_link = self.last_link.take(neighbours, mode="clip")
            is_far = (last_link < occurrences.target_first - 1) | (first_link > occurrences.target_last + 1)
            linked_elsewhere = (last_link != _UNLINKED) & is_far
            nominal = is_nominal(self.source.roles.take(neighbours, mode="clip"))
            words = self.words.take(neighbours, mode="clip")[nominal & ~linked_elsewhere].tolist()
            if len(words) >= needed and max(Counter(words).values()) >= needed:
                return True
        return False


def _has_several_words(translation: _Occurrences) -> bool:
    return bool(translation.target_first[0] < translation.target_last[0])


class _TermWriter:
    """Makes a term's entry from its occurrences."""

    def __init__(self, corpus: ParallelCorpus, source: EncodedText, target: EncodedText, finder: ExampleFinder) -> None:
        self.corpus = corpus
        self.source = source
        self.target = target
        self.finder = finder

    def _is_name(self, occurrence: Occurrence) -> bool:
        source_tokens = self.source.types_of(occurrence.source_first, occurrence.source_last + 1)
        target_tokens = self.target.types_of(occurrence.target_first, occurrence.target_last + 1)
        return names_something(source_tokens) or names_something(target_tokens)

    def _source_wording(self, occurrence: Occurrence) -> str:
        first, last, _, _ = occurrence
        sentence = self.finder.usage(occurrence).source
        return wording(sentence, self.source, first, last, self.corpus.source.lang, is_name=self._is_name(occurrence))

    def _target_wording(self, occurrence: Occurrence) -> str:
        _, _, first, last = occurrence
        sentence = self.finder.usage(occurrence).target
        return wording(sentence, self.target, first, last, self.corpus.target.lang, is_name=self._is_name(occurrence))

    def _in_citation_form(self, occurrences: _Occurrences) -> _Occurrences:
        """Those that are singular on both sides, if enough of them are."""
        rows = []
        for row, (first, last, target_first, target_last) in enumerate(occurrences.head(_PRIVATE_WORDING_SAMPLE)):
            source_is_plural = is_plural(self.source.types_of(first, last + 1), self.corpus.source.lang)
            target_is_plural = is_plural(self.target.types_of(target_first, target_last + 1), self.corpus.target.lang)
            if not source_is_plural and not target_is_plural:
                rows.append(row)
        needed = 2 if self.corpus.segments else 1
        return occurrences.select(numpy.array(rows)) if len(rows) >= needed else occurrences

    def _commonest(self, wording_of: Callable[[Occurrence], str], occurrences: _Occurrences) -> str:
        """The commonest wording. In a private corpus it must be in two distinct segments, and there may be none."""
        segments = self.corpus.segments
        sample_size = _PRIVATE_WORDING_SAMPLE if segments else _WORDING_SAMPLE
        wordings = [wording_of(occurrence) for occurrence in occurrences.head(sample_size)]
        if segments:
            pairs = self.source.sentence_of(occurrences.source_first[:sample_size]).tolist()
            recurring = segments.recurring_texts(zip(map(fold, wordings), pairs, strict=True))
            wordings = [text for text in wordings if fold(text) in recurring]
        return mode(wordings) if wordings else ""

    def term(self, count: int, groups: Sequence[_Occurrences]) -> Term | None:
        """`groups` has the occurrences of each translation, the commonest first."""
        headword = ""
        translations = []
        for group in groups:
            cited = self._in_citation_form(group)
            headword = headword or self._commonest(self._source_wording, cited)
            text = self._commonest(self._target_wording, cited)
            if text:
                examples = self.finder.examples(group.head(self.finder.occurrences_needed))
                translations.append(Translation(text, group.total, group.total / count, examples))
            elif not translations:  # a rarer translation must not pass for the usual one
                return None
        if not headword:
            return None
        (first,) = groups[0].head(1)
        source_tokens = self.source.types_of(first.source_first, first.source_last + 1)
        target_tokens = self.target.types_of(first.target_first, first.target_last + 1)
        key = " ".join(token.key for token in source_tokens)
        translations = merge_translations(translations)
        entry = Entry(headword, TERM, count, is_ambiguous(translations), translations, key)
        return Term(entry, source_tokens, target_tokens)


def find_terms(
    corpus: ParallelCorpus,
    sides: Sequence[PhraseFinder],
    links: Links,
    phrase_links: PhraseLinks,
    example_finder: ExampleFinder,
) -> list[Term]:
    """The corpus's terms, the shortest first."""
    source, target = sides
    finder = _TermFinder(sides, links, phrase_links)
    writer = _TermWriter(corpus, source.text, target.text, example_finder)
    terms = []
    for size in range(2, LONGEST + 1):
        for count, translations in finder.terms(size):
            term = writer.term(count, translations)
            if term:
                terms.append(term)
    return terms
