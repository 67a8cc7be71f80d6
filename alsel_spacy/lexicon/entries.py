"""Build the dictionary from a corpus's links."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

import numpy
from numpy import ndarray

from ..alignment.aligner import Links
from ..bitext.encoding import EncodedText, TokenType
from ..util.counting import counts_of, mode
from .lexicon import Entry, Translation, Usage

T = TypeVar("T")

TRANSLATIONS, TRANSLATIONS_WITH_EXAMPLES, FORMS = 10, 5, 12
# An example reads best at about this many tokens.
_EXAMPLE_LENGTH = 12


def entry_key(kind: TokenType) -> str:
    return f"{kind.key} {kind.word_class}"


def commonest_by_kind(
    side: EncodedText, key: Callable[[TokenType], str], value: Callable[[TokenType], T]
) -> dict[str, T]:
    counts: Counter[tuple[str, T]] = Counter()
    for kind, n in zip(side.types, side.counts().tolist(), strict=True):
        counts[key(kind), value(kind)] += n
    return {name: found for (name, found), _ in reversed(counts.most_common())}


def citation_forms(side: EncodedText, lang: str, known: Container[str]) -> Callable[[TokenType], str]:
    """A lemma that is neither `known` nor a word of the corpus may be a mistake, so the word stands for it."""
    written = {kind.text.lower() for kind in side.types} | {k.lemma for k in side.types if k.lemma in known}
    return lambda kind: kind.lemma if lang == "ar" or kind.lemma.lower() in written else kind.text


def grouped(groups: ndarray, source: EncodedText, tokens: ndarray) -> tuple[ndarray, ndarray]:
    """Positions by group, with those in the best example sentences first, and where each group starts and ends."""
    awkwardness = numpy.abs(numpy.diff(source.starts) - _EXAMPLE_LENGTH).clip(max=255).astype("uint8")
    order = numpy.lexsort((awkwardness.repeat(numpy.diff(source.starts))[tokens], groups))
    ordered = groups[order]
    edges = numpy.concatenate([[0], numpy.flatnonzero(ordered[1:] != ordered[:-1]) + 1, [len(order)]])
    return order, numpy.column_stack([edges[:-1], edges[1:]])[: len(order)]


class Examples:
    """Usages of (first, last) source tokens with (first, last) target tokens, from different sentences."""

    def __init__(self, sides: Sequence[EncodedText], pairs: Sequence[tuple[str, str]], limit: int) -> None:
        self.sides, self.pairs, self.limit = sides, pairs, limit

    def usages(self, rows: Iterable[Sequence[int]]) -> Iterator[Usage]:
        (source, target), starts = (side.spans.reshape(-1).data for side in self.sides), self.sides[0].starts.data
        for first, last, start, end in rows:
            a, b = self.pairs[bisect(starts, first) - 1]
            yield Usage(a, b, (source[2 * first], source[2 * last + 1]), (target[2 * start], target[2 * end + 1]))

    def __call__(self, rows: Sequence[Sequence[int]]) -> list[Usage]:
        found: dict[str, Usage] = {}
        for usage in self.usages(rows[: 4 * self.limit]):
            found.setdefault(usage.source, usage)
            if len(found) == self.limit:
                break
        return list(found.values())


def merged(translations: Sequence[Translation]) -> list[Translation]:
    """One translation for each wording, the commonest first: a tagger may give one word two lemmas."""
    found: dict[str, Translation] = {}
    for translation in translations:
        first = found.setdefault(translation.text, translation)
        if first is not translation:
            first.count += translation.count
            first.probability = min(1.0, first.probability + translation.probability)
    return sorted(found.values(), key=lambda translation: -translation.count)


def is_ambiguous(translations: Sequence[Translation]) -> bool:
    return len(translations) > 1 and translations[1].count >= 3 and translations[1].probability >= 0.2


def word_entries(
    sides: Sequence[EncodedText], links: Links, cite: Sequence[Callable[[TokenType], str]], examples: Examples
) -> Iterator[tuple[Entry, dict[tuple[str, str], str]]]:
    """An entry for each content lemma, and how each spells its target keys: "believe" or "believer"."""
    source, target = sides
    cite_source, cite_target = cite
    names: list[dict[str, int]] = [{}, {}]
    heads = source.numbered(entry_key, names[0])
    keys = target.numbered(lambda kind: kind.key, names[1])
    content = source.column(lambda kind: kind.content, "bool")
    tokens, others = links.source[content[links.source]], links.target[content[links.source]]
    order, groups = grouped(heads[tokens].astype("int64") << 32 | keys[others], source, tokens)
    tokens, others, rows = tokens[order], others[order], defaultdict[int, list[range]](list)
    for head, (start, end) in zip(heads[tokens[groups[:, 0]]].tolist(), groups.tolist(), strict=True):
        rows[head].append(range(start, end))
    headwords = commonest_by_kind(source, entry_key, lambda kind: (cite_source(kind), kind.pos, kind.key))
    counts, entry_keys = counts_of(heads).tolist(), list(names[0])
    forms = defaultdict[str, dict[str, None]](dict)
    for kind in map(source.types.__getitem__, numpy.argsort(-source.counts(), kind="stable").tolist()):
        forms[entry_key(kind)][kind.text] = None
    cited, kinds, a, b = list(map(cite_target, target.types)), target.ids[others].data, tokens.data, others.data
    for head in sorted(rows, key=lambda head: -counts[head]):
        total, translations, spellings = sum(map(len, rows[head])), [], {}
        for rank, members in enumerate(sorted(rows[head], key=len, reverse=True)[:TRANSLATIONS]):
            # One link in a hundred is more often a slip of the aligner than a sense.
            if len(members) > 1 or total < 20 or not rank:
                text = mode([cited[kinds[n]] for n in members[:50]])
                spellings[entry_keys[head], target.types[kinds[members[0]]].key] = text
                shown = members[: 4 * examples.limit] if rank < TRANSLATIONS_WITH_EXAMPLES else ()
                usages = examples([(a[n], a[n], b[n], b[n]) for n in shown])
                translations.append(Translation(text, len(members), len(members) / total, usages))
        translations, (headword, pos, key) = merged(translations), headwords[entry_keys[head]]
        inflections = list(islice(forms[entry_keys[head]], FORMS))
        yield Entry(headword, pos, counts[head], is_ambiguous(translations), translations, key, inflections), spellings
