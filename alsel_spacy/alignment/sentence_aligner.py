"""Align two documents' sentences: by length (Gale and Church, 1993), then by the lexicon which that gives."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy
from numpy import ndarray

from ..bitext.analysis import Analyser
from ..bitext.encoding import EncodedText
from ..text.languages import language_code
from ..util.errors import InputError
from ..util.progress import logger
from ..util.shipped import analyser_for
from ..util.workers import Workers
from .aligner import Aligner
from .beads import Bead, Lengths, WordEvidence, best_beads, word_odds
from .hints import OTHER_GLOSS, Hints

MAX_SENTENCES = 50_000
# How many sentences a search may stray from the path before it. Words are too slow for a wide band in a long document.
_WIDE_BAND = 400
_MIDDLE_BAND = 120
_NARROW_BAND = 40
_LONG_DOCUMENT = 3000
# Two words translate each other if the sentences paired so far link them more often than this.
_MIN_LINKS = 1.5
# Documents are unrelated if the dictionary speaks for under this share of at least so many beads.
_MIN_SUPPORT = 0.3
_MIN_JUDGED = 20

WordPairs = set[tuple[str, str]]


def _select(side: EncodedText, sentences: Sequence[int]) -> EncodedText:
    """These sentences, with only their own words as the vocabulary."""
    chosen = side.select([numpy.arange(side.starts[n], side.starts[n + 1]) for n in sentences])
    used, ids = numpy.unique(chosen.ids, return_inverse=True)
    return EncodedText([side.types[n] for n in used], ids.astype(chosen.ids.dtype), chosen.starts, chosen.spans)


def _known_pairs(source: EncodedText, hints: Hints) -> WordPairs:
    """Words that translate each other by the dictionary or by their spelling."""
    pairs = set()
    for word in source.types:
        pairs.add((word.key, word.key))
        pairs.update((word.key, hint.key) for hint in hints(word) if hint.source != OTHER_GLOSS)
    return pairs


def _learned_pairs(source: EncodedText, target: EncodedText, beads: Sequence[Bead], hints: Hints) -> WordPairs:
    """Words that translate each other in several of the one-to-one beads."""
    sources = []
    targets = []
    for bead in beads:
        one_to_one = len(bead.source) == len(bead.target) == 1
        if one_to_one and source.sentence(bead.source[0]) and target.sentence(bead.target[0]):
            sources.append(bead.source[0])
            targets.append(bead.target[0])
    if not sources:
        return set()
    aligner = Aligner.train([_select(source, sources), _select(target, targets)], hints, Workers())
    return set(aligner.translations(_MIN_LINKS))


class _Document:
    """The distinct content words and numbers of each sentence, numbered."""

    def __init__(self, side: EncodedText) -> None:
        self.numbers: dict[str, int] = {}
        self.sentences: list[list[int]] = []
        for n in range(len(side)):
            keys = dict.fromkeys(word.key for word in side.sentence(n) if word.content or word.pos == "NUM")
            self.sentences.append([self.numbers.setdefault(key, len(self.numbers)) for key in keys])

    def translated(self, other: "_Document", pairs: Iterable[tuple[str, str]]) -> list[list[int]]:
        """For each sentence, the other document's words that translate one of its own."""
        partners = defaultdict(set)
        for key, other_key in pairs:
            if key in self.numbers and other_key in other.numbers:
                partners[self.numbers[key]].add(other.numbers[other_key])
        return [sorted(set().union(*(partners[word] for word in sentence))) for sentence in self.sentences]

    def evidence(self, translated: list[list[int]], other_translated: list[list[int]]) -> WordEvidence:
        chances = numpy.zeros(len(self.numbers))
        for word, count in Counter(chain.from_iterable(other_translated)).items():
            chances[word] = (count + 1) / (len(other_translated) + 10)
        return WordEvidence(*_flat(self.sentences), chances, *_flat(translated))


