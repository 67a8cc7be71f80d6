"""Match a name across Arabic and Latin letters by the consonants that both spellings keep."""

import re
import unicodedata
from difflib import SequenceMatcher

from ..ml.caching import cached
from ..text.spelling import normalize

_ARABIC = str.maketrans(
    dict(zip("ابتثجحخدذرزسشصضطظعغفقكلمنهويىةءأإآؤئپڤگچ", "abttghkddrzsssdtzagfkklmnhuiaaaaiaaibfgs", strict=True))
)
_LATIN = [("ph", "f"), ("(?<=[tdgsk])h", ""), ("c(?=[eiy])", "s"), ("ch?|q", "k"), ("x", "ks")]
_SOUNDS = str.maketrans("pvjoewyz", "bfguiuis")


@cached
def sounds(name: str) -> str:
    """A rough spelling that the two scripts share: one letter for sounds that either of them confuses."""
    text = "".join(c for c in unicodedata.normalize("NFKD", normalize(name).translate(_ARABIC)) if "a" <= c <= "z")
    if name[:1].isascii():
        for old, new in _LATIN:
            text = re.sub(old, new, text)
    return re.sub(r"(.)\1+", r"\1", text.translate(_SOUNDS))


@cached
def skeleton(name: str) -> str:
    """The consonants. An h comes and goes, and an initial j is often Arabic's ي: Joseph, يوسف."""
    return re.sub("^g(?=[aiu])|[aiuh]", "", sounds(name))


@cached
def likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, sounds(one), sounds(other)).ratio()
