"""Learn a Selector from the links of a corpus."""

from collections import Counter
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..alignment.aligner import Links
from ..alignment.hints import Hints
from ..bitext.encoding import MASKED, EncodedText
from ..bitext.privacy import Segments
from ..ml.caching import distinct
from ..util.counting import counts_of
from ..util.progress import track
from . import columns
from .features import MAX_HINTS, FeatureExtractor, PreparedText, function_word_name
from .link_counts import CellCounts, count_cells, sum_counts
from .ranker import Ranker
from .ranking_kernels import Shortlists
from .selector import Selector
from .topics import TopicModel

MIN_POSTERIOR = 0.3
# So that the counts grow with the vocabulary and not with the corpus.
LINKS_PER_LEMMA = 200
FOLDS = 20
MAX_RANKER_EXAMPLES = 60_000

_MIN_NEIGHBOUR_WEIGHT = 0.1
# A function word is translated if more than this share of its tokens, and one more, are linked.
_MIN_LINKED_SHARE = 0.3
_NOT_CONTENT = -1
# The statistics of a target word that the corpus lacks: it may as well be a verb as not.
_UNSEEN_TARGET = numpy.array([0, 0.5, 0], "float32")


class _Fold(NamedTuple):
    """A stretch of the corpus: its linked source tokens, their target words, and its target tokens."""

    tokens: ndarray
    answers: ndarray
    cell_counts: CellCounts
    target_tokens: slice


def content_links(sides: list[EncodedText], links: Links) -> Links:
    """The likely links to content words, and only the best of a source token's."""
    source, target = sides
    is_content = target.column(lambda token_type: token_type.content, "bool")
    likely = _select(links, (links.posterior >= MIN_POSTERIOR) & is_content[links.target])
    highest = numpy.zeros(len(source.ids), "float32")
    numpy.maximum.at(highest, likely.source, likely.posterior)
    best = numpy.flatnonzero(likely.posterior == highest[likely.source])
    is_first_of_tie = numpy.diff(likely.source[best], prepend=-1) > 0
    return _select(likely, best[is_first_of_tie])


def _select(links: Links, which: ndarray) -> Links:
    return Links(links.source[which], links.target[which], links.posterior[which])


def _number_targets(target: EncodedText) -> tuple[dict[str, int], ndarray]:
    """A number for each content word's key, and each type's number or _NOT_CONTENT."""
    numbers: dict[str, int] = {}
    type_numbers = numpy.full(len(target.types), _NOT_CONTENT)
    for type_id, token_type in enumerate(target.types):
        if token_type.content:
            type_numbers[type_id] = numbers.setdefault(token_type.key, len(numbers))
    return numbers, type_numbers


def _target_statistics(target: EncodedText, type_numbers: ndarray) -> ndarray:
    """A row for each target word, and then one for each hinted word that a token may bring."""
    is_content = type_numbers != _NOT_CONTENT
    words = type_numbers[is_content]
    counts = target.counts()[is_content]
    pos = numpy.array([token_type.pos for token_type in target.types])[is_content]
    frequencies = numpy.bincount(words, counts)

    statistics = numpy.tile(_UNSEEN_TARGET, (len(frequencies) + MAX_HINTS, 1))
    seen = statistics[: len(frequencies)]
    seen[:, columns.FREQUENCY] = frequencies
    seen[:, columns.VERB_SHARE] = numpy.bincount(words, counts * (pos == "VERB")) / frequencies
    seen[:, columns.NAME_SHARE] = numpy.bincount(words, counts * (pos == "PROPN")) / frequencies
    return statistics


def _statistics_without(statistics: ndarray, words: ndarray) -> ndarray:
    """The statistics of a corpus that lacks these occurrences of target words."""
    rest = statistics.copy()
    rest[:, columns.FREQUENCY] -= counts_of(words[words != _NOT_CONTENT], len(rest))
    rest[rest[:, columns.FREQUENCY] == 0] = _UNSEEN_TARGET
    return rest


def _neighbour_weights(source: EncodedText) -> dict[str, float]:
    """Inverse frequencies, since a common word says little as a neighbour. The default is 1."""
    frequencies: Counter[str] = Counter()
    for token_type, count in zip(source.types, source.counts().tolist(), strict=True):
        if token_type.content:
            frequencies[token_type.key] += count
    scale = numpy.log1p(len(source))
    return {
        key: max(_MIN_NEIGHBOUR_WEIGHT, float(1 - numpy.log(frequency) / scale))
        for key, frequency in frequencies.items()
        if frequency > 1
    }


def _translated_function_words(source: EncodedText, links: Links) -> dict[str, bool]:
    """The function words that are content words in the other language, as ذو is "owner"."""
    counts = source.counts().tolist()
    link_counts = counts_of(source.ids[links.source], len(source.types)).tolist()
    surplus: dict[str, float] = {}
    for token_type, count, linked in zip(source.types, counts, link_counts, strict=True):
        if token_type.content or token_type.pos == "PUNCT" or token_type.key == MASKED:
            continue
        name = function_word_name(token_type)
        surplus[name] = surplus.get(name, -1) + linked - _MIN_LINKED_SHARE * count
    return {name: True for name, extra in surplus.items() if extra > 0}


