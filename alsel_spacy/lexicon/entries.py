"""Build the entries for single words from a corpus's links."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy

from ..alignment.hints import Hint, Hints
from ..bitext.encoding import EncodedText, TokenType
from ..util.counting import mode
from .arabic_citation import form_in_sense
from .citation import Citer, variant_key
from .class_citation import DOES_NOT_SUIT, SUITS, in_class
from .examples import ExampleFinder
from .lexicon import Entry, Translation
from .phrase_links import PhraseLinks
from .word_links import WordLinks

T = TypeVar("T")
# For a word's key and a translation's keys, how often a term with that word has that translation.
InTerms = Mapping[tuple[str, str], int]

MAX_TRANSLATIONS = 10
TRANSLATIONS_WITH_EXAMPLES = 5
MAX_FORMS = 12
# A single link among this many is more often a slip of the aligner than a sense.
_MANY_LINKS = 20
# Unless a dictionary agrees, an entry needs a translation that has this share of the word's occurrences.
_MIN_SHARE = 0.15
# And from so many occurrences on, one that has two links.
_ENOUGH_OCCURRENCES = 3
# A translation is a term's, and not its word's, if the term has this share of its links.
_SHARE_IN_TERM = 0.5
# The عدد of عدد تراكمي is not "incidence": it needs this share of the links to عدد.
_MIN_SHARE_OF_TRANSLATION = 0.3
# A word is ambiguous if its second translation has this count and this probability.
_AMBIGUOUS_COUNT = 3
_AMBIGUOUS_PROBABILITY = 0.2


class WordEntry(NamedTuple):
    """An entry, its lexeme and word class, and how it spells each target key: "believe" or "believer"."""

    entry: Entry
    entry_key: str
    spellings: dict[str, str]


def commonest_values(
    text: EncodedText, key: Callable[[TokenType], str], value: Callable[[TokenType], T]
) -> dict[str, T]:
    """For each `key` among the tokens, the `value` that most of them have."""
    counts: Counter[tuple[str, T]] = Counter()
    for token, count in zip(text.types, text.counts().tolist(), strict=True):
        counts[key(token), value(token)] += count
    rarest_first = reversed(counts.most_common())
    return dict(pair for pair, _ in rarest_first)


def merge_variants(translations: Sequence[Translation]) -> list[Translation]:
    """One translation for the variants of each wording, in the place of the first."""
    by_text: dict[str, Translation] = {}
    for translation in translations:
        first = by_text.setdefault(variant_key(translation.text), translation)
        if first is not translation:
            first.count += translation.count
            first.probability = min(1.0, first.probability + translation.probability)
    return list(by_text.values())


def is_ambiguous(translations: Sequence[Translation]) -> bool:
    if len(translations) < 2:
        return False
    second = translations[1]
    return second.count >= _AMBIGUOUS_COUNT and second.probability >= _AMBIGUOUS_PROBABILITY


def _forms(source: EncodedText, name_of: Callable[[TokenType], str]) -> dict[str, list[TokenType]]:
    """The types of each entry, the commonest first."""
    forms: dict[str, list[TokenType]] = defaultdict(list)
    for number in numpy.argsort(-source.counts(), kind="stable").tolist():
        forms[name_of(source.types[number])].append(source.types[number])
    return forms


def _is_attested(links: int, occurrences: int) -> bool:
    return occurrences < _ENOUGH_OCCURRENCES or links >= max(2, _MIN_SHARE * occurrences)


class _Candidate(NamedTuple):
    """A translation with its links, how well it suits the headword, and whether a dictionary gives it."""

    translation: Translation
    links: range
    fit: float
    is_listed: bool


class _EntryWriter:
    def __init__(
        self, citers: Sequence[Citer], links: PhraseLinks, hints: Hints, finder: ExampleFinder, in_terms: InTerms
    ) -> None:
        self.source, self.target = citers
        self.hints = hints
        self.finder = finder
        self.in_terms = in_terms
        self.links = WordLinks([self.source.text, self.target.text], links, self._name_of)
        self.forms = _forms(self.source.text, self._name_of)
        self.headwords = commonest_values(self.source.text, self._name_of, self.source.word)
        self.classes = commonest_values(self.source.text, self._name_of, lambda token: token.pos)

    def _name_of(self, token: TokenType) -> str:
        return f"{self.source.lexeme(token)} {token.word_class}"

    def _word(self, name: str) -> TokenType:
        """A type that stands for the entry."""
        lexeme, _, _ = name.rpartition(" ")
        forms = self.forms[name]
        word = next((form for form in forms if form.lexeme == lexeme), forms[0])
        return word._replace(pos=self.classes[name])

    def _groups(self, name: str, word: TokenType) -> list[range]:
        """The links of each translation that is worth listing, the commonest first."""
        expected = {key for key, _ in self.hints.expected_links(word)}
        groups = sorted(
            self.links.by_entry[name], key=lambda group: (-len(group), self.links.key(group) not in expected)
        )
        has_many = sum(map(len, groups)) >= _MANY_LINKS
        return [
            group for rank, group in enumerate(groups[:MAX_TRANSLATIONS]) if len(group) > 1 or not (rank and has_many)
        ]

    def _spelling(self, word: TokenType, group: range) -> str:
        types = self.links.targets(group)
        suitable = [token for token in types if (token.pos == "VERB") == (word.pos == "VERB")]
        return mode(list(map(self.target.word, suitable or types)))

    def _candidate(self, word: TokenType, listed: Sequence[Hint], group: range, total: int) -> _Candidate:
        key = self.links.key(group)
        targets = self.links.targets(group)
        text, fit = in_class(self.target, targets, word, listed)
        if self.target.lang == "ar" and word.pos != "VERB":
            text = form_in_sense(targets, self.links.sources(group)) or text
        if word.pos != "PROPN" and text.istitle() and any(hint.text == text.lower() for hint in listed):
            text = text.lower()
        is_listed = key == word.key or any(hint.key == key or hint.text == text for hint in listed)
        return _Candidate(Translation(text, len(group), len(group) / total), group, fit, is_listed)

    def _belongs_to_a_phrase(self, word: TokenType, candidate: _Candidate, *, is_known: bool) -> bool:
        """Whether nothing shows that the word has this translation on its own."""
        if candidate.is_listed:
            return False
        links = candidate.links
        if self.in_terms.get((word.key, self.links.key(links)), 0) >= _SHARE_IN_TERM * len(links):
            return True
        if not is_known or word.pos == "PROPN":
            return False
        in_source, in_target = self.links.in_set_phrases(links)
        is_word_for_word = candidate.fit == SUITS and (word.pos in ("ADJ", "VERB") or (in_source and in_target))
        is_word_for_word &= not in_target or self.links.share_of_translation(links) >= _MIN_SHARE_OF_TRANSLATION
        return (in_source or in_target) and not is_word_for_word

    def _candidates(self, name: str, word: TokenType, groups: Sequence[range]) -> list[_Candidate]:
        """The best first, or none if even that is doubtful."""
        listed = self.hints.own(word)
        total = sum(map(len, self.links.by_entry[name]))
        found = [self._candidate(word, listed, group, total) for group in groups]
        found = [each for each in found if not self._belongs_to_a_phrase(word, each, is_known=bool(listed))]
        found.sort(key=lambda each: (-each.fit * len(each.links), not each.is_listed))
        occurrences = self.links.token_counts[name]
        for rank, each in enumerate(found):
            # The aligner favours a dictionary's word, so a single link to one shows little.
            is_confirmed = each.is_listed and (
                len(each.links) > 1 or (len(groups[0]) == 1 and occurrences < _MANY_LINKS)
            )
            if each.fit > DOES_NOT_SUIT and (is_confirmed or _is_attested(len(each.links), occurrences)):
                return [each, *found[:rank], *found[rank + 1 :]]
        return []

    def _in_other_class(self, word: TokenType) -> TokenType | None:
        """The word as a verb if it was taken for a noun, or the reverse, unless it has such an entry already."""
        other = word._replace(pos="NOUN" if word.pos == "VERB" else "VERB")
        is_free = self._name_of(other) not in self.links.by_entry
        is_participle = word.text.endswith(("ed", "ing"))
        return other if is_free and not is_participle and self.hints.listed_for(other) else None

    def _headword(self, name: str, word: TokenType, best: _Candidate) -> tuple[str, str]:
        """With its part of speech. Its translation shows what the analyser could not."""
        headword = self.headwords[name]
        targets = self.links.targets(best.links)
        if word.pos == "VERB":
            return headword, word.pos
        if self.source.lang == "ar":
            return form_in_sense(self.forms[name], targets) or headword, word.pos
        is_common_noun = targets[0].pos == "NOUN" and any(
            hint.key == targets[0].key for hint in self.hints.listed_for(word)
        )
        if is_common_noun and headword.istitle() and not self.hints.listed_as_name(word):
            return headword.lower(), "NOUN"
        is_mistagged = is_common_noun and word.pos == "ADJ" and any(form.pos == "NOUN" for form in self.forms[name])
        return headword, "NOUN" if is_mistagged else word.pos

    def entry(self, name: str) -> WordEntry:
        word = self._word(name)
        groups = self._groups(name, word)
        spellings = {self.links.key(group): self._spelling(word, group) for group in groups}
        candidates = self._candidates(name, word, groups)
        if not candidates and (other := self._in_other_class(word)):
            word = other
            candidates = [each for each in self._candidates(name, word, groups) if each.is_listed]
        for translation, links, _, _ in candidates[:TRANSLATIONS_WITH_EXAMPLES]:
            translation.examples = self.finder.examples(
                map(self.links.occurrence, links[: self.finder.occurrences_needed])
            )
        translations = merge_variants([each.translation for each in candidates])

        headword, pos = self._headword(name, word, candidates[0]) if candidates else (self.headwords[name], word.pos)
        forms = list(dict.fromkeys(form.text for form in self.forms[name]))[:MAX_FORMS]
        count = self.links.token_counts[name]
        entry = Entry(headword, pos, count, is_ambiguous(translations), translations, word.key, forms)
        return WordEntry(entry, name, spellings)


def word_entries(
    citers: Sequence[Citer], links: PhraseLinks, hints: Hints, finder: ExampleFinder, in_terms: InTerms
) -> Iterator[WordEntry]:
    """An entry for each content lemma, the commonest first. One with no sure translation has only its spellings."""
    writer = _EntryWriter(citers, links, hints, finder, in_terms)
    counts = writer.links.token_counts
    seen = set()
    for name in sorted(writer.links.by_entry, key=lambda name: -counts[name]):
        found = writer.entry(name)
        headword = (found.entry.headword, found.entry.pos == "VERB")
        if headword in seen:  # a misread form of a commoner word
            found.entry.translations = []
        elif found.entry.translations:
            seen.add(headword)
        yield found
