"""A tagger's mistakes, added to gold tags. A lemmatizer that learned from the gold alone would trust tags too far."""

import random

from .lemma_types import Query

# What a feature is mistaken for, and about how often in a word that has several lemmas.
_MISTAKES = (
    ("Gender=Masc", "Gender=Fem", 0.12),
    ("Number=Sing", "Number=Plur", 0.08),
    ("Voice=Act", "Voice=Pass", 0.05),
    ("Aspect=Imp", "Aspect=Perf", 0.04),
)
_OTHER_CLASS = {"NOUN": "ADJ", "ADJ": "NOUN"}
_OTHER_CLASS_RATE = 0.04


def mistagged(query: Query, chance: random.Random) -> Query:
    features = query.features.split("|")
    for one, other, rate in _MISTAKES:
        if chance.random() < rate:
            swaps = {one: other, other: one}
            features = [swaps.get(feature, feature) for feature in features]
    pos = _OTHER_CLASS.get(query.pos, query.pos) if chance.random() < _OTHER_CLASS_RATE else query.pos
    return query._replace(pos=pos, features="|".join(features))
