"""A made-up parallel corpus of any size, whose vocabulary keeps growing as real text's does.

Words follow Zipf's law with no last rank. The commoner ones are Buckwalter's nouns with their glosses, and the
rest are coined. No sentence repeats, and the Arabic takes articles, conjunctions, prepositions and pronouns.
"""

import random
import re
from collections.abc import Iterator
from functools import cache, lru_cache

from alsel_spacy import from_buckwalter
from alsel_spacy.morphology.analyzer import lexicon

_SYLLABLES = [
    (a + v, b + w) for a, b in zip("بتجدرزسفكلمن", "btjdrzsfklmn", strict=True) for v, w in ("اa", "وu", "يi")
]
_BEFORE = [("", "")] * 4 + [("ال", "the ")] * 4 + [("و", "and "), ("وال", "and the "), ("ب", "with "), ("ل", "for ")]
_AFTER = [("", "")] * 8 + [("ه", "his "), ("ها", "her "), ("هم", "their ")]
_LINKS = [("في", "in"), ("من", "from"), ("على", "on"), ("إلى", "to"), ("أن", "that"), ("لا", "not"), ("هذا", "this")]
# Vocabulary grows as the corpus's size to the power of 1 / (1 + _TAIL).
_HEAD, _TAIL = 150, 0.7


@cache
def _listed() -> list[tuple[str, str]]:
    stems = (stem for folded in lexicon().stems.last_line for stem in lexicon().stems[folded][:1])
    nouns = [(from_buckwalter(s.spelling), s.gloss.split(";")[0]) for s in stems if s.tags == ("NOUN",)]
    nouns = [(word, gloss) for word, gloss in nouns if re.fullmatch("[a-z]+", gloss)]
    return random.Random(0).sample(nouns, len(nouns))


@lru_cache(maxsize=100_000)
def _word(rank: int) -> tuple[str, ...]:
    if rank < len(_listed()):
        return _listed()[rank]
    return tuple(map("".join, zip(*random.Random(rank).choices(_SYLLABLES, k=4), strict=True)))


def pairs(count: int) -> Iterator[tuple[str, str]]:
    """Of 14 Arabic words on average. A larger corpus starts with the smaller."""
    chance = random.Random(0)
    for _ in range(count):
        arabic, english = [], []
        for _ in range(chance.randint(5, 23)):
            if chance.random() < 0.3:
                word, translation = chance.choice(_LINKS)
            else:
                word, translation = _word(int(_HEAD * (chance.paretovariate(_TAIL) - 1)))
                before = chance.choice(_BEFORE)
                after = ("", "") if before[0].endswith("ال") else chance.choice(_AFTER)
                word, translation = before[0] + word + after[0], before[1] + after[1] + translation
            arabic.append(word)
            english.append(translation)
            if len(english) > 1 and chance.random() < 0.2:
                english[-2:] = english[-1], english[-2]
        yield " ".join(arabic) + ".", " ".join(english) + "."
