"""Buckwalter's morphological analyser: every prefix, stem and suffix that make a word and may stand together."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ..text.buckwalter import from_buckwalter, to_buckwalter
from ..text.spelling import has_arabic, normalize, vowelled
from . import classical, tables, vowels
from .tables import FOLD, Morpheme

# How far a word is from an analysis's standard spelling.
STANDARD, NO_HAMZA, MISSPELT = range(3)

_NO_HAMZA = str.maketrans("><|", "AAA")
_CLITIC_TAGS = {"CONJ": "CONJ", "PREP": "PREP", "INTERROG_PART": "QPART", "FUT": "FUT", "SUBJUNC": "COMP"}
_WORD_TAGS = {"NOUN": "NN", "ADJ": "NN", "ADV": "NN", "VERB": "VV", "PREP": "PREP", "CONJ": "CONJ", "DEM": "DEMO"}
_WORD_TAGS |= {"REL": "RELPRO", "PRON": "PRO", "ABBREV": "NN"}


class Analysis(NamedTuple):
    prefix: Morpheme
    stem: Morpheme
    suffix: Morpheme
    lapse: int

    @property
    def vowelled(self) -> str:
        """The word with its vowels, less the case ending, which the tables do not give."""
        return from_buckwalter(self.prefix.vowelled + self.stem.vowelled + self.suffix.vowelled)

    @property
    def lemma(self) -> str:
        return _lemma(self.stem.lemma)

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
        return composite_tag(self.prefix.tags, self.stem.tags, self.suffix.tags)

    @property
    def classical(self) -> bool:
        return self.prefix.classical or self.suffix.classical

    def __repr__(self) -> str:
        return f"Analysis({self.vowelled}, lemma={self.lemma}, pos={self.pos}, gloss={self.gloss!r})"


@cache
def _lemma(identifier: str) -> str:
    return from_buckwalter(re.split("[-_]", identifier)[0])


@cache
def composite_tag(prefix: tuple[str, ...], stem: tuple[str, ...], suffix: tuple[str, ...]) -> str:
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


class _Lexicon:
    def __init__(self) -> None:
        prefixes, suffixes = list(tables.affixes("dictPrefixes")), list(tables.affixes("dictSuffixes"))
        self.prefixes = _by_spelling([*prefixes, *classical.prefixes(prefixes)])
        self.suffixes = _by_spelling([*suffixes, *classical.suffixes(suffixes)])
        self.stems = tables.Stems()
        self.affixes = cache(self._affixes)

    def _affixes(self, prefix: str, category: str, suffix: str) -> list[tuple[Morpheme, Morpheme]]:
        """The entries spelt `prefix` and `suffix` that go with each other and with a stem of `category`."""
        ab, ac, bc = map(tables.compatible, ("tableAB", "tableAC", "tableBC"))
        return [
            (a, c)
            for a in self.prefixes[prefix]
            if (a.category, category) in ab
            for c in self.suffixes[suffix]
            if (category, c.category) in bc and (a.category, c.category) in ac
        ]

    def analyses(self, word: str) -> list[Analysis]:
        folded, size = word.translate(FOLD), len(word)
        starts = [n for n in range(min(size, 6)) if folded[:n] in self.prefixes]
        ends = [n for n in range(size, max(size - 7, 0), -1) if folded[n:] in self.suffixes]
        found = []
        for start in starts:
            for end in ends:
                if folded[start:end] not in self.stems.lines:
                    continue
                for stem in self.stems.find(folded[start:end]):
                    for prefix, suffix in self.affixes(folded[:start], stem.category, folded[end:]):
                        if (prefix.classical or suffix.classical) and not classical.allows(prefix, stem, suffix):
                            continue
                        standard = prefix.spelling + stem.spelling + suffix.spelling
                        if standard == word:
                            found.append(Analysis(prefix, stem, suffix, STANDARD))
                        elif word[-1] != "p" or standard[-1] == "p":  # nobody writes ة for ه
                            lapse = NO_HAMZA if standard.translate(_NO_HAMZA) == word else MISSPELT
                            found.append(Analysis(prefix, stem, suffix, lapse))
        return found


@cache
def lexicon() -> _Lexicon:
    return _Lexicon()


@lru_cache(maxsize=50_000)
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