def _even_sample(groups: ndarray, limit: int) -> ndarray:
    """The positions of at most `limit` members of each group, spread evenly over it."""
    by_group = numpy.argsort(groups, kind="stable")
    sizes = counts_of(groups)
    group_starts = sizes.cumsum() - sizes
    sample_sizes = sizes.clip(max=limit)
    sample_starts = sample_sizes.cumsum() - sample_sizes
    # These have an item for each member of the sample.
    group = numpy.arange(len(sizes)).repeat(sample_sizes)
    rank = numpy.arange(len(group)) - sample_starts[group]
    place_in_group = numpy.ceil(rank * sizes[group] / sample_sizes[group]).astype("int64")
    return numpy.sort(by_group[group_starts[group] + place_in_group])


def _sample_links(prepared: PreparedText, links: Links) -> ndarray:
    """The positions of the links to count: at most LINKS_PER_LEMMA of each translated lemma."""
    type_ids = prepared.source.ids[links.source]
    translated = numpy.flatnonzero(prepared.is_translated(type_ids))
    _, _, lemma_of_type = distinct(prepared.records["word_keys"][:, columns.LEMMA])
    return translated[_even_sample(lemma_of_type[type_ids[translated]], LINKS_PER_LEMMA)]


def _make_folds(
    extractor: FeatureExtractor, prepared: PreparedText, target: EncodedText, tokens: ndarray, answers: ndarray
) -> list[_Fold]:
    boundaries = [ceil(fold * len(target) / FOLDS) for fold in range(FOLDS + 1)]
    folds = []
    for first_sentence, end_sentence in pairwise(boundaries):
        first, end = tokens.searchsorted(prepared.source.starts[[first_sentence, end_sentence]])
        keys = extractor.keys(prepared, tokens[first:end]).keys
        fold = _Fold(
            tokens=tokens[first:end],
            answers=answers[first:end],
            cell_counts=count_cells(keys, answers[first:end]),
            target_tokens=slice(target.starts[first_sentence], target.starts[end_sentence]),
        )
        folds.append(fold)
    return folds


def _private_keys(extractor: FeatureExtractor, prepared: PreparedText, tokens: ndarray, segments: Segments) -> ndarray:
    """The context keys of only one segment, which would confirm a guess at its wording."""
    keys = extractor.keys(prepared, tokens).keys[:, columns.CONTEXT_KEYS]
    sentences = prepared.source.sentence_of(tokens).repeat(keys.shape[1])
    distinct_keys, _, key_numbers = distinct(keys.ravel())
    recurring = segments.recurring(key_numbers, sentences, len(distinct_keys))
    return distinct_keys[~recurring].view("uint64")


def train_selector(
    sides: list[EncodedText], links: Links, hints: Hints, segments: Segments | None, *, context: bool, backoff: bool
) -> Selector:
    """`links` are `content_links`. With `segments`, a context that only one of them has is dropped."""
    source, target = sides
    target_numbers, type_numbers = _number_targets(target)
    statistics = _target_statistics(target, type_numbers)
    extractor = FeatureExtractor(
        context=context,
        backoff=backoff,
        hints=hints,
        target_numbers=target_numbers,
        neighbour_weights=_neighbour_weights(source),
        function_words=_translated_function_words(source, links),
        topics=TopicModel.learn(source),
    )
    prepared = extractor.prepare(source)
    sample = _sample_links(prepared, links)
    tokens = links.source[sample]
    answers = type_numbers[target.ids[links.target[sample]]]
    folds = _make_folds(extractor, prepared, target, tokens, answers)
    link_counts = sum_counts([fold.cell_counts for fold in folds])

    # Cross-validation: features counted from a token's own link would teach the ranker to trust them too much.
    step = max(1, ceil(len(tokens) / MAX_RANKER_EXAMPLES))
    held_out = []
    for fold in track(folds, "Learning to choose in context"):
        other_counts = link_counts.minus(fold.cell_counts)
        other_statistics = _statistics_without(statistics, type_numbers[target.ids[fold.target_tokens]])
        held_out.append(extractor.shortlists(prepared, fold.tokens[::step], other_counts, other_statistics))
    held_out_answers = numpy.concatenate([fold.answers[::step] for fold in folds])
    del folds, fold  # to free their counts before the features are joined
    ranker = Ranker.train(_joined(held_out), held_out_answers)

    if segments:
        link_counts = link_counts.without_keys(_private_keys(extractor, prepared, tokens, segments))
    return Selector(extractor, link_counts, statistics, ranker)


def _joined(parts: list[Shortlists]) -> Shortlists:
    targets = numpy.concatenate([part.targets for part in parts])
    features = numpy.concatenate([part.features for part in parts])
    return Shortlists(targets, features)
