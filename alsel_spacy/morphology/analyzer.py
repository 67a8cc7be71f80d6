"""Buckwalter's morphological analyser: every prefix, stem and suffix that make a word and may stand together."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

from ..ml.caching import Memo, cached_large
from ..text.buckwalter import from_buckwalter, letter_table, to_buckwalter
from ..text.spelling import has_arabic, normalize
from . import classical, tables, verb_endings, vowels
from .affixes import longest_of
from .composite_tags import composite_tag
from .conjugation import conjugation_of
from .frequencies import LAPSE_RATES, affix_share
from .stem_table import StemTable
from .tables import FOLD, Morpheme

# How far a word is from an analysis's standard spelling.
STANDARD = 0
NO_HAMZA = 1
MISSPELT = 2

_LONGEST_PREFIX = 5
_LONGEST_SUFFIX = 7
_DROP_HAMZA = letter_table("><|", "AAA")
_TA_MARBUTA = "p"


class Outline(NamedTuple):
    """What a composite tag says of how a word is cut."""

    is_verb: bool
    proclitics: int
    has_pronoun: bool


@cache
def _outline(tag: str) -> Outline:
    parts = tag.split("+")
    has_pronoun = len(parts) > 1 and parts[-1] == "PRO"
    proclitics = len(parts) - 2 if has_pronoun else len(parts) - 1
    return Outline("VV" in parts, proclitics, has_pronoun)


@dataclass(eq=False, slots=True)
class Frame:
    """A prefix and a suffix around any stem of one category and tags. Analyses share frames."""

    prefix: Morpheme
    suffix: Morpheme
    category: str
    stem_tags: tuple[str, ...]
    tag: str
    classical: bool
    share: float = field(init=False)
    outline: Outline = field(init=False)
    # The tag of a nominal's ending, such as NSUFF_FEM_PL, or nothing.
    ending: str = field(init=False)
    # A verb's features, as in `token.morph`, or nothing.
    conjugation: str = field(init=False)

    def __post_init__(self) -> None:
        self.share = affix_share(self)
        self.outline = _outline(self.tag)
        tags = self.suffix.tags
        self.ending = tags[0] if tags and tags[0].startswith("NSUFF") else ""
        all_tags = self.prefix.tags + self.stem_tags + tags
        self.conjugation = conjugation_of(all_tags, self.category) if self.outline.is_verb else ""


class Analysis(NamedTuple):
    """One reading of a word. `lapse` is STANDARD, NO_HAMZA or MISSPELT.

    `frequency` is how often, in a million words, the word is expected with this reading.
    """

    frame: Frame
    stem: Morpheme
    lapse: int
    frequency: float

    @property
    def prefix(self) -> Morpheme:
        return self.frame.prefix

    @property
    def suffix(self) -> Morpheme:
        return self.frame.suffix

    @property
    def transliterated(self) -> str:
        """`vowelled` in Buckwalter's letters."""
        return self.prefix.vowelled + verb_endings.joined(self.stem.vowelled, self.suffix.vowelled)

    @property
    def vowelled(self) -> str:
        """The word with its vowels, less the case ending, which the tables do not give."""
        return from_buckwalter(self.transliterated)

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


frequency: Callable[[Analysis], float] = attrgetter("frequency")
# Several times quicker than the constructor, which is written in Python.
_analysis = partial(tuple.__new__, Analysis)


@cache
def vowelled_lemma(identifier: str) -> str:
    return from_buckwalter(tables.headword(identifier))


def _by_spelling(morphemes: Iterable[Morpheme]) -> dict[str, list[Morpheme]]:
    found = defaultdict(list)
    for morpheme in morphemes:
        found[morpheme.spelling.translate(FOLD)].append(morpheme)
    return dict(found)


class _AffixPair(NamedTuple):
    prefix: Morpheme
    suffix: Morpheme
    stem_categories: frozenset[str]


@cache
def _union(*sets: frozenset[str]) -> frozenset[str]:
    return frozenset().union(*sets)


class _Frames(dict[tuple[str, tuple[str, ...]], tuple[Frame, ...]]):
    """The frames that one spelling of a prefix and a suffix makes, by the stem's category and tags."""

    __slots__ = ("categories", "pairs", "stem_slice")

    def __init__(self, prefixes: list[Morpheme], suffixes: list[Morpheme]) -> None:
        self.pairs = []
        for prefix in prefixes:
            for suffix in suffixes:
                categories = classical.stem_categories(prefix, suffix)
                if categories:
                    self.pairs.append(_AffixPair(prefix, suffix, categories))
        self.categories = _union(*[pair.stem_categories for pair in self.pairs])
        self.stem_slice = slice(len(prefixes[0].spelling), -len(suffixes[0].spelling) or None)

    def __missing__(self, key: tuple[str, tuple[str, ...]]) -> tuple[Frame, ...]:
        category, stem_tags = key
        frames = []
        for prefix, suffix, stem_categories in self.pairs:
            if category not in stem_categories:
                continue
            is_classical = prefix.classical or suffix.classical
            tag = composite_tag(prefix.tags, stem_tags, suffix.tags)
            frames.append(Frame(prefix, suffix, category, stem_tags, tag, is_classical))
        self[key] = tuple(frames)
        return self[key]


