"""What a translation's score is a weighted sum of."""

import numpy
from numpy import ndarray

# Each with its weight for a corpus that is too small to tune on, from which tuning also starts.
OF_OPTIONS = {
    "forward": 0.4,
    "backward": 0.2,
    "forward_words": 0.1,
    "backward_words": 0.18,
    "rarity": -0.55,
    "other_inflection": -0.55,
    "selector": 0.32,
    "lexicon": -0.6,
    "term": -0.5,
    "function_word": -1.2,
    "transliteration": -1.5,
    "copy": -0.3,
    "glossary": 0.0,
    "dropped": -0.5,
    "phrases": 0.35,
    "words": 1.0,
    "unknown_words": 0.5,
}
OF_PATHS = {
    "language_model": 0.8,
    "class_model": 0.5,
    "distortion": -0.12,
    "monotone_before": 0.3,
    "swap_before": 0.1,
    "apart_before": 0.25,
    "monotone_after": 0.5,
    "swap_after": 0.05,
    "apart_after": 0.25,
}
DEFAULT_WEIGHTS = OF_OPTIONS | OF_PATHS
COLUMNS = {name: column for column, name in enumerate(DEFAULT_WEIGHTS)}


def as_vector(weights: dict[str, float]) -> ndarray:
    return numpy.array([weights[name] for name in COLUMNS])
