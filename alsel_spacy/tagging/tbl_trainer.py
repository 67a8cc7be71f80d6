"""Learn transformation rules, updating only the counts that each new rule touches."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from .tbl_rules import Columns, Template, Transformation, make_columns, reach

# The template's number, the current tag and the values of the template's slots. Training makes
# millions of these, so they are plain tuples, which are several times quicker to make than named ones.
_RuleContext = tuple[int, str, tuple[str, ...]]


class GuessedSentence(NamedTuple):
    """`gold` is empty for a word that is only context."""

    words: Sequence[str]
    tags: Sequence[str]
    gold: Sequence[str]


class _RuleIndex:
    """The corpus as it is now tagged.

    Invariants: `counts[context][tag]` is the number of words in that context whose gold is `tag`;
    `positions[tag]` holds the words now tagged so; `heap` holds the present score of every rule worth
    taking, among older entries that `best` discards.
    """

    def __init__(self, sentences: Iterable[GuessedSentence], templates: Sequence[Template], min_score: int) -> None:
        self.templates = templates
        self.min_score = min_score
        self.margin = reach(templates)
        features = {slot.feature for template in templates for slot in template}
        self.columns: Columns = defaultdict(list)
        self.gold: list[str] = []
        self.positions: dict[str, set[int]] = defaultdict(set)
        padding = [""] * self.margin
        for words, tags, gold in sentences:
            for i, tag in enumerate(tags, len(self.gold) + self.margin):
                self.positions[tag].add(i)
            for name, column in make_columns(words, tags, features, self.margin).items():
                self.columns[name] += column
            self.gold += [*padding, *gold, *padding]
        self.counts: dict[_RuleContext, dict[str, int]] = defaultdict(dict)
        self.heap: list[tuple[int, _RuleContext, str]] = []
        self._offer(self._count(range(len(self.gold)), 1))

    def _count(self, positions: Iterable[int], step: int) -> set[_RuleContext]:
        """Add `step` to the counts of every context of these words, and return those contexts."""
        scored = [i for i in positions if self.gold[i]]
        tags = self.columns["tag"]
        touched = set()
        for number, template in enumerate(self.templates):
            slots = [(self.columns[feature], offsets) for feature, offsets in template]
            for i in scored:
                gold = self.gold[i]
                slot_values = []
                for column, offsets in slots:
                    slot_values.append({column[i + offset] for offset in offsets})
                for values in product(*slot_values):
                    context = (number, tags[i], values)
                    row = self.counts[context]
                    row[gold] = row.get(gold, 0) + step
                    touched.add(context)
        return touched

    def _score(self, context: _RuleContext, new: str) -> int:
        _, old, _ = context
        row = self.counts[context]
        return row[new] - row.get(old, 0)

    def _offer(self, contexts: Iterable[_RuleContext]) -> None:
        for context in contexts:
            for new in self.counts[context]:
                score = self._score(context, new)
                if score >= self.min_score:
                    heapq.heappush(self.heap, (-score, context, new))

    def best(self) -> Transformation | None:
        """The rule that mends most, less what it breaks. Ties go to the earlier template."""
        while self.heap:
            negated, context, new = heapq.heappop(self.heap)
            if -negated == self._score(context, new):
                number, old, values = context
                return Transformation(old, new, self.templates[number], values)
        return None

    def apply(self, rule: Transformation) -> None:
        changed = rule.matches(self.columns, self.positions[rule.old])
        near = {i + n for i in changed for n in range(-self.margin, self.margin + 1)}
        touched = self._count(near, -1)
        for i in changed:
            self.columns["tag"][i] = rule.new
        self.positions[rule.old].difference_update(changed)
        self.positions[rule.new].update(changed)
        self._offer(touched | self._count(near, 1))


def learn_rules(
    sentences: Iterable[GuessedSentence], templates: Sequence[Template], min_score: int
) -> Iterator[Transformation]:
    """Yield the best rule, again and again, while it mends at least `min_score` more words than it breaks."""
    index = _RuleIndex(sentences, templates, max(min_score, 1))
    while rule := index.best():
        yield rule
        index.apply(rule)
