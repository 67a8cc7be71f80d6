"""What an analysis says of a nominal's number and gender."""

from ..text.buckwalter import from_buckwalter
from .analyzer import Analysis, plain_lemma
from .tables import Morpheme

FEMININE_ENDING = "NSUFF_FEM"


def number_by(ending: str, is_own_lemma: bool) -> str:
    """A nominal's number. A stem that is not its lemma is taken for a broken plural."""
    if "_DU" in ending:
        return "Dual"
    return "Plur" if "_PL" in ending or not is_own_lemma else "Sing"


def number_of(analysis: Analysis) -> str:
    return number_by(analysis.frame.ending, analysis.stem.is_own_lemma)


def feminine_of(stem: Morpheme) -> str:
    """The headword of a feminine noun that the lexicon files under a masculine one, as it does معلمة, or nothing."""
    if not stem.is_own_lemma or plain_lemma(stem.lemma).endswith("ة"):
        return ""
    return from_buckwalter(stem.spelling) + "ة"


def feminine_lemma(analysis: Analysis) -> str:
    """`feminine_of` its stem, if it has a feminine ending."""
    return feminine_of(analysis.stem) if analysis.frame.ending.startswith(FEMININE_ENDING) else ""
