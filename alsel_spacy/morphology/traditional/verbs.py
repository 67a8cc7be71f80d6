"""A verb's classes: its tense and voice, the soundness of its root, and its form."""

import re

from ..patterns import VERB
from .readings import Reading
from .sounds import root_sounds, sounds_of
from .weighing import Weight, weights

_TENSES = {"Mood=Imp": "Imperative verb", "Aspect=Perf": "Past verb", "Aspect=Imp": "Present verb"}
_VOICES = {"Voice=Act": "Active voice", "Voice=Pass": "Passive voice"}
# The first that fits a root holds. A root of four letters is doubled if it repeats two, as زلزل does.
_ROOT_CLASSES = {
    r"(..)\1": "Doubled verb",
    ".[wy][wy]": "Weak letters together",
    "[wy].[wy]": "Weak letters apart",
    "[wy]..": "Assimilated verb",
    ".[wy].": "Hollow verb",
    ".+[wy]": "Defective verb",
    r".(.)\1": "Doubled verb",
    ".*'.*": "Hamzated verb",
    ".+": "Regular verb",
}
_FIRST_FORM = "فَعَلَ"
_FIRST_FORM_WITH_KASRA = "فَعِلَ"
# A hollow or doubled verb, which hides its middle vowel.
_CONTRACTED = re.compile(r".A.a?|.a(.)\1a?")


def verb_weight(reading: Reading, root: str) -> Weight | None:
    """An a in the imperfect shows that the perfect had i: خاف, يخاف is فَعِلَ."""
    found = weights(reading.lemma, root, VERB)
    if not found:
        return None
    has_a_in_imperfect = reading.analysis is not None and "-a_" in reading.analysis.stem.lemma
    if found[0].pattern == _FIRST_FORM and has_a_in_imperfect and _CONTRACTED.fullmatch(sounds_of(reading.lemma)):
        return found[0]._replace(pattern=_FIRST_FORM_WITH_KASRA)
    return found[0]


def _first_of(classes: dict[str, str], features: list[str]) -> str:
    return next((name for feature, name in classes.items() if feature in features), "")


def _root_class(root: str) -> str:
    return next((name for shape, name in _ROOT_CLASSES.items() if re.fullmatch(shape, root_sounds(root))), "")


def verb_classes(reading: Reading, root: str, features: list[str]) -> list[str]:
    weight = verb_weight(reading, root)
    form = weight.classes if weight else ()
    return ["Verb", _first_of(_TENSES, features), _first_of(_VOICES, features), _root_class(root), *form]
