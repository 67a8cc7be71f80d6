"""Multi-word terms: phrases that recur, and whose links keep pointing at the same phrase."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from math import log, log2
from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.strings import get_string_id

from ..alignment.aligner import Links
from ..alignment.links import LIKELY
from ..bitext.encoding import MASKED, EncodedText, TokenType
from ..bitext.privacy import Segments
from ..ml.hashing import find, hash_table
from ..text.spelling import fold, normalize
from ..util.counting import counts_of, mode
from .entries import Examples, grouped, is_ambiguous, merged
from .lexicon import TERM, Entry, Translation, Usage

LONGEST = 6
# How many uses decide a term's wording: more where it must recur, since many may be one repeated segment.
_WORDINGS = 8
_PRIVATE_WORDINGS = 50
_OTHER, _NOUN, _ADJECTIVE, _VERB, _LINKER, _ARTICLE, _PUNCTUATION = range(7)
_ROLES = {"NOUN": _NOUN, "PROPN": _NOUN, "X": _NOUN, "ADJ": _ADJECTIVE, "VERB": _VERB}
_PRIME = numpy.uint64(0x100000001B3)


def _role(kind: TokenType) -> int:
    if kind.key == MASKED:  # so that no term runs across it
        return _PUNCTUATION
    if kind.content:
        return _ROLES.get(kind.pos, _OTHER)
    if kind.pos == "ADP" or kind.text == "-":
        return _LINKER
    return _ARTICLE if kind.key in ("the", "a") else _PUNCTUATION if kind.pos == "PUNCT" else _OTHER


def _hashes(side: EncodedText, names: ndarray, firsts: ndarray, sizes: ndarray | int) -> ndarray:
    """One number for each run of tokens, from the `names` of their kinds."""
    hashes = numpy.zeros(len(firsts), "uint64")
    for n in range(numpy.max(sizes, initial=0)):
        numpy.copyto(hashes, hashes * _PRIME + names[side.ids.take(firsts + n, mode="clip")], where=n < sizes)
    return hashes


def _phrases(side: EncodedText, roles: ndarray, size: int) -> ndarray:
    """The starts of noun phrases, and of verbs with a noun, that have `size` tokens."""
    starts = (roles >= _NOUN) & (roles <= (_VERB if size <= 3 else _ADJECTIVE))
    last = (roles == _NOUN) | (roles == _ADJECTIVE)
    middle = last | (roles == _LINKER) | (roles == _ARTICLE)
    openings = side.starts[side.starts < len(roles)]
    last[openings] = middle[openings] = False
    for n in range(1, size):
        starts[:-n] &= (middle if n < size - 1 else last)[n:]
        starts[-n:] = False
    return numpy.flatnonzero(starts)


def _repeated(hashes: ndarray) -> tuple[ndarray, ndarray, ndarray]:
    """The positions of the hashes that come more than once, their numbers in sorted order, and each number's count."""
    values, counts = numpy.unique(hashes, return_counts=True)
    values, counts, numbers = values[counts > 1].view("int64"), counts[counts > 1], numpy.empty(len(hashes), "int64")
    find(values, hash_table(values), hashes.view("int64"), numbers)
    return numpy.flatnonzero(numbers >= 0), numbers[numbers >= 0], counts


class _Phrase(NamedTuple):
    entry: Entry
    keys: tuple[str, ...]
    types: list[list[TokenType]]


