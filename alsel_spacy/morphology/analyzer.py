"""Buckwalter's morphological analyser: every prefix, stem and suffix that make a word and may stand together."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

from ..ml.caching import cached_large
from ..text.buckwalter import from_buckwalter, to_buckwalter
from ..text.spelling import has_arabic, normalize, vowelled
from . import classical, tables, vowels
from .affixes import longest_of
from .tables import FOLD, Morpheme

# How far a word is from an analysis's standard spelling.
STANDARD, NO_HAMZA, MISSPELT = range(3)

_LONGEST_PREFIX, _LONGEST_SUFFIX = 5, 6
_NO_HAMZA = str.maketrans("><|", "AAA")
_CLITIC_TAGS = {"CONJ": "CONJ", "PREP": "PREP", "INTERROG_PART": "QPART", "FUT": "FUT", "SUBJUNC": "COMP"}
_WORD_TAGS = {"NOUN": "NN", "ADJ": "NN", "ADV": "NN", "VERB": "VV", "PREP": "PREP", "CONJ": "CONJ", "DEM": "DEMO"}
_WORD_TAGS |= {"REL": "RELPRO", "PRON": "PRO", "ABBREV": "NN"}


@dataclass(eq=False, slots=True)
class Frame:
    """A prefix and a suffix around any stem of one category and tags. Each is made once, so it is a cheap key."""

    prefix: Morpheme
    suffix: Morpheme
    category: str
    stem_tags: tuple[str, ...]
    tag: str
    classical: bool


class Analysis(NamedTuple):
    frame: Frame
    stem: Morpheme
    lapse: int

    @property
    def prefix(self) -> Morpheme:
        return self.frame.prefix

    @property
    def suffix(self) -> Morpheme:
        return self.frame.suffix

    @property
    def vowelled(self) -> str:
        """The word with its vowels, less the case ending, which the tables do not give."""
        return from_buckwalter(self.prefix.vowelled + self.stem.vowelled + self.suffix.vowelled)

    @property
    def spelling(self) -> str:
        """The word in standard spelling."""
        return from_buckwalter(self.prefix.spelling + self.stem.spelling + self.suffix.spelling)

    @property
    def lemma(self) -> str:
        return vowelled_lemma(self.stem.lemma)

    @property
    def gloss(self) -> str:
        return self.stem.gloss

    @property
    def pos(self) -> str:
        """Buckwalter's own tags."""
        return "+".join(self.prefix.tags + self.stem.tags + self.suffix.tags)

    @property
    def tag(self) -> str:
        """The thesis's composite tag."""
        return self.frame.tag

    @property
    def classical(self) -> bool:
        return self.frame.classical

    def __repr__(self) -> str:
        return f"Analysis({self.vowelled}, lemma={self.lemma}, pos={self.pos}, gloss={self.gloss!r})"


# Several times quicker than the constructor, which is written in Python.
_analysis = partial(tuple.__new__, Analysis)


@cache
def vowelled_lemma(identifier: str) -> str:
    return from_buckwalter(re.split("[-_]", identifier)[0])


@cache
def _composite_tag(prefix: tuple[str, ...], stem: tuple[str, ...], suffix: tuple[str, ...]) -> str:
    own = [_WORD_TAGS.get(tag.split("_")[0], "PART") for tag in stem if tag != "DET" and not re.match(".*SUFF|IV", tag)]
    emphatic = "COMP" if "VV" in own else "PREP"
    before = [emphatic if tag.endswith("PARTICLE") else _CLITIC_TAGS.get(tag) for tag in prefix]
    after = ["PRO" for tag in suffix if "PRON" in tag or "_DO:" in tag]
    return "+".join(filter(None, [*before, *(own or ["PART"]), *after]))


def _by_spelling(morphemes: Iterable[Morpheme]) -> dict[str, list[Morpheme]]:
    found = defaultdict(list)
    for morpheme in morphemes:
        found[morpheme.spelling.translate(FOLD)].append(morpheme)
    return dict(found)


