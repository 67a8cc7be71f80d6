"""Estimate a language model with interpolated, modified Kneser-Ney smoothing (Chen and Goodman, 1998)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..bitext.privacy import Segments
from .language_model import CONTEXT_SHIFT, END, ROOT, SPECIAL_WORDS, START, UNKNOWN, WORD_MASK, LanguageModel

# For counts of 0, 1, 2 and more, where a text is too small to estimate them from.
_USUAL_DISCOUNTS = (0, 0.5, 1, 1.5)
# What ARPA files give the start of a sentence, which is never predicted.
_IMPOSSIBLE = -99


class _Level(NamedTuple):
    """The n-grams of one length. Their contexts and suffixes are numbered within the level below."""

    contexts: ndarray
    words: ndarray
    suffixes: ndarray
    counts: ndarray
    opens_sentence: ndarray
    is_kept: ndarray


class _Text(NamedTuple):
    """Each token's number in `words` and its sentence, with a mark at each sentence's start and end."""

    words: list[str]
    tokens: ndarray
    sentences: ndarray


def _marked(words: Sequence[str], tokens: ndarray, starts: ndarray, segments: Segments | None) -> _Text:
    lengths = numpy.diff(starts)
    sentences = numpy.arange(len(lengths)).repeat(lengths)
    is_kept = numpy.bincount(tokens, minlength=len(words)) > 0
    if segments:
        is_kept = segments.recurring(tokens, sentences, len(words))
    kept = {word for word, keep in zip(words, is_kept, strict=True) if keep}
    vocabulary = [*SPECIAL_WORDS, *sorted(kept.difference(SPECIAL_WORDS))]
    numbers = {word: n for n, word in enumerate(vocabulary) if n > END}
    renumbered = numpy.array([numbers.get(word, UNKNOWN) for word in words], "int64")
    marked = numpy.full(len(tokens) + 2 * len(lengths), END)
    marked[starts[:-1] + 2 * numpy.arange(len(lengths))] = START
    marked[numpy.arange(len(tokens)) + 2 * sentences + 1] = renumbered[tokens]
    return _Text(vocabulary, marked, numpy.arange(len(lengths)).repeat(lengths + 2))


def _levels(text: _Text, order: int, segments: Segments | None) -> list[_Level]:
    words = numpy.arange(len(text.words))
    roots = numpy.full(len(words), ROOT)
    counts = numpy.bincount(text.tokens, minlength=len(words))
    counts[START] = 0
    levels = [_Level(roots, words, roots, counts, words == START, numpy.ones(len(words), "bool"))]
    # The n-gram of the last level that ends at each token, or -1.
    ending = text.tokens
    for _ in range(1, order):
        places = 1 + numpy.flatnonzero((ending[:-1] >= 0) & (text.tokens[1:] != START))
        keys = ending[places - 1] << CONTEXT_SHIFT | text.tokens[places]
        keys, firsts, numbers, counts = numpy.unique(keys, return_index=True, return_inverse=True, return_counts=True)
        contexts = keys >> CONTEXT_SHIFT
        is_kept = segments.recurring(numbers, text.sentences[places], len(keys)) if segments else counts > 0
        opens_sentence = levels[-1].opens_sentence[contexts]
        levels.append(_Level(contexts, keys & WORD_MASK, ending[places[firsts]], counts, opens_sentence, is_kept))
        ending = numpy.full(len(text.tokens), -1)
        ending[places] = numbers
    return levels


def _adjusted_counts(level: _Level, longer: _Level | None) -> ndarray:
    """Below the highest order, an n-gram counts once for each word that it follows."""
    if longer is None:
        return level.counts
    continuations = numpy.bincount(longer.suffixes, minlength=len(level.counts))
    return numpy.where(level.opens_sentence, level.counts, continuations)


def _discounts(counts: ndarray) -> ndarray:
    """What to take from each count."""
    with_count = numpy.bincount(counts, minlength=5)[:5]
    discounts = numpy.array(_USUAL_DISCOUNTS)
    if with_count[1:].all():
        scale = with_count[1] / (with_count[1] + 2 * with_count[2])
        estimated = [count - (count + 1) * scale * with_count[count + 1] / with_count[count] for count in (1, 2, 3)]
        if min(estimated) > 0:
            discounts[1:] = estimated
    return discounts[counts.clip(max=3)]


def _smoothed(level: _Level, counts: ndarray, lower: ndarray) -> tuple[ndarray, ndarray]:
    """The level's probabilities, and the weight that each n-gram of the level below gives to backing off."""
    totals = numpy.bincount(level.contexts, counts, len(lower))
    own = level.is_kept * (counts - _discounts(counts)) / totals[level.contexts]
    backoffs = 1 - numpy.bincount(level.contexts, own, len(lower))
    return own + backoffs[level.contexts] * lower[level.suffixes], backoffs


def estimate(
    words: Sequence[str], tokens: ndarray, starts: ndarray, order: int, segments: Segments | None = None
) -> LanguageModel:
    """Sentence `n` is `tokens[starts[n] : starts[n + 1]]`, as positions in `words`.

    With `segments`, an n-gram that only one has is left out, and its probability goes to backing off.
    """
    text = _marked(words, tokens, starts, segments)
    levels = _levels(text, order, segments)
    keys = [numpy.array([-1])]
    probabilities = [numpy.ones(1)]
    backoffs = []
    # Of the level below: its probabilities, which of its n-grams are kept, and their numbers in the model.
    lower = numpy.array([1 / (len(text.words) - 1)])
    is_kept = numpy.ones(1, "bool")
    numbers = numpy.array([ROOT])
    for level, longer in zip(levels, [*levels[1:], None], strict=True):
        lower, lower_backoffs = _smoothed(level, _adjusted_counts(level, longer), lower)
        backoffs.append(lower_backoffs[is_kept])
        is_kept = level.is_kept
        keys.append((numbers[level.contexts] << CONTEXT_SHIFT | level.words)[is_kept])
        numbers = sum(map(len, probabilities)) - 1 + is_kept.cumsum()
        probabilities.append(lower[is_kept])
    backoffs.append(numpy.ones(is_kept.sum()))
    log_probabilities = numpy.log10(numpy.concatenate(probabilities)).astype("float32")
    log_probabilities[START + 1] = _IMPOSSIBLE
    log_backoffs = numpy.log10(numpy.concatenate(backoffs)).astype("float32")
    return LanguageModel(text.words, numpy.concatenate(keys), log_probabilities, log_backoffs)
