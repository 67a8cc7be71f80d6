"""Tag one diacritized word from its shape alone (thesis, 4.4.2.1)."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cache
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from ..ml.caching import cached
from ..text.buckwalter import to_buckwalter
from . import rule_grammar as grammar
from .rule_grammar import any_of
from .tagsets import UNKNOWN

_CONSONANTS = "'btvjHxdQrzsXSDTZEgfqklmnhwy"
_MACROS = str.maketrans({"C": f"[{_CONSONANTS}]", "G": f"[{_CONSONANTS}~]", "V": "[aiu]"})
_LETTERS = str.maketrans({"$": "X", "*": "Q", "|": "'aA", "o": "", "`": ""} | dict.fromkeys("><&}", "'"))
_RESPELLINGS = [
    (re.compile(old), new)
    for old, new in [
        (r"([aiuFNK])~", r"~\1"),
        (r"^(.)~", r"\1"),  # assimilation to the word before
        (r"AF", "FA"),
        (r"YF", "FY"),
        (r"lAa(?=.)|(?<=.)lAa|^lAa$", "laA"),
        (r"^((?:[wfbkl][ai])*)A[aiu]", r"\1A"),
        # Texts differ in whether they write the short vowel before a long one.
        (rf"(?<=[{_CONSONANTS}~])(?<![ua]w)(?<!awu)([AY])", r"a\1"),
    ]
]
_NOUN_STEM = (grammar.NOUN_STEMS, f"{any_of(grammar.NOUN_SUFFIXES)}?")
_CASELESS_NOUNS = f"{grammar.INVARIABLE_NOUNS} {any_of(grammar.SHORT_NOUNS)}(?:aA|iy|uw|ay|V)"
# Only nouns have ة or tanwin.
_NOUN_MARK = re.compile("p|[NK]$|F[AY]?$")

# What raises or lowers the doubt of a reading. A verb of a common shape has none.
_NOUN_DOUBT = 2
_RARE_VERB_DOUBT = 4
_VERB_AFTER_PREPOSITION_DOUBT = 2
_PROCLITIC_BONUS = 4
_PRONOUN_BONUS = 3


def simplify(word: str) -> str:
    """The word in the alphabet of the grammar."""
    text = to_buckwalter(word).translate(_LETTERS)
    for old, new in _RESPELLINGS:
        text = old.sub(new, text)
    return text


@cache
def _pattern(*parts: str) -> re.Pattern[str]:
    return re.compile("".join(map(any_of, parts)).translate(_MACROS))


def _fits(text: str, *parts: str) -> bool:
    return _pattern(*parts).fullmatch(text) is not None


def _closed(text: str) -> Iterator[str]:
    for tag, words in grammar.CLOSED.items():
        if _fits(text, words):
            yield from tag.split("-")
    for tag, words in grammar.CLOSED_HOSTS.items():
        if _fits(text, words):
            yield tag
        elif _fits(text, words, grammar.OBJECTS):
            yield f"{tag}+PRO"
    if _fits(text, grammar.BOUND_PREPOSITIONS, grammar.POSSESSORS):
        yield "PREP+PRO"


def _verb(text: str, shapes: list[tuple[str, str]]) -> Iterator[str]:
    for tag, enclitic in (("VV", ""), ("VV+PRO", grammar.OBJECTS)):
        if any(_fits(text, stems, endings, enclitic) for stems, endings in shapes):
            yield tag


class _NounEndings(NamedTuple):
    construct: str
    alone: str


@cache
def _noun_endings(genitive: bool) -> _NounEndings:
    construct = []
    alone = [grammar.FEMININE_ENDINGS]
    for case in ["genitive"] if genitive else ["genitive", "other"]:
        construct.append(grammar.CONSTRUCT_ENDINGS[case])
        alone.append(grammar.FREE_ENDINGS[case])
        alone.append(grammar.TANWIN_ENDINGS[case])
    return _NounEndings(" ".join(construct), " ".join(construct + alone))


def _noun(text: str, genitive: bool) -> Iterator[str]:
    endings = _noun_endings(genitive)
    if _fits(text, *_NOUN_STEM, endings.alone) or _fits(text, _CASELESS_NOUNS):
        yield "NN"
    if (
        _fits(text, *_NOUN_STEM, endings.construct, grammar.POSSESSORS)
        or _fits(text, _CASELESS_NOUNS, grammar.POSSESSORS)
        or _fits(text, *_NOUN_STEM, grammar.FIRST_PERSON_POSSESSORS)
    ):
        yield "NN+PRO"


class _Proclitics(NamedTuple):
    """Each is as written, or empty."""

    question: str
    conjunction: str
    particle: str

    def tags(self, particle_tag: str | None) -> str:
        """The start of a composite tag. With no `particle_tag`, the particle goes untagged."""
        tags = ""
        if self.question:
            tags += "QPART+"
        if self.conjunction:
            tags += "CONJ+"
        if self.particle and particle_tag:
            tags += f"{particle_tag}+"
        return tags

    @property
    def allows_verb(self) -> bool:
        return self.particle not in grammar.ONLY_BEFORE_NOUNS

    @property
    def allows_noun(self) -> bool:
        return self.particle != grammar.JUSSIVE

    @property
    def genitive(self) -> bool:
        return self.particle in grammar.PREPOSITIONS


_ALL_PROCLITICS = {
    question + conjunction + particle: _Proclitics(question, conjunction, particle)
    for question, conjunction, particle in product(
        ("", grammar.QUESTION), ("", *grammar.CONJUNCTIONS), ("", *grammar.PARTICLES)
    )
    if conjunction or particle != grammar.JUSSIVE
}


def _cuts(text: str) -> Iterator[tuple[_Proclitics, str]]:
    """Every way to read the start of a word: the clitics, and what is left."""
    for prefix, clitics in _ALL_PROCLITICS.items():
        if not text.startswith(prefix):
            continue
        rest = text.removeprefix(prefix)
        if clitics.particle in grammar.BEFORE_BARE_ARTICLE and re.match("l[^aiu]", rest):
            rest = f"A{rest}"
        yield clitics, rest


class _Grounds(IntEnum):
    """What a reading rests on, the surest first."""

    CLOSED = auto()
    CLOSED_AFTER_CLITIC = auto()
    ARTICLE = auto()
    SHAPE = auto()
    SHAPE_AFTER_QUESTION = auto()
    ENDING = auto()


class _TagReading(NamedTuple):
    """A reading with better `evidence` hides the others; `doubt` orders those that remain. Lower is better."""

    evidence: _Grounds
    doubt: int
    tag: str


def _closed_readings(clitics: _Proclitics, rest: str) -> Iterator[_TagReading]:
    evidence = _Grounds.CLOSED_AFTER_CLITIC if clitics.question or clitics.particle else _Grounds.CLOSED
    for tag in _closed(rest):
        if clitics.genitive and (tag, rest) in grammar.NEVER_GENITIVE:
            continue
        if tag.startswith(("VV", "AUX", "EXVV")):
            if clitics.allows_verb:
                yield _TagReading(evidence, 0, clitics.tags("COMP") + tag)
        elif clitics.allows_noun:
            is_emphatic = clitics.particle == grammar.EMPHATIC and not tag.startswith("DHUW")
            yield _TagReading(evidence, 0, clitics.tags(None if is_emphatic else "PREP") + tag)


def _clitic_doubt(text: str, clitics: _Proclitics, tag: str) -> int:
    """Letters that can be a clitic usually are one, so each clitic lowers the doubt."""
    doubt = 0
    if clitics.conjunction:
        doubt -= _PROCLITIC_BONUS
    if clitics.particle in grammar.LIKELY_PARTICLES:
        doubt -= _PROCLITIC_BONUS
    if tag.endswith("PRO") and not _fits(text, grammar.FALSE_PRONOUNS):
        doubt -= _PRONOUN_BONUS
    return doubt


def _open_readings(text: str, clitics: _Proclitics, rest: str) -> Iterator[_TagReading]:
    evidence = _Grounds.SHAPE_AFTER_QUESTION if clitics.question else _Grounds.SHAPE
    if clitics.allows_verb:
        for shapes, shape_doubt in ((grammar.VERBS, 0), (grammar.DOUBTFUL_VERBS, _RARE_VERB_DOUBT)):
            for tag in _verb(rest, shapes):
                doubt = shape_doubt + _clitic_doubt(text, clitics, tag)
                if clitics.genitive:
                    doubt += _VERB_AFTER_PREPOSITION_DOUBT
                yield _TagReading(evidence, doubt, clitics.tags("COMP") + tag)
    if clitics.allows_noun:
        if _fits(rest, grammar.DEFINITE_NOUN):
            yield _TagReading(_Grounds.ARTICLE, 0, clitics.tags("PREP") + "NN")
        for tag in _noun(rest, clitics.genitive):
            doubt = _NOUN_DOUBT + _clitic_doubt(text, clitics, tag)
            yield _TagReading(evidence, doubt, clitics.tags("PREP") + tag)


def _readings(text: str) -> Iterator[_TagReading]:
    for clitics, rest in _cuts(text):
        yield from _closed_readings(clitics, rest)
        yield from _open_readings(text, clitics, rest)
    if _NOUN_MARK.search(text):
        yield _TagReading(_Grounds.ENDING, 0, "CONJ+NN" if text.startswith("wa") else "NN")


@cached
def tag_word(word: str) -> str:
    """The composite tag of a vowelled word; several joined by `-`, likeliest first, where its shape allows."""
    found = sorted(_readings(simplify(word)), key=attrgetter("evidence", "doubt"))
    if not found:
        return UNKNOWN
    tags = [reading.tag for reading in found if reading.evidence == found[0].evidence]
    return "-".join(dict.fromkeys(tags))
