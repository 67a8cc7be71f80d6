"""The thesis's tagsets. `+` joins the parts of a word; `-` joins the readings of an ambiguous one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..ml.caching import cached_large
from ..text.spelling import has_arabic, is_blank, normalize

UNKNOWN = "UN"
PUNCTUATION = "PU"
BLANK = "_SP"


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


@cached_large
def _fixed_tag(text: str, number_tag: str, arabic: bool) -> str | None:
    if is_blank(text):
        return BLANK
    plain = normalize(text)
    if any(char.isalpha() for char in plain):
        is_foreign = arabic and not has_arabic(plain)
        return UNKNOWN if is_foreign else None
    if any(char.isdigit() for char in plain):
        return number_tag
    return PUNCTUATION


@dataclass(frozen=True)
class Tagset:
    """`upos` has each tag's universal part of speech, and `number` is the tag for digits."""

    upos: dict[str, str]
    number: str
    arabic: bool = False

    def fixed_tag(self, text: str) -> str | None:
        """The tag of a token that is not a word of the language, which no tagger needs to guess."""
        return _fixed_tag(text, self.number, self.arabic)

    def covers(self, tags: Iterable[str]) -> bool:
        return all(part in self.upos for tag in tags for part in re.split("[+-]", tag))

    def pos(self, tag: str) -> str:
        """The universal part of speech of a word's stem; X if its readings disagree."""
        found = {self.upos.get(stem_tag(reading), "X") for reading in readings(tag)}
        return found.pop() if len(found) == 1 else "X"


ARABIC = Tagset(
    _table(
        """NN:NOUN VV:VERB AUX:AUX EXVV:VERB PART:PART QPART:PART FUT:AUX PRO:PRON RELPRO:PRON DEMO:DET DET:DET
        PREP:ADP COMP:SCONJ CONJ:CCONJ NUM:NUM DHUW:NOUN UN:X PU:PUNCT _SP:SPACE"""
    ),
    number="NUM",
    arabic=True,
)
ENGLISH = Tagset(
    _table(
        """AJ:ADJ AT:DET AV:ADV CJ:CCONJ CR:NUM DP:PRON DT:DET EX:PRON IT:INTJ NN:NOUN NP:PROPN OR:ADJ PN:PRON
        PO:PART PR:ADP PU:PUNCT TO:PART UN:X VB:AUX VD:AUX VH:AUX VM:AUX VV:VERB XX:PART ZZ:SYM _SP:SPACE"""
    ),
    number="CR",
)
TAGSETS = {"ar": ARABIC, "en": ENGLISH}


def readings(tag: str) -> list[str]:
    return tag.split("-")


def stem_tag(tag: str) -> str:
    """The part of a composite tag that is not a clitic: NN in CONJ+PREP+NN+PRO."""
    parts = tag.split("+")
    while len(parts) > 1 and parts[-1] == "PRO" and parts[-2] not in ("CONJ", "QPART"):
        parts.pop()
    return parts[-1]


def word_tag(tags: Iterable[str]) -> str:
    """The composite tag of a written word, from its tokens'. The thesis has no tag for the future prefix."""
    return "+".join(tag for tag in tags if tag != "FUT")
