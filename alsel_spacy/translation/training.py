"""Learn the decoder's phrase table, language model and weights from a corpus that the selector has learned from."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import chain
from math import ceil
from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.util import minibatch

from ..bitext.corpus import ParallelCorpus
from ..util.progress import logger, track
from ..util.storage import StoredPairs
from .analysing import analyse
from .corpus import AlignedCorpus, AlignedPair, aligned_pair, points_of
from .counting import count_phrases
from .decoder import Decoder, Settings
from .features import COLUMNS, DEFAULT_WEIGHTS, as_vector
from .language_model import LanguageModel
from .reading import SourceReader
from .source_order import target_order
from .target_sentences import TargetSentences
from .tuning import Example, tuned

_PAIRS_PER_BATCH = 500
# Pairs are set aside in runs, because a sentence's neighbours know too much about it.
_RUN = 25
_MOST_RUNS = 20
_FEWEST_RUNS = 4
_PAIRS_PER_RUN = 160


class TargetText(NamedTuple):
    """What the language model learns from beside the corpus, or is replaced by."""

    lines: Iterable[str] = ()
    language_model: LanguageModel | None = None


def _align_batch(reader: SourceReader, pairs: list[tuple[str, str]]) -> list[AlignedPair]:
    source = reader.analyse([text for text, _ in pairs])
    target = analyse(reader.target, [text for _, text in pairs], reader.scheme)
    aligned = []
    alignments = reader.model.align([source.encoded, target.encoded])
    for source_units, target_units, links in zip(source.units, target.units, alignments, strict=True):
        points = points_of(source_units, target_units, links)
        if reader.reorders:
            order = target_order(source_units, reader.lang)
            places = {old: new for new, old in enumerate(order)}
            source_units = [source_units[position] for position in order]
            points = sorted((places[i], j) for i, j in points)
        aligned.append(aligned_pair(source_units, target_units, points))
    return aligned


def align_corpus(corpus: ParallelCorpus, reader: SourceReader) -> AlignedCorpus:
    batches = corpus.workers.processes(_align_batch, reader, minibatch(corpus.pairs, _PAIRS_PER_BATCH))
    count = ceil(len(corpus.pairs) / _PAIRS_PER_BATCH)
    return AlignedCorpus.of(chain.from_iterable(track(batches, "Finding phrases", count)))


def set_aside(size: int) -> ndarray:
    """Which pairs to tune on: runs that are spread evenly through the corpus, or none if it is small."""
    runs = min(size // _PAIRS_PER_RUN, _MOST_RUNS)
    is_aside = numpy.zeros(size, "bool")
    for run in range(runs if runs >= _FEWEST_RUNS else 0):
        start = (2 * run + 1) * size // (2 * runs)
        is_aside[start : start + _RUN] = True
    return is_aside


def _reader_without(corpus: ParallelCorpus, is_aside: ndarray, reader: SourceReader, decoder: Decoder) -> SourceReader:
    """With a selector that has not seen the pairs, which tuning would otherwise trust too much."""
    pairs = StoredPairs(pair for pair, aside in zip(corpus.pairs, is_aside, strict=True) if not aside)
    segments = corpus.segments.among(~is_aside) if corpus.segments else None
    model = copy(reader.model)
    model.learn(corpus._replace(pairs=pairs, segments=segments), examples=0)
    return replace(reader, model=model, seen=decoder.table.forms)


def _examples(
    corpus: ParallelCorpus, aligned: AlignedCorpus, numbers: Sequence[int], reader: SourceReader, decoder: Decoder
) -> Iterator[Example]:
    sources = reader.read([corpus.pairs[n][0] for n in numbers])
    with_words = [(n, source) for n, source in zip(numbers, sources, strict=True) if source.units]
    tasks = decoder.tasks([source for _, source in with_words])
    return map(Example, tasks, (aligned.target_of(n) for n, _ in with_words))


def train(
    corpus: ParallelCorpus, reader: SourceReader, text: TargetText, settings: Settings, fixed_weights: dict[str, float]
) -> tuple[Decoder, dict[str, float]]:
    """The decoder, from all the pairs, and its weights."""
    aligned = align_corpus(corpus, reader)
    sentences = TargetSentences.of(corpus, aligned, reader, text.lines)

    def decoder_from(is_used: ndarray) -> Decoder:
        language_model = text.language_model or sentences.language_model(is_used)
        table = count_phrases(aligned, is_used, corpus.segments)
        return Decoder(table, language_model, sentences.class_model(is_used), reader.target.lang)

    weights = as_vector(DEFAULT_WEIGHTS | fixed_weights)
    is_free = numpy.array([name not in fixed_weights for name in COLUMNS])
    is_aside = set_aside(len(aligned))
    if not is_aside.any():
        logger.info("The decoder keeps its usual weights: tuning takes %d pairs", _FEWEST_RUNS * _PAIRS_PER_RUN)
    elif is_free.any():
        decoder = decoder_from(~is_aside)
        reader = _reader_without(corpus, is_aside, reader, decoder)
        examples = _examples(corpus, aligned, numpy.flatnonzero(is_aside).tolist(), reader, decoder)
        weights = tuned(decoder, list(examples), weights, is_free, settings)
    return decoder_from(numpy.ones(len(aligned), "bool")), dict(zip(COLUMNS, weights.tolist(), strict=True))
