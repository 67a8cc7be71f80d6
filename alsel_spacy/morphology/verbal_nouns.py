"""From a verbal noun to its verb."""

import re

from ..ml.caching import cached_large
from ..text.spelling import normalize
from .analyzer import candidates

# The verbal nouns of the derived forms, each with its verb's letters, and then those of the first form.
_PATTERNS = (
    ("ت(..)ي(.)", r"\1\2"),
    ("ت(..)ية", r"\1ى"),
    ("ت(..)ئة", r"\1أ"),
    ("م(.ا..)ة", r"\1"),
    ("م(.ا.)اة", r"\1ى"),
    ("إي(.)ا(.)", r"أو\1\2"),
    ("إ(..)اء", r"أ\1ى"),
    ("إ(..)اء", r"أ\1أ"),
    ("إ(..)ا(.)", r"أ\1\2"),
    (r"إ(.)(.)ا\2", r"أ\1\2"),
    ("إ(.ا.)ة", r"أ\1"),
    ("(است.ا.)ة", r"\1"),
    ("(ا.{3,4})اء", r"\1ى"),
    ("(ا..)يا(.)", r"\1ا\2"),
    ("(ا.{3,4})ا(.)", r"\1\2"),
    ("(ت.{3,4})", r"\1"),
    ("(.)يا(.)ة?", r"\1ا\2"),
    ("(...)", r"\1"),
    ("(..)[وا](.)ة?", r"\1\2"),
)


@cached_large
def verb_of(noun: str) -> str:
    """The lemma of a verb in the lexicon whose verbal noun this may be, or nothing."""
    for pattern, template in _PATTERNS:
        if match := re.fullmatch(pattern, noun):
            verb = match.expand(template)
            if any(analysis.tag == "VV" and normalize(analysis.lemma) == verb for analysis in candidates(verb)):
                return verb
    return ""
