"""Tag one diacritized word from its shape alone (thesis, 4.4.2.1)."""

import re
from collections.abc import Iterator
from functools import cache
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


def _noun(text: str, genitive: bool) -> Iterator[str]:
    cases = ["genitive"] if genitive else ["genitive", "other"]
    construct = " ".join(grammar.CONSTRUCT_ENDINGS[case] for case in cases)
    free = " ".join([construct, *(grammar.FREE_ENDINGS[case] for case in cases)])
    stem = (grammar.NOUN_STEMS, f"{any_of(grammar.NOUN_SUFFIXES)}?")
    marked = "K" if genitive else "[NK] F[AY]?"
    caseless = f"{grammar.INVARIABLE_NOUNS} {any_of(grammar.SHORT_NOUNS)}(?:aA|iy|uw|ay|V)"
    if _fits(text, *stem, f"{free} {marked} apV ap[NKF]") or _fits(text, caseless):
        yield "NN"
    if (
        _fits(text, *stem, construct, grammar.POSSESSORS)
        or _fits(text, caseless, grammar.POSSESSORS)
        or _fits(text, *stem, "iya? [ai]y~a")
    ):
        yield "NN+PRO"


def _proclitics(text: str) -> Iterator[tuple[list[str], str]]:
    """Every way to read the start of a word: the clitics as written, and what is left."""
    for question in ("", "'a"):
        for conjunction in ("", "wa", "fa"):
            for particle in ("", "bi", "ka", "li", "la", "l"):
                clitics = [question, conjunction, particle]
                if text.startswith(prefix := "".join(clitics)) and (particle != "l" or conjunction):
                    rest = text[len(prefix) :]
                    if particle in ("li", "la") and re.match("l[^aiu]", rest):
                        rest = f"A{rest}"  # the article loses its alef after ل
                    yield clitics, rest


class _Reading(NamedTuple):
    """A reading with better `evidence` hides the others; `doubt` orders those that remain. Lower is better."""

    evidence: int
    doubt: int
    tag: str


_CLOSED, _CLOSED_AFTER_CLITIC, _ARTICLE, _SHAPE, _SHAPE_AFTER_QUESTION, _ENDING = range(6)


def _readings(text: str) -> Iterator[_Reading]:
    def enclitic(tag: str) -> int:
        # These two are more often a verb's own ending (قلنا, يهدي) than a pronoun.
        return 3 if tag.endswith("PRO") and not _fits(text, ".*CnaA (?:[wf]a)?[ytn]VC[^n]{1,2}iy") else 0

    for (question, conjunction, particle), rest in _proclitics(text):
        start = "QPART+" * bool(question) + "CONJ+" * bool(conjunction)
        genitive = particle in ("bi", "ka", "li")
        before_verb = None if particle in ("bi", "ka") else start + "COMP+" * bool(particle)
        before_noun = None if particle == "l" else start + "PREP+" * bool(particle)
        # Letters that can be a clitic usually are one.
        doubt = -4 * bool(conjunction) - 4 * (particle in ("bi", "li", "la", "l"))
        for tag in _closed(rest):
            before = before_verb if tag.startswith(("VV", "AUX", "EXVV")) else before_noun
            if before is not None and not (genitive and (tag, rest) == ("PART", "maA")):
                evidence = _CLOSED_AFTER_CLITIC if question or particle else _CLOSED
                emphatic = particle == "la" and before == before_noun and not tag.startswith("DHUW")
                yield _Reading(evidence, 0, (start if emphatic else before) + tag)
        evidence = _SHAPE_AFTER_QUESTION if question else _SHAPE
        if before_verb is not None:
            for rarity, shapes in ((0, grammar.VERBS), (4, grammar.DOUBTFUL_VERBS)):
                for tag in _verb(rest, shapes):
                    yield _Reading(evidence, doubt + rarity + 2 * genitive - enclitic(tag), before_verb + tag)
        if before_noun is not None:
            if _fits(rest, "Al(?:C.|A.|~)..+"):
                yield _Reading(_ARTICLE, 0, before_noun + "NN")
            for tag in _noun(rest, genitive):
                yield _Reading(evidence, doubt + 2 - enclitic(tag), before_noun + tag)
    if re.search("p|[NK]$|F[AY]?$", text):
        yield _Reading(_ENDING, 0, "CONJ+NN" if text.startswith("wa") else "NN")


@cached
def tag_word(word: str) -> str:
    """The composite tag of a vowelled word; several joined by `-`, likeliest first, where its shape allows."""
    found = sorted(_readings(simplify(word)), key=lambda reading: reading[:2])
    return "-".join(dict.fromkeys(r.tag for r in found if r.evidence == found[0].evidence)) or UNKNOWN
