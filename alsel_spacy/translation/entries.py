"""Build the dictionary from a corpus's links."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from typing import TypeVar

import numpy
from numpy import ndarray

from .aligner import Links
from .lexicon import Entry, Translation, Usage
from .tokens import Kind, Side

T = TypeVar("T")

TRANSLATIONS, TRANSLATIONS_WITH_EXAMPLES, FORMS = 10, 5, 12
# An example reads best at about this many tokens.
_EXAMPLE_LENGTH = 12


def entry_key(kind: Kind) -> str:
    return f"{kind.key} {kind.word_class}"


def commonest_by_kind(side: Side, key: Callable[[Kind], str], value: Callable[[Kind], T]) -> dict[str, T]:
    counts: Counter[tuple[str, T]] = Counter()
    for kind, n in zip(side.kinds, numpy.bincount(side.ids, minlength=len(side.kinds)).tolist(), strict=True):
        counts[key(kind), value(kind)] += n
    return {name: found for (name, found), _ in reversed(counts.most_common())}


def citation_forms(side: Side, lang: str, known: Container[str]) -> Callable[[Kind], str]:
    """A lemma that is neither `known` nor a word of the corpus may be a mistake, so the word stands for it."""
    written = {kind.text.lower() for kind in side.kinds} | {k.lemma for k in side.kinds if k.lemma in known}
    return lambda kind: kind.lemma if lang == "ar" or kind.lemma.lower() in written else kind.text


def grouped(groups: ndarray, sides: Sequence[Side], tokens: ndarray) -> Iterator[ndarray]:
    """The positions of each group's members, those in the best example sentences first."""
    awkwardness = numpy.abs(numpy.diff(sides[0].starts) - _EXAMPLE_LENGTH)[sides[0].sentence_of(tokens)]
    order = numpy.lexsort((awkwardness, groups))
    return iter(numpy.split(order, numpy.flatnonzero(numpy.diff(groups[order])) + 1) if len(order) else ())


class Examples:
    """Usages of (first, last) source tokens with (first, last) target tokens, from different sentences."""

    def __init__(self, sides: Sequence[Side], pairs: Sequence[tuple[str, str]], limit: int) -> None:
        self.sides, self.pairs, self.limit = sides, pairs, limit

    def usage(self, first: int, last: int, start: int, end: int) -> Usage:
        source, target = (side.spans for side in self.sides)
        spans = (int(source[first, 0]), int(source[last, 1])), (int(target[start, 0]), int(target[end, 1]))
        return Usage._make([*self.pairs[int(self.sides[0].starts.searchsorted(first, "right")) - 1], *spans])

    def __call__(self, *columns: ndarray) -> list[Usage]:
        found: dict[str, Usage] = {}
        for row in zip(*(column[: 4 * self.limit].tolist() for column in columns), strict=True):
            if len(found) < self.limit:
                usage = self.usage(*row)
                found.setdefault(usage.source, usage)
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
    sides: Sequence[Side], links: Links, cite: Sequence[Callable[[Kind], str]], examples: Examples
) -> tuple[list[Entry], dict[str, dict[str, str]]]:
    """An entry for each content lemma, and how each spells its target keys: "believe" or "believer"."""
    source, target = sides
    cite_source, cite_target = cite
    names: list[dict[str, int]] = [{}, {}]
    heads = source.numbered(entry_key, names[0])
    keys = target.numbered(lambda kind: kind.key, names[1])
    content = source.column(lambda kind: kind.content, "bool")
    tokens, others = links.source[content[links.source]], links.target[content[links.source]]
    rows: dict[int, list[ndarray]] = defaultdict(list)
    for members in grouped(heads[tokens].astype("int64") << 32 | keys[others], sides, tokens):
        rows[int(heads[tokens[members[0]]])].append(members)
    headwords = commonest_by_kind(source, entry_key, lambda kind: (cite_source(kind), kind.pos, kind.key))
    counts, entry_keys = numpy.bincount(heads).tolist(), list(names[0])
    forms, seen = defaultdict[str, list[str]](list), numpy.bincount(source.ids)
    for kind in map(source.kinds.__getitem__, numpy.argsort(-seen, kind="stable").tolist()):
        forms[entry_key(kind)] += [kind.text] * (kind.text not in forms[entry_key(kind)])
    entries, spellings = [], defaultdict[str, dict[str, str]](dict)
    for head in sorted(rows, key=lambda head: -counts[head]):
        total, translations = sum(map(len, rows[head])), []
        for rank, members in enumerate(sorted(rows[head], key=len, reverse=True)[:TRANSLATIONS]):
            # One link in a hundred is more often a slip of the aligner than a sense.
            if len(members) > 1 or total < 20 or not rank:
                a, b = tokens[members], others[members]
                kinds = [target.kinds[n] for n in target.ids[b[:50]].tolist()]
                text = (
                    Counter(map(cite_target, kinds)).most_common(1)[0][0] if len(kinds) > 1 else cite_target(kinds[0])
                )
                spellings[entry_keys[head]][kinds[0].key] = text
                usages = examples(a, a, b, b) if rank < TRANSLATIONS_WITH_EXAMPLES else []
                translations.append(Translation(text, len(members), len(members) / total, usages))
        translations = merged(translations)
        headword, pos, key = headwords[entry_keys[head]]
        entries.append(
            Entry(
                headword,
                pos,
                counts[head],
                is_ambiguous(translations),
                translations,
                key,
                forms[entry_keys[head]][:FORMS],
            )
        )
    return entries, spellings
