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
        prefixes, suffixes, transitions = (defaultdict[str, Counter[str]](Counter) for _ in range(3))
        for sentence in sentences:
            words.update(pair for pair in sentence if pair[1])
            for (_, previous), (_, tag) in pairwise(sentence):
                if previous and tag:
                    transitions[previous][tag] += 1
        tags: Counter[str] = Counter()
        for (word, tag), count in words.items():
            tags[tag] += count
            for n in range(1, min(letters, len(word) + 1) + 1):
                prefixes[f"{word} "[:n]][tag] += count
                suffixes[f" {word}"[-n:]][tag] += count
        tables = ({key: dict(row) for key, row in table.items()} for table in (prefixes, suffixes, transitions))
        return cls(letters, dict(tags), *tables)

    def emissions(self, word: str, backoff: bool) -> Distribution:
        """P(tag | prefix, suffix), from the longest affixes that some tag was seen with."""
        for n in range(self.letters, 0 if backoff else self.letters - 1, -1):
            first, last = self.prefixes.get(f"{word} "[:n], {}), self.suffixes.get(f" {word}"[-n:], {})
            scores = {tag: count * last[tag] / self.tags[tag] for tag, count in first.items() if tag in last}
            if scores:
                return normalized(scores)
        return {UNKNOWN: 1.0}

    def transition(self, previous: str, tag: str) -> float:
        return self.transitions.get(previous, {}).get(tag, 0) / self.tags.get(previous, 1)

    def tag(self, emissions: Iterable[Distribution], emission_weight: float | None) -> list[str]:
        """The best tag of each word: by Bayes alone, or with the previous word's tags (equation 4.5)."""
        tags = []
        previous: Distribution = {}
        for scores in emissions:
            if emission_weight is not None and len(scores) > 1:
                scores = normalized(
                    {
                        tag: emission_weight * p + sum(q * self.transition(t, tag) for t, q in previous.items())
                        for tag, p in scores.items()
                    }
                )
            tags.append(max(scores, key=scores.__getitem__))
            previous = scores
        return tags
