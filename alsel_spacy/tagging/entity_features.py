"""What the entity recogniser is told about a word: what the tagger is told, and what a gazetteer lists it as."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

from ..morphology.analyzer import candidates, frequency
from ..morphology.features import arabic_features
from ..text.spelling import fold, has_arabic

# For a word's `gazetteer_key`, the lists that have it, with spaces between their names.
Gazetteer = Mapping[str, str]

_ARTICLE = "ال"
_PROCLITICS = re.compile("[وف]?[بلك]?")
_SHORTEST_NAME = 2
# In millionths of all words.
_RAREST = 0.1


def gazetteer_key(word: str) -> str:
    """A foreign g is written غ in some countries and ج in others."""
    return fold(word).replace("غ", "ج")


def _without_proclitics(key: str) -> Iterator[tuple[str, str]]:
    """Each way to read a word as some proclitics, or none, and a rest."""
    yield "", key
    proclitics = _PROCLITICS.match(key)
    for length in range(1, min(proclitics.end() if proclitics else 0, len(key) - _SHORTEST_NAME) + 1):
        prefix = key[:length]
        rest = key[length:]
        yield prefix, rest
        if prefix.endswith("ل") and rest.startswith("ل"):
            yield prefix, "ا" + rest


def _commonness(word: str) -> str:
    """How often it is met as something other than a name, as a power of ten. A list says little of a common word."""
    total = sum(frequency(found) for found in candidates(word) if "NOUN_PROP" not in found.frame.stem_tags)
    return f"common {round(math.log10(total))}" if total > _RAREST else "rare"


def _listed_features(key: str, commonness: str, gazetteer: Gazetteer) -> Iterator[str]:
    yield commonness
    for prefix, rest in _without_proclitics(key):
        yield f"rest {rest}"
        for kind in gazetteer.get(rest, "").split():
            yield f"listed {kind}"
            yield f"listed {kind} after {prefix}"
            yield f"listed {kind} {commonness}"
        if rest.startswith(_ARTICLE):
            for kind in gazetteer.get(rest.removeprefix(_ARTICLE), "").split():
                yield f"listed {kind} with article"


def _meaning_features(word: str, key: str, gazetteer: Gazetteer) -> Iterator[str]:
    """What its likeliest analysis means. A word with none is judged by its letters, which tell a foreign name."""
    analyses = candidates(word)
    if not analyses:
        yield from (f"letters {key[n : n + 2]}" for n in range(len(key) - 1))
        return
    best = max(analyses, key=frequency)
    if best.gloss[:1].isupper():
        yield f"capital {best.frame.stem_tags[-1]} {best.lemma.endswith('يّ')}"
    for kind in gazetteer.get(gazetteer_key(best.lemma), "").split():
        yield f"lemma listed {kind}"


def _own_features(word: str, gazetteer: Gazetteer) -> bytes:
    if not has_arabic(word):
        return b""
    key = gazetteer_key(word)
    lines = ["", *_listed_features(key, _commonness(word), gazetteer), *_meaning_features(word, key, gazetteer)]
    return "\n".join(lines).encode()


def entity_features(words: Sequence[str], gazetteer: Gazetteer) -> list[bytes]:
    rows = zip(words, arabic_features(words), strict=True)
    return [features + _own_features(word, gazetteer) for word, features in rows]
