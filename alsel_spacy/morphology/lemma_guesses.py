"""The lemma of a word that no lexicon has (Zeroual, chapter 3).

Each inflection that fits the word is undone, and the lemma that looks most like a real one wins. So تسخين, which has
a common pattern, is not the dual of تسخ, and ديناصور, which has none, gains no ة from its plural.
"""

import re
from typing import NamedTuple

from ..ml.caching import cached_large
from .patterns import NOUN, VERB, Patterns
from .roots import shipped_roots


class _Inflection(NamedTuple):
    """`share` is roughly how many of the lemmas that could take this form do so."""

    form: str
    lemma: str
    share: float


_SHORTEST_LEMMA = 3
# How far the odds of an inflection fall when the tagger saw another number or aspect.
_AGAINST_TAGS = 0.02

# A sound masculine plural is made from a participle, a name of a trade or a nisba.
_PERSON = "م.{3,}|.ا..|..ا.|.{3,}ي"
_SINGULARS = (_Inflection("(.+)", r"\1", 1),)
_DUALS = (
    _Inflection("(.{4,})(ان|ين)", r"\1", 0.1),
    _Inflection("(.{3,})(تان|تين)", r"\1ة", 1),
    # The lexicons have nearly every noun of three letters, so a new one is seldom the answer.
    _Inflection("(...)(ان|ين)", r"\1", 0.0005),
)
_PLURALS = (
    _Inflection("(...)اوات", r"\1اء", 1),
    _Inflection("(.+)ات", r"\1ة", 1),
    _Inflection("(.+)ات", r"\1", 0.15),
    _Inflection("(.+و)هات", r"\1", 1),
    _Inflection(f"({_PERSON})(ون|ين)", r"\1", 0.3),
    _Inflection("(.{4,})ين", r"\1", 0.02),
    _Inflection("م(.)ا(.)ي(.)", r"م\1\2و\3", 0.2),
    _Inflection("م(.)ا(.)ي(.)", r"م\1\2ا\3", 0.5),
    _Inflection("ت(.)ا(.)ي(.)", r"ت\1\2ي\3", 0.3),
    _Inflection("([^مت][^و])ا(.)ي(.)", r"\1\2و\3", 0.3),
    _Inflection("([^مت][^و])ا(.)ي(.)", r"\1\2ا\3", 0.3),
    _Inflection("(.[^و])ا([^ئ].)", r"\1\2", 0.2),
    _Inflection("(..)ائ(.)", r"\1ي\2ة", 0.5),
    _Inflection("(.)وا(..)", r"\1ا\2ة", 0.5),
    _Inflection("(.)وا(.)ي(.)", r"\1ا\2و\3", 0.5),
    _Inflection("أ(..)ا(.)", r"\1\2", 0.2),
    _Inflection("أ(..)(.)ة", r"\1ا\2", 0.1),
    _Inflection("(..)(.)اء", r"\1ي\2", 0.1),
    _Inflection("(..)و(.)", r"\1\2", 0.1),
)
_ADJECTIVE_ENDINGS = (
    _Inflection("(.+)(?<!ة)(?<!ات)(?<!تان)(?<!تين)", r"\1", 1),
    _Inflection("(.+)(ة|ات|تان|تين)", r"\1", 1),
    _Inflection("(.+)ا", r"\1", 0.3),
    _Inflection("(.{4,})(ان|ين|ون)", r"\1", 0.3),
    _Inflection(f"({_PERSON})(ان|ين|ون)", r"\1", 1),
)
_PERFECTS = (
    _Inflection("(.+)", r"\1", 1),
    _Inflection("(.+?)(وا|نا|تم|تا|ت)", r"\1", 0.5),
    _Inflection("(.+?)(تما|تن|ا|ن)", r"\1", 0.02),
    _Inflection("(.+?)(وا|ينا|يتم|يت|ت)", r"\1ى", 0.2),
)
_IMPERFECT_ENDINGS = {"": 1, "ون|وا": 0.3, "ان|ين": 0.1, "ا|ن|ي": 0.02}
# From the stem of the imperfect to the perfect.
_IMPERFECT_STEMS = (
    _Inflection("(.+)", r"\1", 1),
    _Inflection("(ست.{2,}|.[تطد].{1,2}|ن.{2,3})", r"ا\1", 1),
    _Inflection("(.{2,})ي", r"\1ى", 1),
    _Inflection("(ست.{2,}|.[تطد].|ن..)ي", r"ا\1ى", 1),
    _Inflection("(.{2,})ئ", r"\1أ", 2),
    _Inflection("(ست.{2,}|.[تطد].|ن..)ئ", r"ا\1أ", 2),
    _Inflection("ؤ(.{2,})", r"أ\1", 2),
    _Inflection("(ست.)ي(.)", r"ا\1ا\2", 1),
    _Inflection("(.)[وي](.)", r"\1ا\2", 1),
)
# A last weak radical drops before the plural's و.
_DEFECTIVE_PLURALS = (
    _Inflection("[يت](.{2,})(ون|وا)", r"\1ى", 0.3),
    _Inflection("[يت](ست.{2,}|.[تطد].|ن..)(ون|وا)", r"ا\1ى", 0.3),
)
_IMPERFECTS = _DEFECTIVE_PLURALS + tuple(
    _Inflection(f"[يتنأا]{stem.form}(?:{ending})", stem.lemma, stem.share * share)
    for stem in _IMPERFECT_STEMS
    for ending, share in _IMPERFECT_ENDINGS.items()
)


