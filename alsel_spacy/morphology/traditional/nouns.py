"""What a noun or adjective is derived as. Its pattern decides, except for the words that `data/nouns.tsv` lists."""

import re
from functools import cache

from ..patterns import NOUN
from .readings import Reading
from .sounds import sounds_of
from .tables import rows
from .weighing import ABSTRACT, FEMININE, RELATIVE, Weight, weights

COMMON_NOUN = "Common noun"
_VERBAL_NOUN = "Verbal noun"
_ELATIVE = "Elative"
# In the table of patterns: a verbal noun or a common noun, by its meaning.
_ACTION = "action"
# A gloss whose first or second sense is one word for an action or a state.
_ACTION_GLOSS = re.compile(r"^([^;]*;)?[a-z]{3,}(ing|ion|ment|ness|ity|[ae]nc[ey]|ship|hood|ism)(;|$)")
_DEGREE_GLOSS = re.compile(r"\b(more|most|less|least|better|best|worse|worst)\b|er/|est\b")


@cache
def _listed() -> dict[str, str]:
    return {sounds_of(lemma): name for name, lemmas in rows("nouns") for lemma in lemmas.split()}


def _gloss(reading: Reading) -> str:
    return reading.analysis.gloss if reading.analysis else ""


def noun_weight(reading: Reading, root: str) -> Weight | None:
    """The letters of مُخْتَار fit both participles, so a listed class chooses."""
    found = weights(reading.lemma, root, NOUN)
    listed = _listed().get(sounds_of(reading.lemma))
    fitting = [weight for weight in found if listed != COMMON_NOUN and listed in weight.classes]
    return next(iter(fitting or found), None)


def _by_ending(sounds: str, weight: Weight | None, is_adjective: bool) -> str:
    """The class that ي gives. In قَوِيّ it is a radical, which only a pattern can tell."""
    if weight:
        ending = weight.ending
    elif is_adjective and sounds.endswith("y"):
        ending = RELATIVE
    else:
        ending = next(filter(sounds.endswith, (RELATIVE, ABSTRACT)), "")
    if ending == ABSTRACT and not is_adjective:
        return "Abstract noun"
    return "Relative adjective" if ending.startswith(RELATIVE) else ""


def _by_pattern(reading: Reading, weight: Weight, is_adjective: bool) -> str:
    as_noun, as_feminine_noun, as_adjective = weight.classes
    if is_adjective:
        name = as_adjective
    elif weight.ending in (FEMININE, "At"):
        name = as_feminine_noun
    else:
        name = as_noun
    gloss = _gloss(reading)
    if name == _ACTION:
        return _VERBAL_NOUN if _ACTION_GLOSS.search(gloss) else COMMON_NOUN
    if name == _ELATIVE and reading.analysis and not _DEGREE_GLOSS.search(gloss):
        return "Assimilate adjective"  # a colour or a defect, as أحمر and أعمى are
    return name


def derivation(reading: Reading, root: str, pos: str) -> str:
    sounds = sounds_of(reading.lemma)
    if listed := _listed().get(sounds):
        return listed
    weight = noun_weight(reading, root)
    is_adjective = pos == "ADJ"
    if by_ending := _by_ending(sounds, weight, is_adjective):
        return by_ending
    if weight and weight.classes:
        return _by_pattern(reading, weight, is_adjective)
    return COMMON_NOUN
