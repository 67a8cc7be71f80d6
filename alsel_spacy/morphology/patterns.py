"""Roots by pattern, and how probable a lemma is as an Arabic word or as a foreign one.

Patterns are learned from lemmas with known roots. A pattern is a shape and its radicals: استقال has the shape
است_ا_ and the radicals _و_, where each _ is a letter that the word shows. So weak, doubled and assimilated
radicals need no rules of their own.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from ..text.spelling import VOWEL_MARKS, vowelled

NOUN = "n"
VERB = "v"
NAME = "p"
HAMZA = "أ"

_SLOT = "_"
# In a pattern's radicals, the radical before it again.
_REPEAT = "="
_WEAK = "وي" + HAMZA
_NEVER_RADICAL = "اىة"
# What a pattern may add to a root. Form VIII's ت becomes ط or د after some letters.
_ADDED = re.compile(f"[سألتمونيهاىة_{VOWEL_MARKS}]*|[ام][{VOWEL_MARKS}]*_[طد][اويىةأ_{VOWEL_MARKS}]*")
_MARK = re.compile(f"[{VOWEL_MARKS}]")
_HAMZAS = str.maketrans(dict.fromkeys("ءإؤئ", HAMZA) | {"آ": "أا", "\u0670": ""})
# Marks that lexicons write or leave out as they please: sukun, a last vowel, and one that a letter implies.
_OPTIONAL_MARK = re.compile(
    "\u0652|[\u064b-\u0650](?=\u0651?$)|\u064e(?=\u0651?[اىة])|\u0650(?=\u0651?ي)|\u064f(?=\u0651?و)|(?<=^ا)[\u064e-\u0650]"
)
# The ending of an adverb, with its tanween on the alef or before it.
_ACCUSATIVE = re.compile("ا\u064b$|\u064b(\u0651?)ا$")
_DERIVING_ENDING = re.compile("(ي\u0651?(ة|ات)?|ة|ات)$")
_LONGEST_ROOT = 4
_LONGEST_LEMMA = 11

# A pattern with fewer lemmas is taken for an accident.
_FEWEST_LEMMAS = 2
# How often a lemma adds ي, ية, ة or ات to a pattern that was not seen with it.
_NEW_ENDING = 0.03
# The share of new lemmas whose root no lexicon has, and of those that are foreign.
_NEW_ROOT = {NOUN: 0.02, VERB: 0.05}
_FOREIGN = {NOUN: 0.3, VERB: 1e-5}
# The share of roots that have four letters.
_LONG_ROOTS = 0.2
_ALPHABET = 28
_CONTEXT = 2
_CONTEXT_SMOOTHING = 8
_EDGE = " "


class Entry(NamedTuple):
    """`lemma` is written by `pattern_spelling`. A foreign word's root is empty."""

    lemma: str
    kind: str
    root: str


class Pattern(NamedTuple):
    shape: str
    radicals: str


def pattern_spelling(lemma: str) -> str:
    """One spelling for all lexicons, with أ for any hamza and only the marks that tell words apart."""
    spelling = _ACCUSATIVE.sub(r"\1", vowelled(lemma))
    return _OPTIONAL_MARK.sub("", spelling.translate(_HAMZAS))


def letters_of(spelling: str) -> str:
    return _MARK.sub("", spelling)


def _shapes(spelling: str) -> Iterator[tuple[str, str]]:
    """Each way to take some letters for radicals: the shape that is left, and those letters."""
    if len(letters_of(spelling)) > _LONGEST_LEMMA:
        return
    places = [i for i, letter in enumerate(spelling) if letter.isalpha() and letter not in _NEVER_RADICAL]
    for count in range(_LONGEST_ROOT, 0, -1):
        for chosen in combinations(reversed(places), count):
            shape = list(spelling)
            shown = ""
            for i in chosen:
                shape[i] = _SLOT
                shown = spelling[i] + shown
            yield "".join(shape), shown


def _radicals(root: str, shown: str) -> str:
    """How the shown letters make the root, or nothing if they do not. Only a weak or repeated radical may hide."""
    radicals = ""
    for i, radical in enumerate(root):
        if shown.startswith(radical):
            radicals += _SLOT
            shown = shown[1:]
        elif radical in _WEAK:
            radicals += radical
        elif i and radical == root[i - 1]:
            radicals += _REPEAT
        else:
            return ""
    return "" if shown else radicals


def _root(radicals: str, shown: str) -> str:
    letters = iter(shown)
    root = ""
    for radical in radicals:
        if radical == _SLOT:
            root += next(letters)
        elif radical == _REPEAT:
            root += root[-1]
        else:
            root += radical
    return root


def pattern_of(spelling: str, root: str) -> Pattern | None:
    """The pattern that makes this word of this root, if there is one."""
    for shape, shown in _shapes(spelling):
        radicals = shown[0] in root and _radicals(root, shown)
        if radicals and _ADDED.fullmatch(shape):
            return Pattern(shape, radicals)
    return None


