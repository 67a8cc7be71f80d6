"""Count the terms of a job, and put the most important first."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import log, log2
from typing import NamedTuple

from ..text.english import content_words
from .lexicon import TERM, Entry, Translation

# Where a job's term has its translations from. One that has none has no origin.
GLOSSARY = "glossary"
MEMORY = "memory"
GENERAL = "general"

_MAX_TRANSLATIONS = 3
_MIN_PROBABILITY = 0.2
_SURE = 0.5
_FREQUENT = 2
# Counts in everyday text, of 200,000 words: a word is rare below the first, and no term from the second on.
_RARE = 5
_COMMON = 100
_PHRASE_WEIGHT = 1.5
_GLOSSARY_WEIGHT = 2
_BEST_EXAMPLE_CHARS = 90


class Use(NamedTuple):
    """One occurrence in a job. `identity` is the same for all of one term's, and `entry` has its translations here."""

    identity: Hashable
    entry: Entry
    sentence: str


@dataclass
class _Tally:
    first: Entry
    example: str
    count: int = 0
    headwords: Counter[str] = field(default_factory=Counter)
    # Each with the sum of its probabilities.
    translations: dict[str, Translation] = field(default_factory=dict)

    def add(self, use: Use) -> None:
        self.count += 1
        self.headwords[use.entry.headword] += 1
        self.example = min(self.example, use.sentence, key=lambda text: abs(len(text) - _BEST_EXAMPLE_CHARS))
        for translation in use.entry.translations:
            total = self.translations.setdefault(translation.text, replace(translation, probability=0))
            total.probability += translation.probability

    def entry(self) -> Entry:
        """With all that the glossary accepts, or else the likeliest translations."""
        ranked = [replace(total, probability=total.probability / self.count) for total in self.translations.values()]
        ranked.sort(key=lambda translation: -translation.probability)
        if self.first.origin != GLOSSARY:
            likely = [each for each in ranked[:_MAX_TRANSLATIONS] if each.probability >= _MIN_PROBABILITY]
            ranked = likely or [each for each in ranked[:1] if each.probability >= _MIN_PROBABILITY / 2]
        [(headword, _)] = self.headwords.most_common(1)
        return replace(
            self.first,
            headword=headword,
            count=self.count,
            ambiguous=len(ranked) > 1,
            translations=ranked,
            origin=self.first.origin if ranked else "",
            example=self.example,
        )


def _everyday_count(entry: Entry, everyday: Mapping[str, int]) -> int:
    """That of its rarest English word. An adverb shows that a noun stood in an idiom, as غاية does in للغاية."""
    texts = [entry.headword, *(translation.text for translation in entry.translations[:1])]
    english = next((text for text in texts if text.isascii()), "")
    if english.endswith("ly") and english is not entry.headword and english[:-2] in everyday:
        return _COMMON
    is_function_word = english.islower() and not content_words(english)
    return min((everyday.get(word, 0) for word in content_words(english)), default=_COMMON if is_function_word else 0)


def _is_worth_listing(entry: Entry, everyday: Mapping[str, int]) -> bool:
    """What occurs once must be sure of its translation, and a word must be rare too."""
    if entry.origin == GLOSSARY:
        return True
    usual_count = 0 if entry.pos == TERM else _everyday_count(entry, everyday)
    if entry.count >= _FREQUENT:
        return usual_count < _COMMON
    return bool(entry.origin) and entry.translations[0].probability >= _SURE and usual_count < _RARE


def _importance(entry: Entry, everyday: Mapping[str, int]) -> float:
    importance = log2(1 + entry.count) / log(10 + _everyday_count(entry, everyday))
    if entry.pos == TERM:
        importance *= _PHRASE_WEIGHT
    if entry.origin == GLOSSARY:
        importance *= _GLOSSARY_WEIGHT
    return importance


def _without_parts(entries: list[Entry]) -> list[Entry]:
    """Less the untranslated phrases that hardly occur outside a longer one."""
    nested: Counter[str] = Counter()
    for entry in entries:
        keys = entry.key.split()
        for part in {" ".join(keys[start:end]) for end in range(len(keys) + 1) for start in range(end)} - {entry.key}:
            nested[part] = max(nested[part], entry.count)
    return [entry for entry in entries if entry.origin or entry.count - nested[entry.key] >= _FREQUENT]


def ranked_terms(uses: Iterable[Use], everyday: Mapping[str, int]) -> list[Entry]:
    """Those with a translation, and then those with none. `everyday` has the counts of English lemmas."""
    tallies: dict[Hashable, _Tally] = {}
    for use in uses:
        tallies.setdefault(use.identity, _Tally(use.entry, use.sentence)).add(use)
    entries = [tally.entry() for tally in tallies.values()]
    entries = _without_parts([entry for entry in entries if _is_worth_listing(entry, everyday)])
    return sorted(entries, key=lambda entry: (not entry.origin, -_importance(entry, everyday), entry.headword))
