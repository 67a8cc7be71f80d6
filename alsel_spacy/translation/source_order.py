"""Put English in Arabic's order before it is translated, by the rules of Badr, Zbib and Glass (2009).

Their rule that repeats "the" lowered their scores, and the phrase table drops "of" by itself.
"""

import re
from collections.abc import Sequence

from .units import Unit

_LETTERS = {"ADJ": "a", "ADV": "r", "NOUN": "n", "PROPN": "N", "VERB": "v", "DET": "d", "NUM": "1", "SCONJ": "."}
_BY_KEY = {"-": "-", "of": "o", "'s": "s", ".": ".", ",": ".", ":": ".", ";": "."}
# Names, and words with hyphens, keep their own order.
_WORD = re.compile(r"[a-zN1](?:-[a-zN1])+|N+|.")
_NOUN_PHRASE = re.compile(r"(?:r?a|[nN](?:-1)?|[anNr]-[anv])+n(?!-)")
_SUBJECT_AND_VERB = re.compile(r"(?:^|(?<=\.))(?P<subject>d?[anN1]*[nN](?:od?[anN]*[nN])*)v")


def _letters(units: Sequence[Unit]) -> str:
    return "".join(_BY_KEY.get(unit.form.key) or _LETTERS.get(unit.pos, "x") for unit in units)


def arabic_order(units: Sequence[Unit]) -> list[int]:
    """The units' positions, with a noun before its modifiers and a verb before its subject."""
    letters = _letters(units)
    order = list(range(len(units)))
    for phrase in _NOUN_PHRASE.finditer(letters):
        words = [range(*word.span()) for word in _WORD.finditer(letters, *phrase.span())]
        order[phrase.start() : phrase.end()] = [position for word in reversed(words) for position in word]
    for clause in _SUBJECT_AND_VERB.finditer(letters):
        start, verb = clause.span("subject")
        if "VerbForm=Fin" in units[verb].grammar:
            order[start : verb + 1] = [order[verb], *order[start:verb]]
    return order
