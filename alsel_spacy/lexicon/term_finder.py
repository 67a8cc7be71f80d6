"""Find multi-word terms: phrases that recur, and whose links keep pointing at the same phrase."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..alignment.aligner import Links
from ..alignment.links import LIKELY
from ..bitext.encoding import EncodedText, TokenType
from ..text.negation import PREFIXES
from ..util.counting import counts_of
from .examples import Occurrence, group_best_first
from .growing import PREFIX_OF, UNLINKED
from .phrase_links import PhraseLinks
from .phrases import PhraseFinder, extend_hashes, find_repeats
from .token_roles import DIGITS, HYPHEN, LINKER, NEGATOR, PARTICLE, PUNCTUATION, VERB, is_content, is_nominal

# The most tokens in a term, and how many more than the term its translation may have.
LONGEST = 6
_EXTRA_TOKENS = 3
# The share of a phrase's occurrences that any translation must have, and that the commonest must.
_MIN_SHARE = 0.1
_MIN_BEST_SHARE = 0.35
# Fewer occurrences than this say nothing of a phrase's words or neighbours.
_ENOUGH_OCCURRENCES = 3
# A phrase is a term if it has this share of the occurrences of the word that translates it.
_USUAL_SHARE = 0.5
# A word is bound to a phrase if it is at most this many times as frequent.
_BOUND_RATIO = 1.6
# A phrase is a fragment if this share of its occurrences have the same neighbour.
_FRAGMENT_SHARE = 0.75
_NEGATOR_REACH = 5


class Occurrences(NamedTuple):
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

    def select(self, rows: ndarray | slice) -> "Occurrences":
        return Occurrences(self.size, self.source_first[rows], self.target_first[rows], self.target_last[rows])

    def head(self, limit: int) -> list[Occurrence]:
        firsts = self.source_first[:limit].tolist()
        lasts = [first + self.size - 1 for first in firsts]
        target_firsts = self.target_first[:limit].tolist()
        target_lasts = self.target_last[:limit].tolist()
        return list(map(Occurrence, firsts, lasts, target_firsts, target_lasts))


class TermFinder:
    """Finds the phrases that are translated as a unit."""

    def __init__(self, sides: Sequence[PhraseFinder], links: Links, phrase_links: PhraseLinks) -> None:
        self.source, self.target = sides
        source = self.source.text
        target = self.target.text
        self.words = source.numbered(lambda token: token.key, {})
        self.word_counts = counts_of(self.words)
        self.target_words = target.numbered(lambda token: token.lexeme, {})
        self.target_word_counts = counts_of(self.target_words)
        self.is_fused = numpy.zeros(len(source.ids), "bool")
        self.is_fused[phrase_links.tokens] = phrase_links.is_fused
        self.is_prefix = source.column(lambda token: token.key in PREFIXES, "bool") & numpy.roll(self.source.binds, -1)
        self.awaits_complement = target.column(lambda token: token.key in PREFIX_OF, "bool")
        self.source_awaits_pronoun = _awaits_pronoun(self.source)
        self.target_awaits_pronoun = _awaits_pronoun(self.target)
        self.is_participle = [side.column(_is_participle, "bool") for side in (source, target)]
        self.is_outsider = target.column(lambda token: token.pos in ("AUX", "PRON", "SCONJ"), "bool")
        self.is_outsider |= (self.target.roles == DIGITS) & ~self.target.touches[:-1]

        from_content_word = source.column(lambda token: token.content, "bool")
        from_content = from_content_word[links.source]
        to_content = target.column(lambda token: token.content, "bool")[links.target]
        trusted = (links.posterior >= LIKELY) & ((from_content & to_content) | self.is_prefix[links.source])
        # The acronym in "World Health Organization (WHO)" only repeats the translation.
        trusted &= ~_is_bracketed_acronym(target)[links.target] | _is_bracketed_acronym(source)[links.source]
        linked_sources = links.source[trusted]
        linked_targets = links.target[trusted]
        # The first and last target token that each source token is linked to, and each target token's source.
        self.first_link = numpy.full(len(source.ids), len(target.ids), "int32")
        self.last_link = numpy.full(len(source.ids), UNLINKED, "int32")
        self.source_of = numpy.full(len(target.ids), UNLINKED, "int32")
        numpy.minimum.at(self.first_link, linked_sources, linked_targets)
        numpy.maximum.at(self.last_link, linked_sources, linked_targets)
        self.source_of[linked_targets] = linked_sources
        # A word whose best link is less sure is linked too.
        weak = phrase_links.select(
            from_content_word[phrase_links.tokens] & (self.last_link[phrase_links.tokens] == UNLINKED)
        )
        self.first_link[weak.tokens] = weak.firsts
        self.last_link[weak.tokens] = weak.lasts
        whole = phrase_links.select(from_content_word[phrase_links.tokens] & (phrase_links.firsts < phrase_links.lasts))
        numpy.minimum.at(self.first_link, whole.tokens, whole.firsts)
        numpy.maximum.at(self.last_link, whole.tokens, whole.lasts)

    def terms(self, size: int) -> Iterator[tuple[int, list[Occurrences]]]:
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

        by_phrase: dict[int, list[Occurrences]] = defaultdict(list)
        for group in groups:
            by_phrase[int(phrase_numbers[group.start])].append(occurrences.select(slice(group.start, group.stop)))
        for number, translations in by_phrase.items():
            translations.sort(key=lambda translation: -translation.total)
            count = int(phrases.counts[number])
            if self._is_term(translations, count):
                yield count, translations

    def _project(self, firsts: ndarray, size: int) -> Occurrences:
        """Each phrase with the target tokens that its links span."""
        target_first = self.first_link[firsts]
        target_last = self.last_link[firsts]
        for offset in range(1, size):
            target_first = numpy.minimum(target_first, self.first_link[firsts + offset])
            target_last = numpy.maximum(target_last, self.last_link[firsts + offset])
        for _ in range(2):
            target_first -= 2 * (self.target.at(target_first, -1) == HYPHEN)
            target_last += 2 * (self.target.at(target_last, 1) == HYPHEN) * (target_last != UNLINKED)
        ends_in_verb = self.target.roles[target_last] == VERB
        target_last += ends_in_verb & (self.target.at(target_last, 1) == PARTICLE) & (target_last != UNLINKED)
        starts_with_negator = self.source.roles[firsts] == NEGATOR
        target_first -= starts_with_negator & (self.target.at(target_first, -1) == NEGATOR)
        return Occurrences(size, firsts, target_first, target_last)

    def _is_consistent(self, occurrences: Occurrences) -> ndarray:
        """Whether each translation is short, and has no punctuation and no word that translates something else."""
        size, source_first, target_first, target_last = occurrences
        source_last = occurrences.source_last
        longest = min(size + _EXTRA_TOKENS, LONGEST + 1)
        consistent = (target_first <= target_last) & (target_last - target_first < longest)
        for offset in range(1, LONGEST):
            tokens = target_first + offset
            sources = self.source_of.take(tokens, mode="clip")
            linked_elsewhere = (sources != UNLINKED) & ((sources < source_first) | (sources > source_last))
            is_punctuation = self.target.roles.take(tokens, mode="clip") == PUNCTUATION
            is_outsider = self.is_outsider.take(tokens, mode="clip")
            consistent &= (tokens >= target_last) | ~(linked_elsewhere | is_punctuation | is_outsider)
        # Both ends must be translated, unless the whole phrase is one word there: فيروس كورونا as "coronavirus".
        ends_are_linked = self._is_accounted_for(source_first) & self._is_accounted_for(source_last)
        consistent &= ends_are_linked | (target_first == target_last)
        consistent &= (self.last_link[source_first] != UNLINKED) | ~self.is_prefix[source_first]
        consistent &= ~(self.awaits_complement[target_last] & (self.target.at(target_last, 1) == LINKER))
        consistent &= ~self.source_awaits_pronoun[source_last] & ~self.target_awaits_pronoun[target_last]
        consistent &= self._are_negated_alike(occurrences)
        consistent &= self.target.is_whole(target_first, target_last) & self._are_of_one_kind(occurrences)
        return consistent & ~self._may_be_opposite(occurrences) & ~self._translates_neighbour_too(occurrences)

    def _are_negated_alike(self, occurrences: Occurrences) -> ndarray:
        """Whether a negator in either phrase has one in the other, or a word such as "unknown"."""
        size, source_first, target_first, target_last = occurrences
        target_first = numpy.minimum(target_first, target_last)
        spans = ((self.source, source_first, source_first + size), (self.target, target_first, target_last + 1))
        has_negator = [side.negators_before[end] > side.negators_before[first] for side, first, end in spans]
        has_negative = [side.negatives_before[end] > side.negatives_before[first] for side, first, end in spans]
        return (~has_negator[0] | has_negative[1]) & (~has_negator[1] | has_negative[0])

    def _are_of_one_kind(self, occurrences: Occurrences) -> ndarray:
        """Whether both sides are noun phrases, or both a verb with what follows it."""
        _, source_first, target_first, target_last = occurrences
        source_participles, target_participles = self.is_participle
        source_is_verb = self.source.roles[source_first] == VERB
        target_is_verb = self.target.roles.take(target_first, mode="clip") == VERB
        may_be_noun = source_participles[source_first] | target_participles.take(target_first, mode="clip")
        ends_in_verb = self.target.roles[target_last] == VERB
        ends_in_verb &= self.target.at(target_last, -1) != HYPHEN
        is_clause = ends_in_verb & (source_is_verb | ~target_participles[target_last])
        return (target_first == target_last) | (((source_is_verb == target_is_verb) | may_be_noun) & ~is_clause)

    def _translates_neighbour_too(self, occurrences: Occurrences) -> ndarray:
        """Whether the word beside the phrase, or one beyond a preposition, is linked into its translation."""
        found = numpy.zeros(occurrences.total, "bool")
        for edge, step in ((occurrences.source_first, -1), (occurrences.source_last, 1)):
            neighbours = edge + step * (1 + (self.source.at(edge, step) == LINKER))
            first_link = self.first_link.take(neighbours, mode="clip")
            last_link = self.last_link.take(neighbours, mode="clip")
            is_inside = (occurrences.target_first <= first_link) & (last_link <= occurrences.target_last)
            found |= is_inside & (last_link != UNLINKED) & self.is_fused.take(neighbours, mode="clip")
        return found

    def _is_accounted_for(self, tokens: ndarray) -> ndarray:
        return (self.last_link[tokens] != UNLINKED) | ~is_content(self.source.roles[tokens])

    def _may_be_opposite(self, occurrences: Occurrences) -> ndarray:
        """Whether a negator just before the phrase, or before its translation, is unanswered on the other side."""
        source_first = occurrences.source_first
        target_first = occurrences.target_first.clip(max=len(self.target.roles) - 1)
        is_source_negated = self.source.at(source_first, -1) == NEGATOR
        is_target_negated = self.target.at(target_first, -1) == NEGATOR
        source_has_negator = self.source.has_negator(source_first, _NEGATOR_REACH)
        target_has_negator = self.target.has_negator(target_first - 1, _NEGATOR_REACH)
        return (is_source_negated & ~target_has_negator) | (is_target_negated & ~source_has_negator)

    def _is_term(self, translations: Sequence[Occurrences], count: int) -> bool:
        best = translations[0]
        if best.total < _MIN_BEST_SHARE * count:
            return False
        if not (_has_several_words(best) or self._is_spelt_out(translations) or self._is_fused(best)):
            return False
        return not self._is_fragment(best)

    def _is_spelt_out(self, translations: Sequence[Occurrences]) -> bool:
        """Whether the commonest translation is an acronym, and another has several words."""
        target = self.target.text
        word = target.types[target.ids[translations[0].target_first[0]]].text
        return word.isupper() and word.isalpha() and any(map(_has_several_words, translations))

    def _is_fused(self, occurrences: Occurrences) -> bool:
        """Whether a phrase that one word translates needs all its words: they share it, or are seldom apart."""
        ends = numpy.column_stack([occurrences.source_first, occurrences.source_last])
        if self.is_fused[ends].any(axis=1).mean() > 0.5:
            return True
        if self._is_usual_source(occurrences):
            return True
        if occurrences.total < _ENOUGH_OCCURRENCES:
            return False
        bound = self.word_counts[self.words[ends[0]]] <= _BOUND_RATIO * occurrences.total
        mostly_linked = (self.last_link[ends] != UNLINKED).mean(axis=0) > 0.5
        return bool(mostly_linked.all() or bound.all() or (bound & mostly_linked).any())

    def _is_usual_source(self, occurrences: Occurrences) -> bool:
        """Whether the word that translates a phrase mostly does so, as "serology" does علم الأمصال."""
        token = occurrences.target_first[0]
        word = self.target.text.types[self.target.text.ids[token]].text
        is_part_of_acronym = word.isupper() and len(word) > occurrences.size
        needed = _USUAL_SHARE * self.target_word_counts[self.target_words[token]]
        return bool(occurrences.total >= needed) and not is_part_of_acronym

    def _is_fragment(self, occurrences: Occurrences) -> bool:
        """Whether the same noun or adjective mostly stands next to it: النمل الحرشفي, without its آكل."""
        if occurrences.total < _ENOUGH_OCCURRENCES:
            return False
        needed = max(_ENOUGH_OCCURRENCES, _FRAGMENT_SHARE * occurrences.total, occurrences.total - _ENOUGH_OCCURRENCES)
        for edge, step in ((occurrences.source_first, -1), (occurrences.source_last, 1)):
            neighbours = edge + step
            first_link = self.first_link.take(neighbours, mode="clip")
            last_link = self.last_link.take(neighbours, mode="clip")
            is_far = (last_link < occurrences.target_first - 1) | (first_link > occurrences.target_last + 1)
            linked_elsewhere = (last_link != UNLINKED) & is_far
            nominal = is_nominal(self.source.roles.take(neighbours, mode="clip"))
            words = self.words.take(neighbours, mode="clip")[nominal & ~linked_elsewhere].tolist()
            if len(words) >= needed and max(Counter(words).values()) >= needed:
                return True
        return False


def _is_bracketed_acronym(text: EncodedText) -> ndarray:
    follows_bracket = numpy.roll(text.column(lambda token: token.text == "(", "bool"), 1)
    return follows_bracket & text.column(lambda token: token.text.isupper() or token.pos == "X", "bool")


def _awaits_pronoun(side: PhraseFinder) -> ndarray:
    """Which tokens are Arabic participles that go on, as المشتبه does with بها."""
    found = side.text.column(lambda token: token.lemma.startswith("م"), "bool")
    tokens = numpy.flatnonzero(found)
    found[tokens] = (side.at(tokens, 1) == LINKER) & side.is_attached_pronoun.take(tokens + 2, mode="clip")
    return found


def _is_participle(token: TokenType) -> bool:
    return token.text.endswith(("ed", "ing", "en"))


def _has_several_words(translation: Occurrences) -> bool:
    return bool(translation.target_first[0] < translation.target_last[0])
