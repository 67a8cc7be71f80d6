"""Whether a pair of words is a pair of verbs, by the dictionary: حمى is a noun as "fever", and a verb as "protect"."""

import re
from collections.abc import Iterable

from ..morphology.analyzer import analyze
from ..morphology.verbal_nouns import verb_of
from ..text.spelling import has_arabic

VERB = "verb"
NOMINAL = "nominal"
# Their verbal nouns are known by shape. The first form's look like any noun, such as كتاب.
_DERIVED_FORMS = ("ا", "إ", "ت", "م")


def _classes(arabic: str, english: str) -> set[str]:
    """A verbal noun translates a verb too, as it does on a button."""
    verb = verb_of(arabic)
    if verb and arabic.startswith(_DERIVED_FORMS):
        return {VERB, NOMINAL}
    classes = set()
    for analysis in (*analyze(arabic), *analyze(verb)):
        if english.lower() in re.findall("[a-z]+", analysis.gloss.lower()):
            classes.add(VERB if "VV" in analysis.tag else NOMINAL)
    return classes


def class_by_meaning(source: str, translations: Iterable[str]) -> str:
    """Nothing if the dictionary has them in both classes, or lacks one of them."""
    classes = set()
    for translation in translations:
        arabic, english = (source, translation) if has_arabic(source) else (translation, source)
        classes |= _classes(arabic, english) or {VERB, NOMINAL}
    return classes.pop() if len(classes) == 1 else ""
