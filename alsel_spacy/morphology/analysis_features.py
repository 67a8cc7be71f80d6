"""What an analysis says of a word's inflection, in Universal Dependencies' features."""

import re
from collections.abc import Mapping

from ..ml.caching import cached, cached_large
from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold, normalize
from .analyzer import Analysis, Frame, vowelled_lemma
from .tables import WITH_ARTICLE, Morpheme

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
# The last letters that a stem may change or lose and still be its lemma.
_UNSTEADY_ENDINGS = "هياءؤئ"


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


@cached_large
def is_own_lemma(stem: Morpheme) -> bool:
    """Whether the stem has its lemma's letters and its first vowel, as a broken plural seldom has."""
    if stem.category.endswith(WITH_ARTICLE):
        return True
    lemma = vowelled_lemma(stem.lemma)
    own = from_buckwalter(stem.vowelled)
    has_same_letters = fold(lemma).rstrip(_UNSTEADY_ENDINGS) == fold(own).rstrip(_UNSTEADY_ENDINGS)
    return has_same_letters and lemma[1:2] == own[1:2]


def ending_of(analysis: Analysis) -> str:
    """The tag of a nominal's ending, such as NSUFF_FEM_PL, or nothing."""
    tags = analysis.suffix.tags
    return tags[0] if tags and tags[0].startswith("NSUFF") else ""


def number_of(analysis: Analysis) -> str:
    """A nominal's number. A stem that is not its lemma is taken for a broken plural."""
    ending = ending_of(analysis)
    if "_DU" in ending:
        return "Dual"
    return "Plur" if "_PL" in ending or not is_own_lemma(analysis.stem) else "Sing"


def feminine_lemma(analysis: Analysis) -> str:
    """The headword of a feminine noun that the lexicon files under a masculine one, as it does معلمة, or nothing."""
    if not ending_of(analysis).startswith("NSUFF_FEM") or not is_own_lemma(analysis.stem):
        return ""
    lemma = normalize(analysis.lemma)
    feminine = from_buckwalter(analysis.stem.spelling) + "ة"
    return "" if lemma.endswith("ة") else feminine
