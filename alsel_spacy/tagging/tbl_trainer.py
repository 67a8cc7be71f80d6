"""Learn transformation rules, updating only the counts that each new rule touches."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from .tbl_rules import Columns, Rule, Template, make_columns, reach

# (template number, current tag, the values of the template's slots)
Context = tuple[int, str, tuple[str, ...]]


class Sentence(NamedTuple):
    """`gold` is empty for a word that is only context."""

    words: Sequence[str]
    tags: Sequence[str]
    gold: Sequence[str]


class _Index:
    """The corpus as it is now tagged.

    Invariants: `counts[context][tag]` is the number of words in that context whose gold is `tag`;
    `positions[tag]` holds the words now tagged so; `heap` holds the present score of every rule worth
    taking, among older entries that `best` discards.
    """

    def __init__(self, sentences: Iterable[Sentence], templates: Sequence[Template], min_score: int) -> None:
        self.templates = templates
        self.min_score = min_score
        self.margin = reach(templates)
        features = {slot.feature for template in templates for slot in template}
        self.columns: Columns = defaultdict(list)
        self.gold: list[str] = []
        self.positions: dict[str, set[int]] = defaultdict(set)
        for words, tags, gold in sentences:
            for i, tag in enumerate(tags, len(self.gold) + self.margin):
                self.positions[tag].add(i)
            for name, column in make_columns(words, tags, features, self.margin).items():
                self.columns[name] += column
            self.gold += [*[""] * self.margin, *gold, *[""] * self.margin]
        self.counts: dict[Context, dict[str, int]] = defaultdict(dict)
        self.heap: list[tuple[int, Context, str]] = []
        self._offer(self._count(range(len(self.gold)), 1))

    def _count(self, positions: Iterable[int], step: int) -> set[Context]:
        scored = [i for i in positions if self.gold[i]]
        tags = self.columns["tag"]
        touched = set()
        for number, template in enumerate(self.templates):
            slots = [(self.columns[feature], offsets) for feature, offsets in template]
            for i in scored:
                for values in product(*[{column[i + n] for n in offsets} for column, offsets in slots]):
                    context = (number, tags[i], values)
                    row = self.counts[context]
                    row[self.gold[i]] = row.get(self.gold[i], 0) + step
                    touched.add(context)
        return touched

    def _score(self, context: Context, new: str) -> int:
        row = self.counts[context]
        return row[new] - row.get(context[1], 0)

    def _offer(self, contexts: Iterable[Context]) -> None:
        for context in contexts:
            for new in self.counts[context]:
                if (score := self._score(context, new)) >= self.min_score:
                    heapq.heappush(self.heap, (-score, context, new))

    def best(self) -> Rule | None:
        """The rule that mends most, less what it breaks. Ties go to the earlier template."""
        while self.heap:
            negated, context, new = heapq.heappop(self.heap)
            if -negated == self._score(context, new):
                return Rule(context[1], new, self.templates[context[0]], context[2])
        return None

    def apply(self, rule: Rule) -> None:
        changed = rule.matches(self.columns, self.positions[rule.old])
        near = {i + n for i in changed for n in range(-self.margin, self.margin + 1)}
        touched = self._count(near, -1)
        for i in changed:
            self.columns["tag"][i] = rule.new
        self.positions[rule.old].difference_update(changed)
        self.positions[rule.new].update(changed)
        self._offer(touched | self._count(near, 1))


def learn_rules(sentences: Iterable[Sentence], templates: Sequence[Template], min_score: int) -> Iterator[Rule]:
    """Yield the best rule, again and again, while it mends at least `min_score` more words than it breaks."""
    index = _Index(sentences, templates, max(min_score, 1))
    while rule := index.best():
        yield rule
        index.apply(rule)
