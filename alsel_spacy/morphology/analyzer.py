"""Buckwalter's morphological analyser: every prefix, stem and suffix that make a word and may stand together."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import starmap
from operator import attrgetter
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.caching import LIMIT_OF_LARGE, BatchMemo, Memo
from ..text.buckwalter import from_buckwalter, to_buckwalter
from ..text.spelling import has_arabic, normalize
from . import classical, tables, verb_endings, vowels
from .affix_search import FOUND, MISSPELT, MorphemeKeys, SearchTables, frame_parts, search, spelling_key, variants
from .composite_tags import composite_tag
from .conjugation import conjugation_of
from .frequencies import LAPSE_RATES, affix_share
from .stem_table import StemTable
from .tables import Morpheme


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


@cache
def plain_lemma(identifier: str) -> str:
    return normalize(vowelled_lemma(identifier))


class _Affixes:
    """The prefixes or the suffixes, in the order of their keys. Those of one spelling keep their own."""

    def __init__(self, morphemes: list[Morpheme]) -> None:
        keys = numpy.array([spelling_key(morpheme.spelling) for morpheme in morphemes])
        order = keys.argsort(kind="stable")
        self.morphemes = [morphemes[n] for n in order]
        names, categories = numpy.unique([morpheme.category for morpheme in self.morphemes], return_inverse=True)
        self.category_names: list[str] = names.tolist()
        self.keys = MorphemeKeys(keys[order], categories, variants([morpheme.spelling for morpheme in self.morphemes]))


def _fits(prefixes: list[str], suffixes: list[str], stems: list[str]) -> ndarray:
    """Whether a prefix, a suffix and a stem of these categories may stand together."""

    @cache
    def flags(allowed: frozenset[str]) -> ndarray:
        return numpy.array([category in allowed for category in stems])

    rows = [flags(classical.stem_categories(prefix, suffix)) for prefix in prefixes for suffix in suffixes]
    return numpy.concatenate(rows).reshape(len(prefixes), len(suffixes), len(stems))


class BuckwalterLexicon:
    """`frame` and `stems` go by the numbers that the search gives."""

    def __init__(self) -> None:
        prefixes = tables.affixes("dictPrefixes")
        suffixes = verb_endings.completed(tables.affixes("dictSuffixes"))
        self._prefixes = _Affixes([*prefixes, *verb_endings.commands(prefixes), *classical.prefixes(prefixes)])
        self._suffixes = _Affixes([*suffixes, *classical.suffixes(suffixes)])
        table = StemTable()
        fits = _fits(self._prefixes.category_names, self._suffixes.category_names, table.category_names)
        longest = max(len(affix.spelling) for affix in self._prefixes.morphemes + self._suffixes.morphemes)
        self._tables = SearchTables(self._prefixes.keys, table.keys, self._suffixes.keys, table.tags, fits, longest)
        self._stem_table = table
        self.stem_frequencies = table.frequencies
        self.is_own_lemma = table.is_own_lemma
        self.stems = Memo(table.stem)
        # Frames are compared by identity, so none is forgotten.
        self.frame = cache(self._frame)

    def _frame(self, number: int) -> Frame:
        prefix_place, suffix_place, category_number, tags_number = frame_parts(number)
        prefix = self._prefixes.morphemes[prefix_place]
        suffix = self._suffixes.morphemes[suffix_place]
        category = self._stem_table.category_names[category_number]
        stem_tags = self._stem_table.tag_names[tags_number]
        tag = composite_tag(prefix.tags, stem_tags, suffix.tags)
        return Frame(prefix, suffix, category, stem_tags, tag, prefix.classical or suffix.classical)

    def search(self, words: Sequence[str]) -> list[bytes]:
        """Every analysis of each word, packed. The words are in Buckwalter's letters, without diacritics."""
        return search(self._tables, words)

    def analysis(self, frame_number: int, stem_number: int, lapse: int) -> Analysis:
        frame = self.frame(frame_number)
        stem = self.stems[stem_number]
        return _analysis((frame, stem, lapse, stem.frequency * frame.share * LAPSE_RATES[lapse]))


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


def _searched(spellings: list[str]) -> list[bytes]:
    return lexicon().search([to_buckwalter(plain) if has_arabic(plain) else "" for plain in spellings])


_PACKED = BatchMemo(_searched, LIMIT_OF_LARGE)


def _candidates(word: str) -> list[Analysis]:
    plain = normalize(word)
    if not has_arabic(plain):
        return []
    if plain == word:
        return list(starmap(lexicon().analysis, numpy.frombuffer(_PACKED[plain], FOUND).tolist()))
    found = candidates(plain)
    if len(found) < 2:
        return found
    return allowed_by_diacritics(word, found) or found


_CANDIDATES = Memo(_candidates, LIMIT_OF_LARGE)


def candidates(word: str) -> list[Analysis]:
    """Every analysis, however laxly `word` spells it. Diacritics rule some out, unless they rule out all."""
    return _CANDIDATES[word]


def search_ahead(words: Iterable[str]) -> None:
    """For a caller that will soon ask for their `candidates`. One search for many words is quicker."""
    _PACKED.many(list(map(normalize, words)))


def _narrowed(word: str, packed: bytes) -> bytes:
    """Those of its plain spelling's analyses that the word's diacritics leave."""
    allowed = candidates(word)
    is_allowed = [analysis in allowed for analysis in candidates(normalize(word))]
    return numpy.frombuffer(packed, FOUND)[is_allowed].tobytes()


def packed_candidates(words: Sequence[str]) -> list[bytes]:
    """Each word's `candidates`, as `FOUND` records."""
    spellings = list(map(normalize, words))
    rows = zip(words, spellings, _PACKED.many(spellings), strict=True)
    return [packed if word == plain else _narrowed(word, packed) for word, plain, packed in rows]


def _doubt(analysis: Analysis) -> tuple[bool, bool]:
    return analysis.lapse == MISSPELT, analysis.classical


def analyze(word: str) -> list[Analysis]:
    """Every analysis of a word. Only one that has none is looked up as classical Arabic, or as a misspelling."""
    found = candidates(word)
    least_doubt = min(map(_doubt, found), default=None)
    return [analysis for analysis in found if _doubt(analysis) == least_doubt]