class _Finder:
    def __init__(
        self,
        sides: Sequence[EncodedText],
        links: Links,
        languages: Sequence[str],
        examples: Examples,
        segments: Segments | None,
    ) -> None:
        self.segments = segments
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
        self.frequency = counts_of(self.words)
        self.names = [numpy.array([get_string_id(kind.key) for kind in side.types], "uint64") for side in sides]
        self.hyphens = sides[0].column(lambda kind: kind.text == "-", "bool")

    def _translations(self, firsts: ndarray, size: int) -> tuple[ndarray, ndarray, ndarray]:
        """The target tokens that each phrase's links span, and whether nothing else is linked among them."""
        low = reduce(numpy.minimum, (self.low[firsts + n] for n in range(size)))
        high = reduce(numpy.maximum, (self.high[firsts + n] for n in range(size)))
        whole = (low <= high) & (high - low < min(size + 3, LONGEST + 1))
        for n in range(1, LONGEST):
            source, role = self.back.take(low + n, mode="clip"), self.roles[1].take(low + n, mode="clip")
            foreign = (source >= 0) & ((source < firsts) | (source >= firsts + size))
            whole &= (low + n >= high) | ~(foreign | (role == _PUNCTUATION))
        # Both ends must be translated, unless the whole phrase is one word there: فيروس كورونا as "coronavirus".
        whole &= ((self.high[firsts] >= 0) & (self.high[firsts + size - 1] >= 0)) | (low == high)
        return low, high, whole

    def _wording(self, usage: Usage, side: int, first: int) -> str:
        """Its first word is restored, in case a clitic was cut from it."""
        text, (start, end) = (usage.source, usage.source_span) if side == 0 else (usage.target, usage.target_span)
        if self.languages[side] != "ar":
            return " ".join(text[start:end].split()).removesuffix(".")
        own = self.sides[side]
        text = own.types[own.ids[first]].text + text[own.spans[first, 1] : end]
        return " ".join([word if word.isascii() else normalize(word) for word in text.split()])

    def _text(self, group: ndarray, side: int) -> str:
        """The commonest wording. With `segments` it must be in two distinct ones, and there may be none."""
        rows = group[: _PRIVATE_WORDINGS if self.segments else _WORDINGS]
        usages = self.examples.usages(rows.tolist())
        firsts = rows[:, 2 * side].tolist()
        wordings = [self._wording(usage, side, first) for usage, first in zip(usages, firsts, strict=True)]
        if self.segments:
            pairs = self.sides[0].sentence_of(rows[:, 0]).tolist()
            recurring = self.segments.recurring_texts(zip(map(fold, wordings), pairs, strict=True))
            wordings = [wording for wording in wordings if fold(wording) in recurring]
        return mode(wordings) if wordings else ""

    def phrases(self, size: int) -> Iterator[_Phrase]:
        source, target = self.sides
        firsts = _phrases(source, self.roles[0], size)
        repeated, numbers, totals = _repeated(_hashes(source, self.names[0], firsts, size))
        firsts = firsts[repeated]
        low, high, whole = self._translations(firsts, size)
        firsts, numbers, low, high = (column[whole] for column in (firsts, numbers, low, high))
        repeated, pairings, counts = _repeated(
            _hashes(target, self.names[1], low, high - low + 1) * _PRIME + numbers.astype("uint64")
        )
        common = counts[pairings] >= 0.1 * totals[numbers[repeated]]
        order, spans = grouped(pairings[common], source, firsts[repeated[common]])
        firsts, numbers, low, high = (column[repeated[common][order]] for column in (firsts, numbers, low, high))
        rows, found = numpy.column_stack([firsts, firsts + size - 1, low, high]), defaultdict(list)
        for number, (start, end) in zip(numbers[spans[:, 0]].tolist(), spans.tolist(), strict=True):
            found[number].append(rows[start:end])
        for number, groups in found.items():
            groups.sort(key=len, reverse=True)
            total = int(totals[number])
            if not self._is_term(groups, total, size):
                continue
            headword, translations = "", []
            for group in groups:
                headword = headword or self._text(group, 0)
                if text := self._text(group, 1):
                    usages = self.examples(group[: 4 * self.examples.limit].tolist())
                    translations.append(Translation(text, len(group), len(group) / total, usages))
                elif not translations:  # a rarer translation must not pass for the usual one
                    break
            if not (headword and translations):
                continue
            translations, (a, b, c, d) = merged(translations), groups[0][0].tolist()
            kinds = [source.types_of(a, b + 1), target.types_of(c, d + 1)]
            keys = tuple(kind.key for kind in kinds[0])
            entry = Entry(headword, TERM, total, is_ambiguous(translations), translations, " ".join(keys))
            yield _Phrase(entry, keys, kinds)

    def _is_term(self, groups: Sequence[ndarray], total: int, size: int) -> bool:
        """`groups` have the (first, last, low, high) tokens of each translation's uses, the commonest first."""
        if len(groups[0]) < 0.35 * total:
            return False
        target, (firsts, _, low, high) = self.sides[1], groups[0].T
        # A phrase that is sometimes spelt out is a term, even if its acronym is commoner.
        word = target.types[target.ids[low[0]]].text
        wordings = groups if size > 1 and word.isupper() and word.isalpha() else groups[:1]
        if not (any(group[0, 2] < group[0, 3] for group in wordings) or self._is_fused(firsts, size)):
            return False
        return size == 1 or not self._is_fragment(firsts, size, low, high)

    def _is_fused(self, firsts: ndarray, size: int) -> bool:
        """Whether a phrase that one word translates needs all its words: its ends are linked, or seldom apart."""
        if size == 1 or len(firsts) <= 2:
            return False
        ends = firsts[:, None] + [0, size - 1]
        bound = self.frequency[self.words[ends[0]]] <= 1.6 * len(firsts)
        linked = (self.high[ends] >= 0).mean(axis=0) > 0.5
        return bool(linked.all() or (bound & linked).any() or bound.all())

    def _is_fragment(self, firsts: ndarray, size: int, low: ndarray, high: ndarray) -> bool:
        """Whether the same noun or adjective mostly stands next to it: النمل الحرشفي, without its آكل."""
        needed = max(3, 0.75 * len(firsts))
        for edge, step in ((firsts, -1), (firsts + size - 1, 1)) if len(firsts) >= needed else ():
            places = edge + step + step * self.hyphens.take(edge + step, mode="clip")
            roles, lows, highs, words = (
                x.take(places, mode="clip") for x in (self.roles[0], self.low, self.high, self.words)
            )
            elsewhere = (highs >= 0) & ((highs < low - 1) | (lows > high + 1))
            beside = words[((roles == _NOUN) | (roles == _ADJECTIVE)) & ~elsewhere].tolist()
            if len(beside) >= needed and max(Counter(beside).values()) >= needed:
                return True
        return False


def _scores(
    phrases: Sequence[_Phrase], sides: Sequence[EncodedText], everyday: Sequence[Mapping[str, int]]
) -> Iterator[float]:
    """Higher for a phrase that is frequent on its own, holds together, and has words rare in everyday text."""
    nested: dict[tuple[str, ...], int] = defaultdict(int)
    for entry, keys, _ in phrases:
        for part in (keys[a:b] for a in range(len(keys)) for b in range(a + 1, len(keys) + 1) if b - a < len(keys)):
            nested[part] = max(nested[part], entry.count)
    frequency = sides[0].key_counts()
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
    sides: Sequence[EncodedText],
    links: Links,
    languages: Sequence[str],
    examples: Examples,
    everyday: Sequence[Mapping[str, int]],
    segments: Segments | None = None,
) -> list[Entry]:
    """The corpus's terms, the most characteristic first. `everyday` has each side's lemma counts in general text."""
    finder = _Finder(sides, links, languages, examples, segments)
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
