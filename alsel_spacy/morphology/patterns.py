"""The lemma and root of a word that no lexicon has, from its affixes and pattern (Zeroual, chapter 3).

In a pattern, ف ع ل stand for the radicals and any other letter for itself.
"""

import re
from functools import cache

# The more letters a pattern fixes, the earlier it stands among those of its length.
_PATTERNS = """استفعال مستفعل استفعل افتعال انفعال متفاعل مفاعيل تفاعيل مفتعل منفعل متفعل تفاعل افتعل انفعل مفاعل
    تفعيل مفعول مفعال أفعال إفعال فواعل فعائل فعلاء فعلان فاعول فاعل مفعل تفعل أفعل فعال فعول فعيل فعل""".split()
_BROKEN_PLURALS = {
    "مفاعيل": "مفعول",
    "تفاعيل": "تفعيل",
    "مفاعل": "مفعل",
    "فعائل": "فعيلة",
    "فواعل": "فاعلة",
    "أفعال": "فعل",
}
# The stems of the imperfect whose perfect starts with an alef.
_IMPERFECTS = {"ستفعل": "استفعل", "فتعل": "افتعل", "نفعل": "انفعل"}


@cache
def _regex(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub("[فعل]", "([^ا])", pattern))


def _recast(word: str, changes: dict[str, str]) -> str:
    """`word` with its radicals in another pattern, if it has one of the patterns in `changes`."""
    for old, new in changes.items():
        if match := _regex(old).fullmatch(word):
            return new.translate(dict(zip(map(ord, "فعل"), match.groups(), strict=True)))
    return word


def _strip(pattern: str, word: str, replacement: str = "") -> str:
    stripped = re.sub(pattern, replacement, word, count=1)
    return stripped if len(stripped) >= 3 else word


def guess_lemma(word: str, pos: str, features: str) -> str:
    """`word` has no clitics. Its part of speech and features say which affixes are inflection."""
    if pos == "VERB" and ("Aspect=Imp" in features or re.fullmatch("[يت].*ون", word)):
        return _recast(_strip("(ون|وا|ان|ين)$", _strip("^[يتنأا]", word)), _IMPERFECTS)
    if pos == "VERB":
        return _strip("(وا|نا|تم|تا|ت)$", word)
    if pos not in ("NOUN", "ADJ"):
        return word
    stem = _strip("^ال", word)
    if pos == "ADJ":
        return _strip("(ات|ون|ين|ان|تين|تان|ة|ا)$", stem)
    if "Number=Dual" in features:
        return _strip("(ان|ين)$", _strip("(تان|تين)$", stem, "ة"))
    if "Number=Plur" in features or stem.endswith("ات"):
        sound = _strip("(ون|ين)$", _strip("ات$", stem, "ة"))
        return sound if sound != stem else _recast(stem, _BROKEN_PLURALS)
    return stem


def guess_root(lemma: str) -> str:
    """The radicals of the first pattern that fits, four letters as they stand, or else nothing."""
    stem = _strip("(ية|ي|ة)$", lemma)
    root = _recast(stem, dict.fromkeys(_PATTERNS, "فعل"))
    if len(root) == 5:
        root = _strip("^[مت]", root)
    return re.sub("[ءآؤإئ]", "أ", root) if 3 <= len(root) <= 4 and "ا" not in root else ""
