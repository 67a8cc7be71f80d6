"""A user's decisions about words and terms, which overrule whatever was learned."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from .decisions import ACCEPTED, FORBIDDEN, wording
from .lexicon import TERM, Entry, Translation
from .matcher import Match, TermMatcher
from .rules import GlossaryRule, class_of
from .term_words import Word

# The weight of a preferred translation that the model does not propose.
_UNPROPOSED = 1e-6

# Translations with their probabilities, the best first.
Candidates = list[tuple[str, float]]


class Ruling(NamedTuple):
    """What the rules on one word or term say together. A translation that is forbidden is not also preferred."""

    rules: list[GlossaryRule]
    preferred: list[str]
    forbidden: list[str]

    @classmethod
    def of(cls, rules: list[GlossaryRule], closest: list[GlossaryRule] | None = None) -> "Ruling":
        """Every rule may forbid, but only the `closest` prefer: "goods" has its own row beside "good"."""
        forbidden = list(dict.fromkeys(text for rule in rules for text in rule.forbidden))
        preferred = dict.fromkeys(text for rule in closest or rules for text in rule.preferred)
        return cls(rules, [text for text in preferred if text not in forbidden], forbidden)

    @property
    def is_decided(self) -> bool:
        """A note alone decides nothing."""
        return bool(self.preferred or self.forbidden)

    @property
    def note(self) -> str:
        return "; ".join(dict.fromkeys(rule.note for rule in self.rules if rule.note))

    def allowed(self, candidates: Sequence[tuple[str, float]]) -> Candidates:
        forbidden = set(map(wording, self.forbidden))
        return [(text, probability) for text, probability in candidates if wording(text) not in forbidden]

    def apply(self, candidates: Sequence[tuple[str, float]]) -> Candidates:
        """Candidates without the forbidden ones. Preferred ones replace them, and share as the candidates suggest."""
        if not self.preferred:
            return self.allowed(candidates)
        proposed: dict[str, float] = {}
        for text, probability in candidates:
            proposed.setdefault(wording(text), probability)
        weights = {text: proposed.get(wording(text), 0) + _UNPROPOSED for text in self.preferred}
        total = sum(weights.values())
        best_first = sorted(weights, key=lambda text: -weights[text])
        return [(text, weights[text] / total) for text in best_first]

    def decided(self, entry: Entry) -> Entry:
        """The entry with the translations that are left, then the forbidden ones. Each keeps what was learned of it."""
        learned = {wording(translation.text): translation for translation in reversed(entry.translations)}
        learned |= {translation.text: translation for translation in entry.translations}

        def restated(text: str, probability: float, status: str) -> Translation:
            known = learned.get(text) or learned.get(wording(text)) or Translation(text, count=0, probability=0)
            return replace(known, text=text, probability=probability, status=status)

        candidates = self.apply([(translation.text, translation.probability) for translation in entry.translations])
        status = ACCEPTED if self.preferred else ""
        translations = [restated(text, probability, status) for text, probability in candidates]
        translations += [restated(text, 0.0, FORBIDDEN) for text in self.forbidden]
        ambiguous = entry.ambiguous and len(candidates) > 1
        return replace(entry, translations=translations, ambiguous=ambiguous, note=self.note)


def _identity(entry: Entry) -> tuple[str, str, str]:
    return entry.key, entry.headword, entry.pos


def _empty_entry(rule: GlossaryRule) -> Entry:
    """For a source that the corpus lacks."""
    default_pos = TERM if " " in rule.key else ""
    return Entry(rule.source, rule.pos or default_pos, count=0, ambiguous=False, translations=[], key=rule.key)


def _ruling_at(matches: list[Match[GlossaryRule]]) -> Ruling:
    least_doubt = min((match.doubt for match in matches if match.value.preferred), default=0)
    closest = [match.value for match in matches if match.doubt == least_doubt]
    return Ruling.of([match.value for match in matches], closest)


class Glossary:
    def __init__(self, rules: Sequence[GlossaryRule]) -> None:
        self.rules = rules
        self._matcher = TermMatcher((pattern, rule) for rule in rules for pattern in rule.patterns)
        self._by_entry: dict[tuple[str, str, str], list[GlossaryRule]] = defaultdict(list)
        for rule in rules:
            for entry in rule.entries:
                self._by_entry[_identity(entry)].append(rule)

    def matches(self, words: Sequence[Word]) -> Iterator[Match[Ruling]]:
        """One for each word or phrase that has rules, from left to right. They may overlap."""
        tokens = {word.position: word.token for word in words}
        fitting = []
        for match in self._matcher.matches(words):
            if match.end - match.start > 1 or match.value.fits(tokens[match.start]):
                fitting.append(match)
        for (start, end), together in groupby(fitting, key=lambda match: (match.start, match.end)):
            yield Match(start, end, _ruling_at(list(together)))

    def rules_for(self, entry: Entry) -> list[GlossaryRule]:
        """The rules that decide on an entry of the lexicon, in whatever form their sources are written."""
        return self._by_entry.get(_identity(entry), [])

    def decided_entries(self) -> list[Entry]:
        """The lexicon's entries that have rules, as they were learned."""
        entries = {_identity(entry): entry for rule in self.rules for entry in rule.entries}
        return list(entries.values())

    def overlay(self, entries: Sequence[Entry]) -> list[Entry]:
        """The lexicon as the decisions leave it. A word that the corpus lacks comes last, with no count."""
        decided = []
        for entry in entries:
            rules = self.rules_for(entry)
            decided.append(Ruling.of(rules).decided(entry) if rules else entry)
        unlisted = defaultdict(list)
        for rule in self.rules:
            if not rule.entries:
                unlisted[rule.patterns[0].words, class_of(rule.pos)].append(rule)
        return decided + [Ruling.of(rules).decided(_empty_entry(rules[0])) for rules in unlisted.values()]
