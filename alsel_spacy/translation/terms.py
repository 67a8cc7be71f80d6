"""Multi-word terms: phrases that recur, and whose links keep pointing at the same phrase."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log, log2
from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.strings import get_string_id

from ..text.spelling import normalize
from .aligner import Links
from .entries import Examples, grouped, is_ambiguous, merged
from .lexicon import TERM, Entry, Translation, Usage
from .links import LIKELY
from .tokens import Kind, Side

LONGEST = 6
_OTHER, _NOUN, _ADJECTIVE, _VERB, _LINKER, _ARTICLE, _PUNCTUATION = range(7)
_ROLES = {"NOUN": _NOUN, "PROPN": _NOUN, "X": _NOUN, "ADJ": _ADJECTIVE, "VERB": _VERB}
_PRIME = numpy.uint64(0x100000001B3)


def _role(kind: Kind) -> int:
    if kind.content:
        return _ROLES.get(kind.pos, _OTHER)
    if kind.pos == "ADP" or kind.text == "-":
        return _LINKER
    return _ARTICLE if kind.key in ("the", "a") else _PUNCTUATION if kind.pos == "PUNCT" else _OTHER


def _hashes(side: Side, firsts: ndarray, sizes: ndarray | int) -> ndarray:
    """One number for each run of tokens, from their keys."""
    names = numpy.array([get_string_id(kind.key) for kind in side.kinds], "uint64")
    hashes = numpy.zeros(len(firsts), "uint64")
    for n in range(numpy.max(sizes, initial=0)):
        hashes = numpy.where(n < sizes, hashes * _PRIME + names[side.ids.take(firsts + n, mode="clip")], hashes)
    return hashes


def _phrases(side: Side, roles: ndarray, size: int) -> ndarray:
    """The starts of noun phrases, and of verbs with a noun, that have `size` tokens."""
    firsts = numpy.flatnonzero((roles >= _NOUN) & (roles <= (_VERB if size <= 3 else _ADJECTIVE)))
    firsts = firsts[firsts + size <= side.starts[side.sentence_of(firsts) + 1]]
    for n in range(1, size):
        firsts = firsts[numpy.isin(roles[firsts + n], [_NOUN, _ADJECTIVE] + [_LINKER, _ARTICLE] * (n < size - 1))]
    return firsts


class _Phrase(NamedTuple):
    entry: Entry
    keys: tuple[str, ...]
    kinds: list[list[Kind]]


class _Finder:
    def __init__(self, sides: Sequence[Side], links: Links, languages: Sequence[str], examples: Examples) -> None:
        self.sides, self.languages, self.examples = sides, languages, examples
        self.roles = [side.column(_role, "int8") for side in sides]
        content = [side.column(lambda kind: kind.content, "bool") for side in sides]
        good = (links.posterior >= LIKELY) & content[0][links.source] & content[1][links.target]
        source, target = links.source[good], links.target[good]
        self.low, self.high = (
            numpy.full(len(content[0]), len(content[1]), "int32"),
            numpy.full(len(content[0]), -1, "int32"),
        )
        numpy.minimum.at(self.low, source, target)
        numpy.maximum.at(self.high, source, target)
        self.back = numpy.full(len(content[1]), -1, "int32")
        self.back[target] = source
        self.words = sides[0].numbered(lambda kind: kind.key, {})
        self.frequency = numpy.bincount(self.words)
        self.hyphens = sides[0].column(lambda kind: kind.text == "-", "bool")

    def _translations(self, firsts: ndarray, size: int) -> tuple[ndarray, ndarray, ndarray]:
        """The target tokens that each phrase's links span, and whether nothing else is linked among them."""
        inside = firsts[:, None] + numpy.arange(size)
        low, high = self.low[inside].min(axis=1), self.high[inside].max(axis=1)
        whole = (low <= high) & (high - low < min(size + 3, LONGEST + 1))
        for n in range(1, LONGEST):
            source, role = self.back.take(low + n, mode="clip"), self.roles[1].take(low + n, mode="clip")
            foreign = (source >= 0) & ((source < firsts) | (source >= firsts + size))
            whole &= (low + n >= high) | ~(foreign | (role == _PUNCTUATION))
        # Both ends must be translated, unless the whole phrase is one word there: فيروس كورونا as "coronavirus".
        whole &= (self.high[inside[:, [0, -1]]] >= 0).all(axis=1) | (low == high)
        return low, high, whole

    def _text(self, usages: Sequence[Usage], side: int, firsts: ndarray) -> str:
        """The commonest wording. Its first word is restored, in case a clitic was cut from it."""

        def wording(usage: Usage, first: int) -> str:
            (start, end), (_, cut) = (usage.source_span, usage.target_span)[side], self.sides[side].spans[first]
            if self.languages[side] != "ar":
                return " ".join((usage.source, usage.target)[side][start:end].split()).removesuffix(".")
            text = (
                self.sides[side].kinds[self.sides[side].ids[first]].text + (usage.source, usage.target)[side][cut:end]
            )
            return " ".join(word if word.isascii() else normalize(word) for word in text.split())

        return Counter(map(wording, usages, firsts.tolist())).most_common(1)[0][0]

    def phrases(self, size: int) -> Iterator[_Phrase]:
        source, target = self.sides
        firsts = _phrases(source, self.roles[0], size)
        _, numbers, totals = numpy.unique(_hashes(source, firsts, size), return_inverse=True, return_counts=True)
        firsts, numbers = firsts[totals[numbers] > 1], numbers[totals[numbers] > 1]
        low, high, whole = self._translations(firsts, size)
        firsts, numbers, low, high = (column[whole] for column in (firsts, numbers, low, high))
        pairings = _hashes(target, low, high - low + 1) * _PRIME + numbers.astype("uint64")
        _, pairings, counts = numpy.unique(pairings, return_inverse=True, return_counts=True)
        recurring = numpy.flatnonzero(counts[pairings] >= numpy.maximum(2, 0.1 * totals[numbers]))
        found = defaultdict(list)
        for members in grouped(pairings[recurring], self.sides, firsts[recurring]):
            found[int(numbers[recurring[members[0]]])].append(recurring[members])
        for number, groups in found.items():
            groups.sort(key=len, reverse=True)
            best, total = groups[0], int(totals[number])
            # A phrase that is sometimes spelt out is a term, even if its acronym is commoner.
            word = target.kinds[target.ids[low[best[0]]]].text
            wordings = groups if size > 1 and word.isupper() and word.isalpha() else [best]
            spelt_out = any(low[group[0]] < high[group[0]] for group in wordings)
            if len(best) < 0.35 * total or not (spelt_out or self._is_fused(firsts[best], size)):
                continue
            if size > 1 and self._is_fragment(firsts[best], size, low[best], high[best]):
                continue
            columns = [(firsts[g], firsts[g] + size - 1, low[g], high[g]) for g in groups]
            headwords, translations = [], []
            for group in columns:
                usages = [self.examples.usage(*row) for row in zip(*(c[:8].tolist() for c in group), strict=True)]
                headwords.append(self._text(usages, 0, group[0][:8]))
                text, count = self._text(usages, 1, group[2][:8]), len(group[0])
                translations.append(Translation(text, count, count / total, self.examples(*group)))
            translations = merged(translations)
            spans = (source, firsts[best[0]], firsts[best[0]] + size), (target, low[best[0]], high[best[0]] + 1)
            kinds = [[side.kinds[n] for n in side.ids[start:end].tolist()] for side, start, end in spans]
            keys = tuple(kind.key for kind in kinds[0])
            entry = Entry(headwords[0], TERM, total, is_ambiguous(translations), translations, " ".join(keys))
            yield _Phrase(entry, keys, kinds)

    def _is_fused(self, firsts: ndarray, size: int) -> bool:
        """Whether a phrase that one word translates needs all its words: its ends are linked, or seldom apart."""
        ends = firsts[:, None] + [0, size - 1]
        bound = self.frequency[self.words[ends[0]]] <= 1.6 * len(firsts)
        linked = (self.high[ends] >= 0).mean(axis=0) > 0.5
        return size > 1 and len(firsts) > 2 and bool(linked.all() or (bound & linked).any() or bound.all())

    def _is_fragment(self, firsts: ndarray, size: int, low: ndarray, high: ndarray) -> bool:
        """Whether the same noun or adjective mostly stands next to it: النمل الحرشفي, without its آكل."""
        for edge, step in ((firsts, -1), (firsts + size - 1, 1)):
            places = (edge + step).clip(0, len(self.words) - 1)
            places = (places + step * self.hyphens[places]).clip(0, len(self.words) - 1)
            elsewhere = (self.high[places] >= 0) & ((self.high[places] < low - 1) | (self.low[places] > high + 1))
            beside = self.words[places[numpy.isin(self.roles[0][places], (_NOUN, _ADJECTIVE)) & ~elsewhere]]
            if len(beside) > 2 and numpy.unique(beside, return_counts=True)[1].max() >= 0.75 * len(firsts):
                return True
        return False