def _runs(spelling: str) -> Iterator[list[str]]:
    """Each character and the word's end: alone, after one character, and after two."""
    padded = _EDGE * _CONTEXT + spelling + _EDGE
    for i in range(_CONTEXT, len(padded)):
        yield [padded[i - before : i + 1] for before in range(_CONTEXT + 1)]


def _count_runs(spellings: Iterable[str]) -> dict[str, int]:
    """How often each run of characters occurs, and each with any last character, which is written as a slot."""
    counts: Counter[str] = Counter()
    for spelling in spellings:
        for runs in _runs(spelling):
            counts.update(runs)
            counts.update(run[:-1] + _SLOT for run in runs)
    return dict(counts)


def _run_probability(spelling: str, counts: dict[str, int]) -> float:
    total = 1.0
    for runs in _runs(spelling):
        probability = 1 / _ALPHABET
        for run in runs:
            count = counts.get(run, 0) + _CONTEXT_SMOOTHING * probability
            probability = count / (counts.get(run[:-1] + _SLOT, 0) + _CONTEXT_SMOOTHING)
        total *= probability
    return total


@dataclass
class Patterns:
    # For each kind of word and each shape, the share of lemmas that have it with each set of radicals.
    shapes: dict[str, dict[str, dict[str, float]]]
    # The share of lemmas that have each root.
    roots: dict[str, float]
    # The runs of characters in foreign words, without and with their vowels.
    foreign_plain: dict[str, int]
    foreign_vowelled: dict[str, int]

    @classmethod
    def learn(cls, entries: Iterable[Entry]) -> "Patterns":
        counts: dict[str, Counter[Pattern]] = {NOUN: Counter(), VERB: Counter()}
        roots: Counter[str] = Counter()
        foreign = []
        for lemma, kind, root in entries:
            if not root:
                foreign.append(lemma)
            elif kind != NAME:
                roots[root] += 1
                patterns = [pattern_of(spelling, root) for spelling in dict.fromkeys([lemma, letters_of(lemma)])]
                counts[kind].update(filter(None, patterns))
        lemmas = roots.total()
        return cls(
            shapes={kind: _shares_by_shape(counts[kind]) for kind in counts},
            roots={root: count / lemmas for root, count in roots.items()},
            foreign_plain=_count_runs(map(letters_of, foreign)),
            foreign_vowelled=_count_runs(foreign),
        )

    def _root_probability(self, root: str, kind: str) -> float:
        is_long = len(root) == _LONGEST_ROOT
        by_chance = (_LONG_ROOTS if is_long else 1) / _ALPHABET ** len(root)
        return self.roots.get(root, 0) + _NEW_ROOT[kind] * by_chance

    def fitting_roots(self, spelling: str, kind: str) -> dict[str, float]:
        """Each root that some pattern turns into this lemma, with the probability of the two together."""
        stems = {spelling: 1.0}
        if kind == NOUN:
            stem = _OPTIONAL_MARK.sub("", _DERIVING_ENDING.sub("", spelling))
            stems.setdefault(stem, _NEW_ENDING)
        found: dict[str, float] = defaultdict(float)
        for stem, weight in stems.items():
            for shape, shown in _shapes(stem):
                for radicals, share in self.shapes[kind].get(shape, {}).items():
                    root = _root(radicals, shown)
                    found[root] += weight * share * self._root_probability(root, kind)
        return found

    def _foreign_probability(self, spelling: str, kind: str) -> float:
        counts = self.foreign_vowelled if _MARK.search(spelling) else self.foreign_plain
        return _FOREIGN[kind] * _run_probability(spelling, counts)

    def probability(self, lemma: str, kind: str) -> float:
        """How probable it is that a new lemma, Arabic or foreign, has these letters."""
        letters = letters_of(pattern_spelling(lemma))
        return sum(self.fitting_roots(letters, kind).values()) + self._foreign_probability(letters, kind)

    def guess_root(self, spelling: str, kind: str) -> str:
        """The likeliest root, or nothing if the word is more likely foreign."""
        roots = self.fitting_roots(spelling, kind)
        if not roots:
            # Its vowels may be partial or unusual.
            spelling = letters_of(spelling)
            roots = self.fitting_roots(spelling, kind)
        if sum(roots.values()) <= self._foreign_probability(spelling, kind):
            return ""
        return max(roots, key=roots.__getitem__)


def _shares_by_shape(counts: Counter[Pattern]) -> dict[str, dict[str, float]]:
    lemmas = sum(count for pattern, count in counts.items() if not _MARK.search(pattern.shape))
    shares: dict[str, dict[str, float]] = {}
    for pattern, count in counts.items():
        if count >= _FEWEST_LEMMAS:
            shares.setdefault(pattern.shape, {})[pattern.radicals] = count / lemmas
    return shares
