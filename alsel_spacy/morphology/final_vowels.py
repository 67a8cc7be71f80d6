"""Choose the vowel of each token's last letter, by a log-linear model of its own and its neighbours' traits.

That vowel is a case or mood ending, a clitic's or particle's own vowel, or the helping vowel before hamzat al-wasl.
"""

import re
import zlib
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.caching import cached, cached_large
from ..ml.hashing import mix
from ..ml.jit import kernel
from ..ml.prefetching import prefetch
from .lemma_candidates import features_of
from .vowel_queries import NOMINAL, Parts, VowelQuery, inflection_of, typed_marks
from .vowellings import FINAL_ALEFS, WASL, Vowelled, ending_in
from .vowels import SUKUN, TANWEEN

ENDINGS = ("", SUKUN, "a", "u", "i", *TANWEEN)
UNKNOWN = -1

_WITHOUT_TANWEEN = tuple(ending for ending in ENDINGS if ending not in TANWEEN)
_WITHOUT_FATHATAN = tuple(ending for ending in ENDINGS if ending != "F")
_ROWS = 1 << 18
# Weights are saved as whole numbers of this part of one.
_STEPS = 24
_LEARNING_RATE = 0.12
_EPOCHS = 2
_LONG_ENDS = ("iy", "uw")
_DIPHTHONGS = ("ay", "aw")
_RADICAL = re.compile("[^aiuo~AYwyp'>|]")


class Traits(NamedTuple):
    """What the model is told of a token. Saved weights depend on their exact spelling."""

    nothing: str = ""
    word: str = ""
    lemma: str = ""
    pos: str = ""
    # Its word if it is a function word, and else its part of speech and whether it has the article.
    role: str = ""
    # Its case and state, or its mood.
    case: str = ""
    inflection: str = ""
    # What the form of an ending depends on: the article, a pronoun, and the kind of last letter.
    frame: str = ""
    pattern: str = ""
    last_letters: str = ""
    starts_with_wasl: str = ""


# Each feature joins up to three traits. A number is the distance to the token that has the trait.
_FEATURES = """
    frame; word; word frame; word case; word role+1; word starts_with_wasl+1; word role-1; word word+1; word word-1
    lemma frame; lemma case frame; case frame; case frame pattern; case frame last_letters; case frame role+1
    case inflection last_letters; case last_letters starts_with_wasl+1; inflection last_letters role+1
    pattern frame role+1; pattern frame role-1; frame role-1 role+1; case frame role-1; frame role-1 role-2
    frame role+1 role+2; frame case-1 role-1; frame case case-1; frame case case+1; frame case+1 role+1
    frame case-2 role-1; frame case case-2; frame case-3 role-1; frame lemma-1; frame lemma-2 role-1; frame lemma+1
    frame inflection inflection-1; frame inflection inflection+1; frame role-2 role-3; word last_letters-1
"""
_WIDTH = 3


def _templates() -> tuple[ndarray, ndarray]:
    """For each feature, its traits' columns and distances."""
    features = re.split("[;\n]", _FEATURES.strip())
    columns = numpy.zeros((len(features), _WIDTH), "int64")
    distances = numpy.zeros((len(features), _WIDTH), "int64")
    for n, feature in enumerate(features):
        for place, (name, distance) in enumerate(re.findall(r"(\w+)([+-]\d)?", feature)):
            columns[n, place] = Traits._fields.index(name)
            distances[n, place] = int(distance or 0)
    return columns, distances


_COLUMNS, _DISTANCES = _templates()


def _number_class(digits: str) -> str:
    """The case of a counted noun depends on the last two digits."""
    last = int(digits[-2:])
    if last == 0:
        return "hundreds"
    return "few" if last <= 10 else "many"


@cached
def _case_of(morph: str) -> str:
    features = features_of(morph)
    return " ".join([features.get(name, "") for name in ("Case", "Definite", "Mood")])


def _traits(query: VowelQuery, parts: Parts | None, vowelling: str) -> Traits:
    if parts is None:
        role = _number_class(query.norm) if query.norm.isdecimal() else query.pos
        word = query.norm if query.pos == "PUNCT" else role
        return Traits(word=word, lemma=word, pos=query.pos, role=role)
    is_content_word = query.pos in ("NOUN", "PROPN", "ADJ", "X", "VERB")
    pos = f"{query.pos} {features_of(query.morph).get('Aspect', '')}"
    last = parts.core[-1] if parts.core[-1] in "AYwy" else ""
    last = "At" if parts.core.endswith("At") else last
    return Traits(
        word=f"{query.pos} {parts.has_article} {vowelling}",
        lemma=f"{query.pos} {query.lemma}",
        pos=query.pos,
        role=f"{pos} {parts.has_article}" if is_content_word else f"{pos} {vowelling}",
        case=f"{pos} {_case_of(query.morph)}",
        inflection=f"{query.pos} {inflection_of(query.morph)}",
        frame=f"{pos} {parts.has_article} {query.after > 0} {last}",
        pattern=_RADICAL.sub("C", vowelling),
        last_letters=_RADICAL.sub("C", vowelling[-4:-1]) + vowelling[-1],
        starts_with_wasl=str(starts_with_wasl(parts, vowelling)),
    )