def _scores(
    phrases: Sequence[_Phrase], sides: Sequence[Side], everyday: Sequence[Mapping[str, int]]
) -> Iterator[float]:
    """Higher for a phrase that is frequent on its own, holds together, and has words rare in everyday text."""
    nested: dict[tuple[str, ...], int] = defaultdict(int)
    for entry, keys, _ in phrases:
        for part in (keys[a:b] for a in range(len(keys)) for b in range(a + 1, len(keys) + 1) if b - a < len(keys)):
            nested[part] = max(nested[part], entry.count)
    frequency: Counter[str] = Counter()
    for kind, n in zip(sides[0].kinds, numpy.bincount(sides[0].ids).tolist(), strict=True):
        frequency[kind.key] += n
    for entry, keys, kinds in phrases:
        words = [kind for kind in kinds[0] if kind.content]
        alone = entry.count - nested[keys]
        cohesion = entry.count / min(frequency[kind.key] for kind in words)
        commonness = [
            known.get(k.lemma.lower(), 0)
            for known, side in zip(everyday, kinds, strict=True)
            for k in side
            if known and k.content
        ]
        rarity = sum(1 / log(10 + n) for n in commonness) / len(commonness) if commonness else 1
        nominal = 0.5 ** sum(
            _role(kind) not in (_NOUN, _ADJECTIVE) and kind.text != "-" for side in kinds for kind in side
        )
        best = entry.translations[0].probability * (1 if len(kinds[1]) > 1 else 0.6)
        yield log2(1 + alone) * cohesion**0.2 * best**0.5 * rarity * nominal * (alone >= 0.2 * entry.count)


def term_entries(
    sides: Sequence[Side],
    links: Links,
    languages: Sequence[str],
    examples: Examples,
    everyday: Sequence[Mapping[str, int]],
) -> list[Entry]:
    """The corpus's terms, the most characteristic first. `everyday` has each side's lemma counts in general text."""
    finder = _Finder(sides, links, languages, examples)
    phrases = [phrase for size in range(1, LONGEST + 1) for phrase in finder.phrases(size)]
    scored = sorted(zip(_scores(phrases, sides, everyday), phrases, strict=True), key=lambda pair: -pair[0])
    # A second spelling of the same term can wait.
    repeats: Counter[str] = Counter()
    ranked = []
    for score, (entry, _, kinds) in scored:
        translation = " ".join(kind.key for kind in kinds[1])
        ranked.append((score * 0.6 ** repeats[translation], entry))
        repeats[translation] += 1
    return [entry for score, entry in sorted(ranked, key=lambda pair: -pair[0]) if score > 0]
