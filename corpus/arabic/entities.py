"""Three entity corpora, as sentences of written words with one set of tags."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..fetch import downloaded

SOURCES = ("anercorp", "aqmar", "newsfane")
# An entity of a type that we do not recognise, such as a book or an event.
OTHER = "MISC"

_TYPES = {
    "PER": """PER PERS PERs ERS Politician Athlete Artist Other_PER Religious_PER Scientist Police Businessperson Lawyer
        Engineer""",
    "LOC": """LOC Nation Population-Center State-or-Province GPE-Cluster Water-Body Continent County-or-District
        Land-Region-Natural""",
    "ORG": """ORG ORF OEG Non-Governmental Sports Government Media Commercial Educational Medical-Science Entertainment
        Religious_ORG""",
}
_LABELS = {name: label for label, names in _TYPES.items() for name in names.split()}
# What NewsFANE writes apart.
_PROCLITICS = ("و", "ف", "ب", "ل", "ك", "س")
_PRONOUNS = ("ه", "ها", "هم", "هما", "هن", "ك", "كم", "نا", "ني", "ي")
_BOUND_PREPOSITIONS = {"على": "علي", "الى": "الي", "إلى": "إلي", "لدى": "لدي"}


class TaggedWord(NamedTuple):
    """`tag` is O, or B- or I- before PER, LOC, ORG or MISC."""

    text: str
    tag: str


def _tag(written: str) -> str:
    return "O" if written == "O" else written[:2] + _LABELS.get(written[2:], OTHER)


def _bound(host: str) -> str:
    """A word as it is spelt before a pronoun."""
    if host in _BOUND_PREPOSITIONS:
        return _BOUND_PREPOSITIONS[host]
    return re.sub("وا$", "و", re.sub("ى$", "ا", re.sub("ة$", "ت", host)))


def _rejoined(tokens: list[TaggedWord]) -> list[TaggedWord]:
    words: list[TaggedWord] = []
    proclitics = ""
    for text, tag in tokens:
        if text in _PRONOUNS and proclitics:
            words.append(TaggedWord(proclitics + text, "O"))
        elif text in _PRONOUNS and words and tag == "O":
            words[-1] = words[-1]._replace(text=_bound(words[-1].text) + text)
        elif text in _PROCLITICS:
            proclitics += text
            continue
        else:
            words.append(
                TaggedWord(proclitics + re.sub("^ا(?=ل)" if proclitics.endswith("ل") else "^$", "", text), tag)
            )
        proclitics = ""
    return words


def entity_sentences(source: str) -> Iterator[list[TaggedWord]]:
    for block in re.split(r"\n\s*\n", downloaded(source).read_text("utf-8").strip()):
        rows = (line.split() for line in block.split("\n"))
        tokens = [TaggedWord(row[0], _tag(row[1])) for row in rows if len(row) == 2]
        if words := _rejoined(tokens) if source == "newsfane" else tokens:
            yield words