def starts_with_wasl(parts: Parts, vowelling: str) -> bool:
    return (parts.article or vowelling).startswith(WASL) and len(vowelling) > 1


@cached_large
def _trait_key(trait: str) -> int:
    return zlib.crc32(trait.encode(errors="replace"))


def trait_keys(query: VowelQuery, parts: Parts | None, vowelling: str) -> list[int]:
    return list(map(_trait_key, _traits(query, parts, vowelling)))


def possible_endings(query: VowelQuery, parts: Parts, vowelling: str) -> tuple[str, ...]:
    typed = typed_marks(query.text, parts)
    if typed and (ending := ending_in(typed)):
        return (ending,)
    takes_tanween = not (parts.has_article or query.after or query.pos in ("VERB", "AUX"))
    if vowelling[-1] in FINAL_ALEFS:
        return ("", "F") if takes_tanween else ("",)
    if vowelling[-1] == "|":
        return ("",)
    if vowelling.endswith(_LONG_ENDS):
        return ("", "a")
    if not takes_tanween:
        return _WITHOUT_TANWEEN
    # On other letters the tanween of the accusative would have its alef.
    needs_no_alef = parts.core[-1] in "ph'>"
    return ENDINGS if needs_no_alef else _WITHOUT_FATHATAN


def label_of(query: VowelQuery, seen: Vowelled) -> int:
    """What to learn from a token of vowelled text, which drops endings in pause and gives none to a foreign name."""
    if seen.ending not in ("", SUKUN):
        return ENDINGS.index(seen.ending)
    if query.pos in ("PROPN", "X"):
        return ENDINGS.index("")
    if not seen.is_complete:
        return UNKNOWN
    if seen.vowelling.endswith((*FINAL_ALEFS, *_LONG_ENDS, *_DIPHTHONGS)) or seen.vowelling == "y":
        return ENDINGS.index(seen.ending)
    return ENDINGS.index(SUKUN) if seen.ending and query.pos not in NOMINAL else UNKNOWN


@kernel
def _fill_rows(traits: ndarray, doc_numbers: ndarray, columns: ndarray, distances: ndarray, rows: ndarray) -> None:
    for token in range(len(traits)):
        for feature in range(len(columns)):
            key = numpy.uint64(0)
            for place in range(_WIDTH):
                other = token + distances[feature, place]
                is_in_doc = 0 <= other < len(traits) and doc_numbers[other] == doc_numbers[token]
                key = mix(key, traits[other, columns[feature, place]] if is_in_doc else 0)
            rows[token, feature] = mix(key, feature) % numpy.uint64(_ROWS)


def feature_rows(traits: ndarray, doc_numbers: ndarray) -> ndarray:
    """Each token's rows of the weights. `traits` has a row of `trait_keys` for each, and no Doc sees another."""
    rows = numpy.empty((len(traits), len(_COLUMNS)), "int32")
    _fill_rows(numpy.ascontiguousarray(traits), doc_numbers, _COLUMNS, _DISTANCES, rows)
    return rows


@kernel
def _descend(rows: ndarray, labels: ndarray, order: ndarray, weights: ndarray, squares: ndarray) -> None:
    """One pass of Adagrad on the cross-entropy."""
    errors = numpy.zeros(weights.shape[1])
    for token in order:
        errors[:] = 0
        for row in rows[token]:
            for ending in range(len(errors)):
                errors[ending] += weights[row, ending]
        errors[:] = numpy.exp(errors - errors.max())
        errors /= errors.sum()
        errors[labels[token]] -= 1
        for row in rows[token]:
            for ending in range(len(errors)):
                squares[row, ending] += errors[ending] ** 2
                weights[row, ending] -= _LEARNING_RATE * errors[ending] / numpy.sqrt(squares[row, ending])


def learn_ending_weights(rows: ndarray, labels: ndarray, first_tuning: int) -> ndarray:
    """Each pass ends with the tokens from `first_tuning` on, so their usage prevails."""
    weights = numpy.zeros((_ROWS, len(ENDINGS)), "float32")
    squares = numpy.full_like(weights, 0.5)
    known = numpy.flatnonzero(labels != UNKNOWN)
    shuffler = numpy.random.default_rng(0)
    for _ in range(_EPOCHS):
        for tokens in (known, known[known >= first_tuning]):
            _descend(rows, labels, shuffler.permutation(tokens), weights, squares)
    return (weights * _STEPS).round().clip(-127, 127).astype("int8")


@kernel
def _add_weights(weights: ndarray, rows: ndarray, scores: ndarray) -> None:
    for token in range(len(rows)):
        for feature in range(rows.shape[1]):
            prefetch(weights, rows[min(token + 2, len(rows) - 1), feature])
            row = rows[token, feature]
            for ending in range(len(ENDINGS)):
                scores[token, ending] += weights[row, ending]


def best_endings(weights: ndarray, rows: ndarray, possible: ndarray) -> ndarray:
    """Each token's place in ENDINGS. `possible` has a row of truth values for each."""
    scores = numpy.zeros(possible.shape, "int16")
    _add_weights(weights, rows, scores)
    return numpy.where(possible, scores, numpy.iinfo("int16").min).argmax(axis=1)
