"""Bootstrapping: trusted word pairs from matching dependencies, as anchors that cut the corpus (6.3.6)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Literal

from .words import Segment, Word

Resegmentation = Literal["remove", "split", "split_and_remove"]

# An Arabic verb's noun may be its subject or its object, so the two are one relation.
_RELATIONS = {"nsubj": "argument", "obj": "argument", "obl": "oblique", "case": "case"}


def _dependencies(words: Sequence[Word]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """(relation, (head, dependent)), with an empty string for a word that is not a content word."""
    by_number = {word.i: word for word in words}
    for word in words:
        if word.dep in _RELATIONS and word.head in by_number:
            yield _RELATIONS[word.dep], tuple(w.form if w.word_class else "" for w in (by_number[word.head], word))


def find_seeds(segments: Sequence[Segment], min_count: int = 2, min_share: float = 0.5) -> dict[str, str]:
    """Source words and their trusted translations.

    Each source dependency takes the target dependency of the same relation that it meets most often, if
    that is `min_count` times. A word's translation in such a pair is trusted if it is the commonest that the
    word's dependencies suggest, and at least `min_share` as common as all the others together.
    """
    table: dict[tuple, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for segment in segments:
        targets = dict.fromkeys(_dependencies(segment.target))
        for relation, pair in dict.fromkeys(_dependencies(segment.source)):
            table[relation, pair].update(target for kind, target in targets if kind == relation)
    suggested: dict[str, Counter[str]] = defaultdict(Counter)
    repeated = set()
    for (_, pair), row in table.items():
        best = row.most_common(2)
        if best and (len(best) == 1 or best[0][1] > best[1][1]):
            for source, target in zip(pair, best[0][0], strict=True):
                if source and target:
                    suggested[source][target] += best[0][1]
                    if best[0][1] >= min_count:
                        repeated.add((source, target))
    return {
        source: target
        for source, row in suggested.items()
        for target, count in row.most_common(1)
        if (source, target) in repeated and count >= min_share * (row.total() - count)
    }


def _anchors(segment: Segment, seeds: Mapping[str, str]) -> dict[int, int]:
    """Source position to target position, for each seed whose translation is there; the nearest first."""
    m, n = len(segment.source), len(segment.target)
    places = defaultdict(list)
    for j, word in enumerate(segment.target):
        places[word.form].append(j)
    pairs = [(i, j) for i, word in enumerate(segment.source) for j in places.get(seeds.get(word.form, ""), ())]
    anchors: dict[int, int] = {}
    for i, j in sorted(pairs, key=lambda pair: abs((pair[0] + 1) / m - (pair[1] + 1) / n)):
        if i not in anchors and j not in anchors.values():
            anchors[i] = j
    return anchors


def resegment(segment: Segment, seeds: Mapping[str, str], how: Resegmentation) -> Iterator[Segment]:
    """Cut a segment before its anchors, take them out, or both. One taken out is a segment of its own."""
    anchors = _anchors(segment, seeds)
    cuts = [(0, 0), (len(segment.source), len(segment.target))]
    if how != "remove":
        for i, j in anchors.items():
            if all((i - a) * (j - b) > 0 for a, b in cuts):  # in the same order on both sides
                cuts.append((i, j))
    removed = {} if how == "split" else anchors
    for i, j in removed.items():
        yield Segment(segment.pair, [segment.source[i]], [segment.target[j]])
    taken = set(removed.values())
    cuts.sort()
    for (a, b), (c, d) in pairwise(cuts):
        source = [segment.source[i] for i in range(a, c) if i not in removed]
        target = [segment.target[j] for j in range(b, d) if j not in taken]
        if source or target:
            yield Segment(segment.pair, source, target)


def bootstrap(segments: Sequence[Segment], how: Resegmentation, rounds: int) -> tuple[list[Segment], dict[str, str]]:
    """The corpus after `rounds` of finding seeds and resegmenting, and all the seeds."""
    current, seeds = list(segments), dict[str, str]()
    for _ in range(rounds):
        seeds = find_seeds(current) | seeds
        current = [part for segment in segments for part in resegment(segment, seeds, how)]
    return current, seeds
