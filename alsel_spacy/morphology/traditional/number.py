"""A noun's number, down to the kind of its plural."""

import re
from functools import cache

from spacy.tokens import Token

from ...text.buckwalter import from_buckwalter
from ...text.spelling import normalize
from ..analyzer import Analysis
from .readings import Reading
from .sounds import sounds_of
from .tables import rows

_NUMBERS = {"Number=Sing": "Singular", "Number=Dual": "Dual", "Number=Plur": "Plural"}
_MASCULINE = "Masculine sound plural"
_FEMININE = "Feminine sound plural"
_MULTITUDE = "Plural of multitude"
# The category of a stem such as مَعَانٍ.
_LOST_YA = "NK"
_COLLECTIVES = frozenset("قوم شعب ناس جيش إبل غنم خيل رهط نساء نسوة".split())
# The feminines that have a stem of their own: كبرى, حمراء and عطشى, of أكبر, أحمر and عطشان.
_OWN_FEMININE = re.compile("[^aiu](u..A|a..A'?)")
_ITS_MASCULINE = re.compile("'[aA].*|.*An")
# A broken plural that takes ات, as رجالات and بيوتات do.
_PLURALISED_AGAIN = re.compile(".i.A.|.u.uw.")


@cache
def _kinds() -> list[tuple[str, re.Pattern[str]]]:
    return [(name, re.compile(sounds.replace("C", "[^aiuAp]"))) for name, sounds, _ in rows("broken_plurals")]


def _broken_plural(sounds: str) -> str:
    return next((name for name, shape in _kinds() if shape.fullmatch(sounds)), _MULTITUDE)


def tagged_number(features: list[str]) -> str:
    return next((name for feature, name in _NUMBERS.items() if feature in features), "")


def _dual_or_masculine(analysis: Analysis, tagged: str) -> str:
    """The tagger tells ـَيْن from ـِين, and a dual's ا or a plural's ي from a singular's case or pronoun."""
    ending = analysis.frame.ending
    if "_DU" not in ending and "MASC_PL" not in ending:
        return ""
    if tagged == "Singular" and not analysis.suffix.spelling.endswith("n"):
        return ""
    if tagged == "Dual" or "FEM" in ending:
        return "Dual"
    if tagged == "Plural" and not analysis.suffix.spelling.startswith("A"):
        return _MASCULINE
    return "Dual" if "_DU" in ending else _MASCULINE


def _of_analysis(analysis: Analysis, tagged: str) -> str:
    """The lexicon's ending and stem are surer than the tagger."""
    ending = analysis.frame.ending
    stem = sounds_of(from_buckwalter(analysis.stem.vowelled))
    has_other_stem = not analysis.stem.is_own_lemma
    if sound := _dual_or_masculine(analysis, tagged):
        return sound
    if "FEM_PL" in ending:
        return "Plural of plural" if has_other_stem and _PLURALISED_AGAIN.fullmatch(stem) else _FEMININE
    if normalize(analysis.lemma) in _COLLECTIVES and not has_other_stem:
        return "Collective noun"
    if _OWN_FEMININE.fullmatch(stem) and _ITS_MASCULINE.fullmatch(sounds_of(analysis.lemma)):
        return "Singular"
    if "FEM_SG" in ending:
        stem += "ap"
    elif analysis.stem.category.startswith(_LOST_YA):
        stem += "iy"
    kind = _broken_plural(stem)
    if has_other_stem and (tagged == "Plural" or kind != _MULTITUDE):
        return kind
    if not has_other_stem and tagged == "Plural":
        return _of_plural_headword(stem, kind)
    return "Singular"


def _of_plural_headword(stem: str, kind: str) -> str:
    """The lexicons list some plurals as lemmas. Where the word has no plural's shape, the tagger is wrong."""
    if stem.endswith("At"):
        return _FEMININE
    return "Singular" if kind == _MULTITUDE or stem.endswith("ap") else kind


def _is_accusative(token: Token) -> bool:
    """Whether a last ا is the accusative's, as in وفقا. A dual loses its ن only before a pronoun or a definite noun."""
    if not token.norm_.endswith("ا") or token.norm_.endswith("تا"):
        return False
    following = token.doc[token.i + 1 : token.i + 2]
    has_possessor = any(word.pos_ in ("PRON", "PROPN") or word.norm_.startswith("ال") for word in following)
    return not (has_possessor and "Definite=Cons" in token.morph)


def number_class(reading: Reading, token: Token) -> str:
    norm = token.norm_
    tagged = tagged_number(list(token.morph))
    if tagged == "Dual" and _is_accusative(token):
        tagged = "Singular"
    if reading.analysis:
        return _of_analysis(reading.analysis, tagged)
    if tagged != "Plural":
        return tagged
    if norm.endswith("ات"):
        return _FEMININE
    return _MASCULINE if norm.endswith(("ون", "ين", "و")) else "Broken plural"