def _flat(rows: Sequence[Sequence[int]]) -> tuple[ndarray, ndarray]:
    """The rows end to end, and where each starts."""
    values = numpy.array(list(chain.from_iterable(rows)), "int64")
    starts = numpy.cumsum([0, *map(len, rows)])
    return values, starts


def _evidence(source: _Document, target: _Document, pairs: WordPairs) -> tuple[WordEvidence, WordEvidence]:
    forward = source.translated(target, pairs)
    backward = target.translated(source, [(target_key, source_key) for source_key, target_key in pairs])
    return source.evidence(forward, backward), target.evidence(backward, forward)


def _check_related(beads: Sequence[Bead], source: WordEvidence, target: WordEvidence) -> None:
    """The search fits any two texts' lengths together, so only words known beforehand can tell."""
    odds = [word_odds(bead, source, target) for bead in beads if bead.source and bead.target]
    judged = sum(score != 0 for score in odds)
    supported = sum(score > 0 for score in odds)
    if judged >= _MIN_JUDGED and supported < _MIN_SUPPORT * judged:
        raise InputError("the two documents do not translate each other: they may be different texts, or out of order")


def _unpaired(sources: int, targets: int) -> list[Bead]:
    beads = [Bead(range(i, i + 1), range(0)) for i in range(sources)]
    return beads + [Bead(range(sources, sources), range(j, j + 1)) for j in range(targets)]


def _lengths(sources: Sequence[str], targets: Sequence[str]) -> Lengths:
    source = numpy.cumsum([0.0, *map(len, sources)])
    target = numpy.cumsum([0.0, *map(len, targets)])
    return Lengths(source * target[-1] / source[-1], target)


def _beads_by_length(lengths: Lengths) -> list[Bead]:
    targets = len(lengths.target) - 1
    centres = numpy.searchsorted(lengths.target, lengths.source).clip(max=targets)
    centres[-1] = targets  # the band must hold the end, however many blank sentences come last
    no_words = WordEvidence(*_flat([]), numpy.zeros(0), *_flat([]))
    return best_beads(lengths, centres, _WIDE_BAND, no_words, no_words)


def _path(beads: Sequence[Bead]) -> ndarray:
    """The target sentence that the beads have reached at each source sentence."""
    source_ends = [0] + [bead.source.stop for bead in beads]
    target_ends = [0] + [bead.target.stop for bead in beads]
    path = numpy.interp(numpy.arange(source_ends[-1] + 1), source_ends, target_ends).astype("int64")
    path[0] = 0
    return path


def _encode(texts: Sequence[str], lang: str) -> EncodedText:
    return Analyser.of(analyser_for(language_code(lang))).without_syntax().encode(texts)


def align_sentences(sources: Sequence[str], targets: Sequence[str], languages: Sequence[str]) -> list[Bead]:
    """The numbers of the sentences that translate each other, in order. Either side of a bead may be empty."""
    if max(len(sources), len(targets)) > MAX_SENTENCES:
        raise InputError(f"a document has over {MAX_SENTENCES:,} sentences: align it in parts")
    if not any(sources) or not any(targets):
        return _unpaired(len(sources), len(targets))
    logger.info("Aligning sentences")
    lengths = _lengths(sources, targets)
    beads = _beads_by_length(lengths)

    source = _encode(sources, languages[0])
    target = _encode(targets, languages[1])
    documents = _Document(source), _Document(target)
    hints = Hints.learn(languages, target.types, use_glosses=True)
    known = _known_pairs(source, hints)
    first_band = _WIDE_BAND if len(sources) < _LONG_DOCUMENT else _MIDDLE_BAND
    for band in (first_band, _NARROW_BAND):
        pairs = known | _learned_pairs(source, target, beads, hints)
        beads = best_beads(lengths, _path(beads), band, *_evidence(*documents, pairs))
    if set(languages) == {"ar", "en"}:  # the only pair with a dictionary
        _check_related(beads, *_evidence(*documents, known))
    return beads
