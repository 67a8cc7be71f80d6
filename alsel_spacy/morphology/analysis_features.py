"""What an analysis says of a nominal's number and gender."""

from ..text.buckwalter import from_buckwalter
from ..text.spelling import normalize
from .analyzer import Analysis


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
