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
_RADICALS = "فعل"
_TO_ROOT = dict.fromkeys(_PATTERNS, _RADICALS)
_SHORTEST_STEM = 3


@cache
def _regex(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub("[فعل]", "([^ا])", pattern))


def _recast(word: str, changes: dict[str, str]) -> str:
    """`word` with its radicals in another pattern, if it has one of the patterns in `changes`."""
    for old, new in changes.items():
        if match := _regex(old).fullmatch(word):
            return new.translate(str.maketrans(_RADICALS, "".join(match.groups())))
    return word


def _strip(pattern: str, word: str, replacement: str = "") -> str:
    """`word` without an affix, unless too little would be left."""
    stripped = re.sub(pattern, replacement, word, count=1)
    return stripped if len(stripped) >= _SHORTEST_STEM else word


def _verb_lemma(word: str, features: str) -> str:
    is_imperfect = "Aspect=Imp" in features or re.fullmatch("[يت].*ون", word)
    if not is_imperfect:
        return _strip("(وا|نا|تم|تا|ت)$", word)
    stem = _strip("^[يتنأا]", word)
    stem = _strip("(ون|وا|ان|ين)$", stem)
    return _recast(stem, _IMPERFECTS)


def _adjective_lemma(word: str) -> str:
    stem = _strip("^ال", word)
    return _strip("(ات|ون|ين|ان|تين|تان|ة|ا)$", stem)


def _noun_lemma(word: str, features: str) -> str:
    stem = _strip("^ال", word)
    if "Number=Dual" in features:
        stem = _strip("(تان|تين)$", stem, "ة")
        return _strip("(ان|ين)$", stem)
    if "Number=Plur" in features or stem.endswith("ات"):
        singular = _strip("ات$", stem, "ة")
        singular = _strip("(ون|ين)$", singular)
        is_sound_plural = singular != stem
        return singular if is_sound_plural else _recast(stem, _BROKEN_PLURALS)
    return stem


def guess_lemma(word: str, pos: str, features: str) -> str:
    """`word` has no clitics. Its part of speech and features say which affixes are inflection."""
    if pos == "VERB":
        return _verb_lemma(word, features)
    if pos == "ADJ":
        return _adjective_lemma(word)
    if pos == "NOUN":
        return _noun_lemma(word, features)
    return word


def guess_root(lemma: str) -> str:
    """The radicals of the first pattern that fits, four letters as they stand, or else nothing."""
    stem = _strip("(ية|ي|ة)$", lemma)
    root = _recast(stem, _TO_ROOT)
    if len(root) == 5:
        root = _strip("^[مت]", root)
    if len(root) not in (3, 4) or "ا" in root:
        return ""
    return re.sub("[ءآؤإئ]", "أ", root)
