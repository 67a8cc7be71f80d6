"""Put a sentence in the other language's order before it is translated. The rules read a letter for each unit.

English's are those of Badr, Zbib and Glass (2009), less two: repeating "the" lowered their scores, and the phrase
table drops "of" by itself. Arabic's are their mirror.
"""

import re
from collections.abc import Sequence

from .units import Unit

_BY_POS = {"ADJ": "a", "ADV": "r", "NOUN": "n", "PROPN": "N", "VERB": "v", "NUM": "1"}
_ENGLISH_POS = _BY_POS | {"DET": "d", "SCONJ": "."}
POSSESSIVES = frozenset("my your his her its our their".split())
_ENGLISH_WORDS = {"-": "-", "of": "o"} | dict.fromkeys(".,:;", ".") | dict.fromkeys(POSSESSIVES, "e")
_ARABIC_POS = _BY_POS | {"DET ADJ": "A", "CCONJ": "c", "PART": "p", "AUX": "p", "PUNCT": "."}

# Names, and words with hyphens, keep their own order.
_WORD = re.compile(r"[a-zN1](?:-[a-zN1])+|N+|.")
_MODIFIERS_AND_NOUN = re.compile(r"(?P<possessive>e?)(?:r?a|[nN](?:-1)?|[anNr]-[anv])*n(?!-)")
_SUBJECT_AND_VERB = re.compile(r"(?:^|(?<=\.))(?P<subject>[de]?[anN1]*[nN](?:od?[anN]*[nN])*)v")
# "d" is the article, "e" a pronoun that is joined to the word before it, and "A" a definite adjective.
_NOUN_AND_ADJECTIVES = re.compile(r"(?:d?ne?A+|(?<!d)na+)(?![-Aa]|d?n)|ne")
_VERB_AND_SUBJECT = re.compile(
    r"(?:^|(?<=\.))c?(?P<particles>p{0,2})(?P<verb>v)e?(?P<subject>1?n*(?:d[nN]|[nN]e?)(?:[Aa]|d?N|-[1N])*)"
)


def _arabic_order(units: Sequence[Unit]) -> list[int]:
    """A noun comes before its possessor and its modifiers, and a verb before its subject."""
    letters = "".join(_ENGLISH_WORDS.get(unit.form.key) or _ENGLISH_POS.get(unit.pos, "x") for unit in units)
    order = list(range(len(units)))
    for phrase in _MODIFIERS_AND_NOUN.finditer(letters):
        words = [range(*word.span()) for word in _WORD.finditer(letters, *phrase.span())]
        possessive = [words.pop(0)] if phrase["possessive"] else []
        noun, *modifiers = reversed(words)
        order[phrase.start() : phrase.end()] = [
            position for word in [noun, *possessive, *modifiers] for position in word
        ]
    for clause in _SUBJECT_AND_VERB.finditer(letters):
        start, verb = clause.span("subject")
        if "VerbForm=Fin" in units[verb].grammar:
            order[start : verb + 1] = [order[verb], *order[start:verb]]
    return order


def without_agreeing_articles(units: Sequence[Unit]) -> list[Unit]:
    """An Arabic adjective repeats its noun's article, which English says once."""
    kept: list[Unit] = []
    for unit in units:
        follows_article = len(kept) > 1 and kept[-1].is_split_article and unit.pos == "ADJ"
        if follows_article and (kept[-2].pos in ("NOUN", "PROPN", "DET ADJ") or kept[-2].form.key.startswith("+")):
            kept[-1] = unit._replace(pos="DET ADJ", family=f"ال {unit.family}")
        else:
            kept.append(unit)
    return kept


def _arabic_letter(unit: Unit) -> str:
    if unit.is_split_article:
        return "d"
    if unit.form.key == "-":
        return "-"
    return "e" if unit.form.key.startswith("+") else _ARABIC_POS.get(unit.pos, "x")


def _english_order(units: Sequence[Unit]) -> list[int]:
    """A possessor and adjectives come before their noun, and a subject before its verb."""
    letters = "".join(map(_arabic_letter, units))
    order = list(range(len(units)))
    for phrase in _NOUN_AND_ADJECTIVES.finditer(letters):
        positions = range(*phrase.span())
        determiners = [position for position in positions if letters[position] in "de"]
        words = [position for position in positions if letters[position] in "naA"]
        order[positions.start : positions.stop] = determiners + words[::-1]
    for clause in _VERB_AND_SUBJECT.finditer(letters):
        start = clause.start("particles")
        subject, end = clause.span("subject")
        grammar = units[clause.start("verb")].grammar
        # Before its subject a verb is always singular. After any other, a noun is the object.
        if "Person=3" in grammar and "Number=Sing" in grammar:
            moved = sorted(range(subject, end), key=order.index) + sorted(range(start, subject), key=order.index)
            rest = [position for position in order if position not in range(start, end)]
            order = rest[:start] + moved + rest[start:]
    return order


def target_order(units: Sequence[Unit], lang: str) -> list[int]:
    """The positions of an Arabic or English sentence's units, in the order of the other language."""
    return _english_order(units) if lang == "ar" else _arabic_order(units)
