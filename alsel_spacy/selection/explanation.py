"""Read a candidate's features back as evidence that a person can follow."""

from math import expm1
from typing import Any

import numpy
from numpy import ndarray

from . import columns
from .columns import LOG_COUNT, LOG_TOTAL, SHARE

_KEY_NAMES = {
    columns.FORM: "this form",
    columns.LEMMA: "this lemma",
    columns.GRAMMAR: "this inflection",
    columns.SPELLING: "this spelling",
    columns.ROOT: "this root",
    columns.SYNONYM: "words with its gloss",
    columns.LEFT: "after this token",
    columns.RIGHT: "before this token",
    columns.LEFT_CONTENT: "after this content word",
    columns.RIGHT_CONTENT: "before this content word",
    columns.BOTH_CONTENT: "between these content words",
    columns.TOPIC: "on this topic",
}
# By the feature that shows it, the most direct first.
_ORIGINS = {
    SHARE[columns.FORM]: "word",
    SHARE[columns.LEMMA]: "lemma",
    SHARE[columns.SPELLING]: "word",
    columns.GENERAL: "general",
    SHARE[columns.ROOT]: "root",
    columns.GLOSS_HINT: "dictionary",
    columns.LISTED_HINT: "dictionary",
    columns.NAME_HINT: "transliteration",
    SHARE[columns.SYNONYM]: "synonym",
    columns.OTHER_GLOSS_HINT: "dictionary",
}
_ORIGIN_FEATURES = numpy.array(list(_ORIGINS))
_ORIGIN_NAMES = numpy.array(["context", *_ORIGINS.values()], object)
_CONTEXT_FEATURES = numpy.append(SHARE[columns.CONTEXT_KEYS], columns.NEARBY_SHARE)


def origins(features: ndarray, chosen: ndarray) -> ndarray:
    """The most direct evidence for each chosen candidate, or "context" if that beat the usual one."""
    tokens = numpy.arange(len(chosen))
    rows = features[tokens, chosen]
    word_shares = features[:, :, SHARE[columns.FORM]] + features[:, :, SHARE[columns.LEMMA]]
    is_unusual = (chosen > 0) & (word_shares[tokens, chosen] < word_shares.max(axis=1))
    has_context = rows[:, _CONTEXT_FEATURES].any(axis=1)
    applies = numpy.column_stack([is_unusual & has_context, rows[:, _ORIGIN_FEATURES] != 0])
    # If none applies, argmax gives "context" too.
    return _ORIGIN_NAMES[applies.argmax(axis=1)]


def explain_features(row: ndarray) -> dict[str, Any]:
    """[Links to the candidate, all links] for each key that supports it, and its other scores."""
    explanation: dict[str, Any] = {}
    for key, name in _KEY_NAMES.items():
        if row[SHARE[key]]:
            count = expm1(columns.COUNT_SCALE * row[LOG_COUNT[key]])
            total = expm1(columns.TOTAL_SCALE * row[LOG_TOTAL[key]])
            explanation[name] = [round(count), round(total)]
    scores = {
        "nearby words": row[columns.NEARBY_SHARE],
        "dictionary": max(row[[columns.GLOSS_HINT, columns.OTHER_GLOSS_HINT, columns.LISTED_HINT]]),
        "sounds alike": row[columns.NAME_HINT],
        "general lexicon": row[columns.GENERAL],
    }
    for name, score in scores.items():
        if score:
            explanation[name] = round(float(score), 2)
    return explanation