class BuckwalterLexicon:
    """The prefixes, stems and suffixes, each by its folded spelling."""

    def __init__(self) -> None:
        prefixes = tables.affixes("dictPrefixes")
        suffixes = verb_endings.completed(tables.affixes("dictSuffixes"))
        self.prefixes = _by_spelling([*prefixes, *verb_endings.commands(prefixes), *classical.prefixes(prefixes)])
        self.suffixes = _by_spelling([*suffixes, *classical.suffixes(suffixes)])
        self._stems = Memo(StemTable().spelt)

        starts = [prefix for prefix in self.prefixes if len(prefix) <= _LONGEST_PREFIX]
        reversed_ends = [suffix[::-1] for suffix in self.suffixes if len(suffix) <= _LONGEST_SUFFIX]
        # The empty affix is listed, so these always match.
        self._match_prefix: Any = longest_of(starts).match
        self._match_reversed_suffix: Any = longest_of(reversed_ends).match
        self._frames = cache(self._make_frames)
        self._cuts = cache(self._find_cuts)

    def _make_frames(self, prefix: str, suffix: str) -> _Frames:
        return _Frames(self.prefixes[prefix], self.suffixes[suffix])

    def _find_cuts(self, longest_prefix: str, reversed_suffix: str) -> list[_Frames]:
        """The frames for each place where the stem may lie in a word with these longest affixes."""
        starts = [longest_prefix[:n] for n in range(len(longest_prefix) + 1)]
        ends = [reversed_suffix[:n][::-1] for n in range(len(reversed_suffix) + 1)]
        prefixes = [start for start in starts if start in self.prefixes]
        suffixes = [end for end in ends if end in self.suffixes]
        cuts = []
        for prefix in prefixes:
            for suffix in suffixes:
                frames = self._frames(prefix, suffix)
                if frames.pairs:
                    cuts.append(frames)
        return cuts

    def analyses(self, word: str) -> list[Analysis]:
        """Every analysis of a word in Buckwalter's letters, without diacritics."""
        folded = word.translate(FOLD)
        longest_prefix = self._match_prefix(folded)[0]
        reversed_suffix = self._match_reversed_suffix(folded[::-1])[0]
        found = []
        for frames in self._cuts(longest_prefix, reversed_suffix):
            for stem in self._stems[folded[frames.stem_slice]]:
                if stem.category not in frames.categories:
                    continue
                for frame in frames[stem.category, stem.tags]:
                    standard = frame.prefix.spelling + stem.spelling + frame.suffix.spelling
                    if standard == word:
                        lapse = STANDARD
                    elif word[-1] == _TA_MARBUTA and standard[-1] != _TA_MARBUTA:
                        continue  # nobody writes ة for ه
                    elif standard.translate(_DROP_HAMZA) == word:
                        lapse = NO_HAMZA
                    else:
                        lapse = MISSPELT
                    expected = stem.frequency * frame.share * LAPSE_RATES[lapse]
                    found.append(_analysis((frame, stem, lapse, expected)))
        return found


@cache
def lexicon() -> BuckwalterLexicon:
    return BuckwalterLexicon()


def _can_take_tanween(analysis: Analysis) -> bool:
    tags = analysis.frame.tag.split("+")
    return "VV" not in tags and tags[-1] != "PRO" and "DET" not in analysis.prefix.tags


def allowed_by_diacritics(word: str, analyses: Iterable[Analysis]) -> list[Analysis]:
    """The analyses that no mark on the word contradicts."""
    written = vowels.written_letters(word)
    has_tanween = any(letter.vowel in vowels.TANWEEN for letter in written[-2:])
    allowed = []
    for analysis in analyses:
        if vowels.agrees(written, analysis.transliterated) and (not has_tanween or _can_take_tanween(analysis)):
            allowed.append(analysis)
    return allowed


@cached_large
def candidates(word: str) -> list[Analysis]:
    """Every analysis, however laxly `word` spells it. Diacritics rule some out, unless they rule out all."""
    plain = normalize(word)
    if not has_arabic(plain):
        return []
    if plain == word:
        return lexicon().analyses(to_buckwalter(plain))
    found = candidates(plain)
    if len(found) < 2:
        return found
    return allowed_by_diacritics(word, found) or found


def _doubt(analysis: Analysis) -> tuple[bool, bool]:
    return analysis.lapse == MISSPELT, analysis.classical


def analyze(word: str) -> list[Analysis]:
    """Every analysis of a word. Only one that has none is looked up as classical Arabic, or as a misspelling."""
    found = candidates(word)
    least_doubt = min(map(_doubt, found), default=None)
    return [analysis for analysis in found if _doubt(analysis) == least_doubt]
