"""What an analysis says of a word's inflection, in Universal Dependencies' features."""

import re
from collections.abc import Mapping

from ..ml.caching import cached
from ..text.buckwalter import from_buckwalter
from ..text.spelling import normalize
from .analyzer import Analysis, Frame

# Buckwalter's and the Quranic Arabic Corpus's letters for the features of agreement.
_AGREEMENT = {
    "1": ("Person", "1"),
    "2": ("Person", "2"),
    "3": ("Person", "3"),
    "M": ("Gender", "Masc"),
    "F": ("Gender", "Fem"),
    "S": ("Number", "Sing"),
    "D": ("Number", "Dual"),
    "P": ("Number", "Plur"),
}
_SUBJECT = re.compile(r"(?:IV|[PC]VSUFF_SUBJ:)([123][MF]?[SDP])")


def agreement(code: str) -> dict[str, str]:
    """The features of a code such as 3FS."""
    return dict(_AGREEMENT[letter] for letter in code.upper())


@cached
def verb_features(frame: Frame) -> Mapping[str, str]:
    """All but the mood of an imperfect, which its ending shows."""
    tags = frame.prefix.tags + frame.stem_tags + frame.suffix.tags
    features = {"Voice": "Pass" if "Pass" in frame.category else "Act"}
    if "VERB_IMPERATIVE" in tags:
        features["Mood"] = "Imp"
    else:
        features["Aspect"] = "Imp" if "VERB_IMPERFECT" in tags else "Perf"
    for tag in tags:
        if subject := _SUBJECT.fullmatch(tag):
            features |= agreement(subject[1])
    return features


def number_of(analysis: Analysis) -> str:
    """A nominal's number. A stem that is not its lemma is taken for a broken plural."""
    ending = analysis.frame.ending
    if "_DU" in ending:
        return "Dual"
    return "Plur" if "_PL" in ending or not analysis.stem.is_own_lemma else "Sing"


def feminine_lemma(analysis: Analysis) -> str:
    """The headword of a feminine noun that the lexicon files under a masculine one, as it does معلمة, or nothing."""
    if not analysis.frame.ending.startswith("NSUFF_FEM") or not analysis.stem.is_own_lemma:
        return ""
    lemma = normalize(analysis.lemma)
    feminine = from_buckwalter(analysis.stem.spelling) + "ة"
    return "" if lemma.endswith("ة") else feminine