def _undo(word: str, inflections: tuple[_Inflection, ...], weight: float = 1) -> list[tuple[str, float]]:
    """The lemmas that these inflections would turn into `word`, each with its odds."""
    lemmas = []
    for form, template, share in inflections:
        match = re.fullmatch(form, word)
        if match and len(lemma := match.expand(template)) >= _SHORTEST_LEMMA:
            lemmas.append((lemma, weight * share))
    return lemmas


def _verb_lemmas(word: str, features: str) -> list[tuple[str, float]]:
    if "Aspect=Imp" in features:
        return _undo(word, _IMPERFECTS) or _undo(word, _PERFECTS)
    return _undo(word, _PERFECTS) + _undo(word, _IMPERFECTS, _AGAINST_TAGS)


def _noun_lemmas(word: str, features: str) -> list[tuple[str, float]]:
    inflections: tuple[_Inflection, ...]
    if word.endswith("ات") or "Number=Plur" in features:
        inflections = _PLURALS
    elif "Number=Dual" in features:
        inflections = _DUALS
    else:
        return []
    return _undo(word, inflections) + _undo(word, _SINGULARS, _AGAINST_TAGS)


def likeliest_lemma(patterns: Patterns, word: str, pos: str, features: str) -> str:
    """`word` has no clitics. Its part of speech and features say which inflections to expect."""
    if pos not in ("VERB", "NOUN", "ADJ"):
        return word
    if pos != "VERB" and len(word.removeprefix("ال")) >= _SHORTEST_LEMMA:
        word = word.removeprefix("ال")
    if pos == "VERB":
        lemmas = _verb_lemmas(word, features)
    elif pos == "ADJ":
        lemmas = _undo(word, _ADJECTIVE_ENDINGS)
    else:
        lemmas = _noun_lemmas(word, features)
    kind = VERB if pos == "VERB" else NOUN
    odds: dict[str, float] = {}
    for lemma, share in lemmas:
        odds[lemma] = odds.get(lemma, 0) + share * patterns.probability(lemma, kind)
    return max(odds, key=odds.__getitem__, default=word)


@cached_large
def guess_lemma(word: str, pos: str, features: str) -> str:
    return likeliest_lemma(shipped_roots().patterns, word, pos, features)
