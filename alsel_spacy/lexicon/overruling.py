"""Put a glossary's decisions in place of a model's choices. Tokens are numbered through the whole text."""

from collections.abc import Iterable
from dataclasses import dataclass

from .glossary import Candidates, Ruling
from .matcher import Match, longest

# Translations by (first token, end token).
Terms = dict[tuple[int, int], str]


@dataclass
class Proposals:
    """A token with no origin has no translation."""

    candidates: dict[int, Candidates]
    origins: dict[int, str]
    terms: Terms

    def withdraw(self, tokens: set[int]) -> None:
        """Leave these tokens untranslated, and in no term."""
        for token in tokens:
            self.candidates.pop(token, None)
            self.origins.pop(token, None)
        self._drop_terms(tokens)

    def _drop_terms(self, tokens: set[int]) -> None:
        for place in list(self.terms):
            if not tokens.isdisjoint(range(*place)):
                del self.terms[place]

    def _offer(self, token: int, allowed: Candidates, *, is_preferred: bool) -> None:
        """Forbidding one candidate does not make the model sure of another."""
        best_has_changed = token in self.origins and allowed[:1] != self.candidates[token][:1]
        self.candidates[token] = allowed
        if not allowed:
            self.origins.pop(token, None)
        elif is_preferred or best_has_changed:
            self.origins[token] = "glossary"

    def _term_candidates(self, match: Match[Ruling]) -> Candidates:
        """The model names a term's usual translation, and its entry has the others."""
        usual = self.terms.get((match.start, match.end))
        candidates = [(usual, 1.0)] if usual else []
        for rule in match.value.rules:
            for entry in rule.entries:
                candidates += [(translation.text, translation.probability) for translation in entry.translations]
        return candidates

    def _forbid_in_term(self, match: Match[Ruling]) -> None:
        """Its words must not take what the whole may not have."""
        start, end, ruling, _ = match
        if (start, end) in self.terms:
            allowed = ruling.allowed(self._term_candidates(match))
            del self.terms[start, end]
            if allowed:
                self.terms[start, end], _ = allowed[0]
        if end - start > 1:
            for token in self.candidates.keys() & range(start, end):
                self._offer(token, ruling.allowed(self.candidates[token]), is_preferred=False)

    def _decide_word(self, token: int, ruling: Ruling) -> None:
        rules = [rule for rule in ruling.rules if not rule.is_for_a_term]
        if rules:
            ruling = ruling if rules == ruling.rules else Ruling.of(rules)
            self._offer(token, ruling.apply(self.candidates.get(token, [])), is_preferred=bool(ruling.preferred))

    def overrule(self, matches: Iterable[Match[Ruling]]) -> None:
        """A preferred term displaces the learned ones that it overlaps. One word is a term if the model says so."""
        preferred_terms = []
        for match in matches:
            start, end, ruling, _ = match
            if end - start == 1:
                self._decide_word(start, ruling)
            if end - start > 1 or (start, end) in self.terms:
                if ruling.preferred:
                    preferred_terms.append(match)
                self._forbid_in_term(match)
        decided = {}
        for match in longest(preferred_terms):
            decided[match.start, match.end], _ = match.value.apply(self._term_candidates(match))[0]
        self._drop_terms({token for place in decided for token in range(*place)})
        self.terms.update(decided)
