"""Read a candidate's features back as evidence that a person can follow."""

from math import expm1
from typing import Any

import numpy
from numpy import ndarray

from ..alignment.hints import GLOSS, NAME, OTHER_GLOSS
from . import memory
from .ranker import CONTEXT, HINTS, TOTALS

_KEYS = {
    memory.FORM: "this form",
    memory.LEMMA: "this lemma",
    memory.GRAMMAR: "this inflection",
    memory.SPELLING: "this spelling",
    memory.ROOT: "this root",
    memory.SYNONYM: "words with its gloss",
    memory.LEFT: "after this token",
    memory.RIGHT: "before this token",
    memory.LEFT_CONTENT: "after this content word",
    memory.RIGHT_CONTENT: "before this content word",
    memory.BOTH_CONTENT: "between these content words",
    memory.TOPIC: "on this topic",
}
_ORIGINS = {
    2 * memory.FORM: "word",
    2 * memory.LEMMA: "lemma",
    2 * memory.SPELLING: "word",
    2 * memory.ROOT: "root",
    HINTS + GLOSS: "dictionary",
    HINTS + NAME: "transliteration",
    2 * memory.SYNONYM: "synonym",
    HINTS + OTHER_GLOSS: "dictionary",
}
_ORIGIN_NAMES = numpy.array(["context", *_ORIGINS.values()], object)


def origins(features: ndarray, chosen: ndarray) -> ndarray:
    """The most direct evidence for each token's chosen candidate; "context" if that overruled the usual one."""
    tokens = numpy.arange(len(chosen))
    rows, usual = features[tokens, chosen], features[:, :, 2 * memory.FORM] + features[:, :, 2 * memory.LEMMA]
    in_company = rows[:, 2 * memory.LEFT : TOTALS].any(axis=1) | (rows[:, CONTEXT] != 0)
    overruled = (chosen > 0) & in_company & (usual[tokens, chosen] < usual.max(axis=1))
    # With no evidence at all, the first is taken too.
    return _ORIGIN_NAMES[numpy.column_stack([overruled, rows[:, list(_ORIGINS)] != 0]).argmax(axis=1)]


def describe(row: ndarray) -> dict[str, Any]:
    """Counts as [links to this candidate, all links] under each key that supports it, and the other evidence."""
    found: dict[str, Any] = {
        name: [round(expm1(2 * row[2 * key + 1])), round(expm1(3 * row[TOTALS + key]))]
        for key, name in _KEYS.items()
        if row[2 * key]
    }
    scores = {
        "nearby words": row[CONTEXT],
        "dictionary": row[HINTS : HINTS + NAME].max(),
        "sounds alike": row[HINTS + NAME],
    }
    return found | {name: round(float(score), 2) for name, score in scores.items() if score}
