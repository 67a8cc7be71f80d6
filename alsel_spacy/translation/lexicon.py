"""The learned dictionary, as users read it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

TERM = "TERM"


class Usage(NamedTuple):
    """A sentence pair of the corpus, and the characters of the two words in it."""

    source: str
    target: str
    source_span: tuple[int, int]
    target_span: tuple[int, int]


@dataclass
class Translation:
    text: str
    count: int
    probability: float
    examples: list[Usage] = field(default_factory=list)


@dataclass
class Entry:
    """A source word or term, how often it occurs, and its translations, best first.

    `key` is for matching, and `forms` are the commonest inflections in the corpus.
    """

    headword: str
    pos: str
    count: int
    ambiguous: bool
    translations: list[Translation]
    key: str = ""
    forms: list[str] = field(default_factory=list)


def pack(entries: list[Entry]) -> dict[str, Any]:
    """Entries as lists and strings, with each example sentence stored once."""
    sentences: dict[tuple[str, str], int] = {}

    def packed(translation: Translation) -> tuple:
        examples = [(sentences.setdefault(u[:2], len(sentences)), *u[2:]) for u in translation.examples]
        return (translation.text, translation.count, translation.probability, examples)

    rows = [
        (e.headword, e.pos, e.count, e.ambiguous, [packed(t) for t in e.translations], e.key, e.forms) for e in entries
    ]
    return {"entries": rows, "sentences": list(sentences)}


def unpack(state: dict[str, Any]) -> list[Entry]:
    def translation(text: str, count: int, probability: float, examples: list) -> Translation:
        usages = [Usage._make([*state["sentences"][n], tuple(a), tuple(b)]) for n, a, b in examples]
        return Translation(text, count, probability, usages)

    return [
        Entry(headword, pos, count, ambiguous, [translation(*row) for row in rows], key, forms)
        for headword, pos, count, ambiguous, rows, key, forms in state["entries"]
    ]
