"""Bayes' rule on a word's first and last letters, and the maximum-likelihood step (thesis, 4.4.2.3-4)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .tagsets import UNKNOWN

Distribution = dict[str, float]
Counts = dict[str, dict[str, int]]


def normalized(scores: Distribution) -> Distribution:
    total = sum(scores.values())
    return {tag: score / total for tag, score in scores.items()}


def _prefix(word: str, length: int) -> str:
    return f"{word} "[:length]


def _suffix(word: str, length: int) -> str:
    return f" {word}"[-length:]


def _as_dicts(table: dict[str, Counter[str]]) -> Counts:
    return {key: dict(row) for key, row in table.items()}


@dataclass
class BayesModel:
    """Tag counts by affix, and by previous tag. An affix longer than its word includes the word's far edge."""

    letters: int
    tags: dict[str, int]
    prefixes: Counts
    suffixes: Counts
    transitions: Counts

    @classmethod
    def train(cls, sentences: Iterable[Sequence[tuple[str, str]]], letters: int) -> "BayesModel":
        """Count (word, tag) pairs. A word with an empty tag is passed over."""
        words: Counter[tuple[str, str]] = Counter()
        transitions: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            words.update((word, tag) for word, tag in sentence if tag)
            for (_, previous), (_, tag) in pairwise(sentence):
                if previous and tag:
                    transitions[previous][tag] += 1

        tags: Counter[str] = Counter()
        prefixes: dict[str, Counter[str]] = defaultdict(Counter)
        suffixes: dict[str, Counter[str]] = defaultdict(Counter)
        for (word, tag), count in words.items():
            tags[tag] += count
            longest = min(letters, len(word) + 1)
            for length in range(1, longest + 1):
                prefixes[_prefix(word, length)][tag] += count
                suffixes[_suffix(word, length)][tag] += count
        return cls(letters, dict(tags), _as_dicts(prefixes), _as_dicts(suffixes), _as_dicts(transitions))

    def emissions(self, word: str, backoff: bool) -> Distribution:
        """P(tag | prefix, suffix), from the longest affixes that some tag was seen with."""
        shortest = 1 if backoff else self.letters
        for length in range(self.letters, shortest - 1, -1):
            with_prefix = self.prefixes.get(_prefix(word, length), {})
            with_suffix = self.suffixes.get(_suffix(word, length), {})
            scores = {}
            for tag, count in with_prefix.items():
                if tag in with_suffix:
                    scores[tag] = count * with_suffix[tag] / self.tags[tag]
            if scores:
                return normalized(scores)
        return {UNKNOWN: 1.0}

    def transition(self, previous: str, tag: str) -> float:
        return self.transitions.get(previous, {}).get(tag, 0) / self.tags.get(previous, 1)

    def _in_context(self, emissions: Distribution, previous: Distribution, emission_weight: float) -> Distribution:
        """Equation 4.5."""
        scores = {}
        for tag, emission in emissions.items():
            context = sum(share * self.transition(before, tag) for before, share in previous.items())
            scores[tag] = emission_weight * emission + context
        return normalized(scores)

    def tag(self, emissions: Iterable[Distribution], emission_weight: float | None) -> list[str]:
        """The best tag of each word: by Bayes alone, or with the previous word's tags."""
        tags = []
        previous: Distribution = {}
        for scores in emissions:
            if emission_weight is not None and len(scores) > 1:
                scores = self._in_context(scores, previous, emission_weight)
            tags.append(max(scores, key=scores.__getitem__))
            previous = scores
        return tags
