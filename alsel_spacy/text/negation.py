"""The words and affixes that negate, in Arabic and English."""

import re

from .spelling import fold

# Arabic's are folded. ما is left out, since it is more often "what".
_NEGATORS = frozenset(
    """not n't n’t no non never without cannot neither nor none nothing nobody nowhere
    غير عدم عديم لا لم لن ليس بلا دون بدون""".split()
)
# Arabic says each of these with a negator and a word that alone means the opposite.
NEGATIVE_PRONOUNS = {"nobody": "أحد", "nothing": "شيء", "nowhere": "مكان"}
# What a hyphen joins to a word, and is no word alone.
PREFIXES = frozenset("anti co counter de e ex inter intra mid multi non post pre pro re semi sub un".split())
_NEGATIVE_AFFIX = re.compile("(?:un|non-?|anti-?|i[nmlr]|dis|a(?=sy|ty|po|mo|feb))(?P<rest>.{4,})|(?P<start>.{3,})less")


def is_negator(lemma: str) -> bool:
    return fold(lemma.lower()) in _NEGATORS


def without_negative_affix(word: str) -> str:
    """The English word that this one seems to negate, or nothing. It cannot tell "include" from "invalid"."""
    match = _NEGATIVE_AFFIX.fullmatch(word.lower())
    return (match["rest"] or match["start"]) if match else ""