class _Frames(dict[tuple[str, tuple[str, ...]], tuple[Frame, ...]]):
    """For two affixes' spellings, the frames that they make around a stem's category and tags."""

    def __init__(self, prefixes: list[Morpheme], suffixes: list[Morpheme]) -> None:
        self.pairs = [
            (a, c, stems)
            for a in prefixes
            for c in suffixes
            if (stems := tables.stem_categories(a.category, c.category))
        ]

    def __missing__(self, stem: tuple[str, tuple[str, ...]]) -> tuple[Frame, ...]:
        (category, tags), frames = stem, []
        for a, c, categories in self.pairs:
            if category in categories:
                old = a.classical or c.classical
                if not old or classical.allows(a, category, tags, c):
                    frames.append(Frame(a, c, category, tags, _composite_tag(a.tags, tags, c.tags), old))
        self[stem] = found = tuple(frames)
        return found


class _Lexicon:
    def __init__(self) -> None:
        prefixes, suffixes = list(tables.affixes("dictPrefixes")), list(tables.affixes("dictSuffixes"))
        self.prefixes = _by_spelling([*prefixes, *classical.prefixes(prefixes)])
        self.suffixes = _by_spelling([*suffixes, *classical.suffixes(suffixes)])
        self.stems = tables.Stems()
        self.start: Any = longest_of(prefix for prefix in self.prefixes if len(prefix) <= _LONGEST_PREFIX).match
        self.end: Any = longest_of(suffix[::-1] for suffix in self.suffixes if len(suffix) <= _LONGEST_SUFFIX).match
        self.frames, self.cuts = cache(self._frames), cache(self._cuts)

    def _frames(self, prefix: str, suffix: str) -> _Frames:
        return _Frames(self.prefixes[prefix], self.suffixes[suffix])

    def _cuts(self, start: str, reversed_end: str) -> list[tuple[slice, _Frames]]:
        """Where the stem may lie in a word with these longest affixes."""
        prefixes = [start[:n] for n in range(len(start) + 1) if start[:n] in self.prefixes]
        ends = (reversed_end[:n][::-1] for n in range(len(reversed_end) + 1))
        pairs = product(prefixes, [suffix for suffix in ends if suffix in self.suffixes])
        return [(slice(len(a), -len(c) or None), self.frames(a, c)) for a, c in pairs if self.frames(a, c).pairs]

    def analyses(self, word: str) -> list[Analysis]:
        folded, listed, found = word.translate(FOLD), self.stems.last_line, []
        for inside, frames in self.cuts(self.start(folded)[0], self.end(folded[::-1])[0]):
            if folded[inside] not in listed:
                continue
            for stem in self.stems[folded[inside]]:
                for frame in frames[stem.category, stem.tags]:
                    if frame.classical and not classical.can_start(frame.prefix, stem):
                        continue
                    standard = frame.prefix.spelling + stem.spelling + frame.suffix.spelling
                    if standard == word:
                        found.append(_analysis((frame, stem, STANDARD)))
                    elif word[-1] != "p" or standard[-1] == "p":  # nobody writes ة for ه
                        lapse = NO_HAMZA if standard.translate(_NO_HAMZA) == word else MISSPELT
                        found.append(_analysis((frame, stem, lapse)))
        return found


@cache
def lexicon() -> _Lexicon:
    return _Lexicon()


@cached_large
def candidates(word: str) -> list[Analysis]:
    """Every analysis, however laxly `word` spells it. Diacritics rule some out, unless they rule out all."""
    plain = normalize(word)
    found = lexicon().analyses(to_buckwalter(plain)) if has_arabic(plain) else []
    if len(found) < 2 or plain == word:
        return found
    marks = vowels.marks_of(to_buckwalter(vowelled(word)))
    agreeing = [a for a in found if vowels.agrees(marks, a.prefix.vowelled + a.stem.vowelled + a.suffix.vowelled)]
    return agreeing or found


def analyze(word: str) -> list[Analysis]:
    """Every analysis of a word. Only one that has none is looked up as classical Arabic, or as a misspelling."""
    found = candidates(word)
    best = min(((a.lapse == MISSPELT, a.classical) for a in found), default=None)
    return [a for a in found if (a.lapse == MISSPELT, a.classical) == best]
