"""Bootstrapping (thesis, 6.3.6): matching dependencies give trusted word pairs, which cut the corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from .cooccurrence import relative_distance
from .words import AnalysedWord, ParallelSpan

Resegmentation = Literal["remove", "split", "split_and_remove"]

MIN_COUNT = 2
MIN_SHARE = 0.5

# An Arabic verb's noun may be its subject or its object, so the two are one relation.
_RELATIONS = {"nsubj": "argument", "obj": "argument", "obl": "oblique", "case": "case"}


class _Dependency(NamedTuple):
    """The head and the dependent are forms, or empty for a word that is not a content word."""

    relation: str
    head: str
    dependent: str


class _Anchor(NamedTuple):
    """An index on each side of a span."""

    source: int
    target: int


def _content_form(word: AnalysedWord) -> str:
    return word.form if word.word_class else ""


def _dependencies(words: Sequence[AnalysedWord]) -> list[_Dependency]:
    """The distinct dependencies among some words, in order."""
    by_number = {word.i: word for word in words}
    found = []
    for word in words:
        if word.dep in _RELATIONS and word.head in by_number:
            head = by_number[word.head]
            found.append(_Dependency(_RELATIONS[word.dep], _content_form(head), _content_form(word)))
    return list(dict.fromkeys(found))


def _matching_dependencies(spans: Sequence[ParallelSpan]) -> Iterator[tuple[_Dependency, _Dependency, int]]:
    """Each source dependency, the target one that it meets most often, and how often. A tie gives none."""
    meetings: dict[_Dependency, Counter[_Dependency]] = defaultdict(Counter)
    for span in spans:
        targets = _dependencies(span.target)
        for source in _dependencies(span.source):
            meetings[source].update(target for target in targets if target.relation == source.relation)
    for source, counts in meetings.items():
        most = max(counts.values(), default=0)
        winners = [target for target, count in counts.items() if count == most]
        if len(winners) == 1:
            yield source, winners[0], most


def find_seeds(spans: Sequence[ParallelSpan]) -> dict[str, str]:
    """Source words and their trusted translations.

    Matching dependencies suggest that their heads translate each other, and so do their dependents.
    A word's commonest suggestion is trusted if one match made it MIN_COUNT times, and it is at
    least MIN_SHARE as common as all the others together.
    """
    suggestions: dict[str, Counter[str]] = defaultdict(Counter)
    repeated = set()
    for source, target, count in _matching_dependencies(spans):
        for word, translation in [(source.head, target.head), (source.dependent, target.dependent)]:
            if word and translation:
                suggestions[word][translation] += count
                if count >= MIN_COUNT:
                    repeated.add((word, translation))

    seeds = {}
    for word, counts in suggestions.items():
        [(translation, count)] = counts.most_common(1)
        others = counts.total() - count
        if (word, translation) in repeated and count >= MIN_SHARE * others:
            seeds[word] = translation
    return seeds


def _anchors(span: ParallelSpan, seeds: Mapping[str, str]) -> list[_Anchor]:
    """Where a seed stands opposite its translation, the nearest first, with no word used twice."""
    target_indices = defaultdict(list)
    for index, word in enumerate(span.target):
        target_indices[word.form].append(index)
    possible = []
    for source_index, word in enumerate(span.source):
        if word.form in seeds:
            for target_index in target_indices[seeds[word.form]]:
                possible.append(_Anchor(source_index, target_index))
    possible.sort(key=lambda anchor: relative_distance(span, anchor.source, anchor.target))

    anchors: list[_Anchor] = []
    for anchor in possible:
        if all(anchor.source != other.source and anchor.target != other.target for other in anchors):
            anchors.append(anchor)
    return anchors


def _cuts(span: ParallelSpan, anchors: Sequence[_Anchor]) -> list[_Anchor]:
    """The span's ends, and the anchors between them that come in the same order on both sides."""
    cuts = [_Anchor(0, 0), _Anchor(len(span.source), len(span.target))]
    for anchor in anchors:
        if all((anchor.source - cut.source) * (anchor.target - cut.target) > 0 for cut in cuts):
            cuts.append(anchor)
    return sorted(cuts)


def resegment(span: ParallelSpan, seeds: Mapping[str, str], how: Resegmentation) -> Iterator[ParallelSpan]:
    """Cut a span before its anchors, take them out, or both. One taken out is a span of its own."""
    anchors = _anchors(span, seeds)
    split_at = [] if how == "remove" else anchors
    removed = [] if how == "split" else anchors
    for anchor in removed:
        yield ParallelSpan(span.pair, [span.source[anchor.source]], [span.target[anchor.target]])

    removed_sources = {anchor.source for anchor in removed}
    removed_targets = {anchor.target for anchor in removed}
    for start, end in pairwise(_cuts(span, split_at)):
        source = [span.source[i] for i in range(start.source, end.source) if i not in removed_sources]
        target = [span.target[i] for i in range(start.target, end.target) if i not in removed_targets]
        if source or target:
            yield ParallelSpan(span.pair, source, target)


def bootstrap(
    sentences: Sequence[ParallelSpan], how: Resegmentation, rounds: int
) -> tuple[list[ParallelSpan], dict[str, str]]:
    """The corpus after `rounds` of finding seeds and resegmenting, and all the seeds."""
    spans = list(sentences)
    seeds: dict[str, str] = {}
    for _ in range(rounds):
        seeds = find_seeds(spans) | seeds
        spans = []
        for sentence in sentences:
            spans.extend(resegment(sentence, seeds, how))
    return spans, seeds
