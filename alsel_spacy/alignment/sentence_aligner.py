"""Align two documents' sentences: by length (Gale and Church, 1993), then by the lexicon which that gives."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log

import numpy
from numpy import ndarray

from ..bitext.analysis import Analyser
from ..bitext.encoding import EncodedText
from ..ml.jit import kernel
from ..text.languages import language_code
from ..util.errors import InputError
from ..util.progress import logger
from ..util.shipped import analyser_for
from ..util.workers import Workers
from .aligner import Aligner
from .hints import OTHER_GLOSS, Hints

MAX_SENTENCES = 50_000
# (source sentences, target sentences, how likely)
BEADS = [
    (1, 1, 0.8),
    (1, 0, 0.04),
    (0, 1, 0.04),
    (2, 1, 0.05),
    (1, 2, 0.05),
    (2, 2, 0.004),
    (3, 1, 0.004),
    (1, 3, 0.004),
]
_LENGTH_BAND, _LEXICAL_BAND = 400, 40
# The chance that a word with a known translation has it in the true partner sentence.
_FOUND = 0.7
# Documents are unrelated if the dictionary speaks for under this share of at least so many beads.
_MIN_SUPPORT = 0.3
_MIN_JUDGED = 20

Bead = tuple[range, range]


@kernel
def _side_score(words: tuple, first: int, last: int, others: tuple, start: int, end: int, marks: ndarray) -> float:
    """The log odds that sentences `start` to `end` translate the words of sentences `first` to `last`."""
    ids, starts, chances = words
    _, _, _, suggested, suggested_starts = others
    marks[suggested[suggested_starts[start] : suggested_starts[end]]] = True
    score = 0.0
    for word in ids[starts[first] : starts[last]]:
        by_chance = min(chances[word] * (end - start), 0.6)
        if by_chance > 0:
            score += log(_FOUND / by_chance) if marks[word] else log((1 - _FOUND) / (1 - by_chance))
    marks[suggested[suggested_starts[start] : suggested_starts[end]]] = False
    return score


@kernel
def _search(lengths: tuple, lows: ndarray, width: int, beads: ndarray, source: tuple, target: tuple) -> ndarray:
    """The best bead to end at each cell (i, lows[i] + k) of the band."""
    a, b = lengths
    best, back = numpy.full((len(a), width), -numpy.inf), numpy.zeros((len(a), width), numpy.int8)
    best[0, 0] = 0
    marks = numpy.zeros(max(len(source[2]), len(target[2])), numpy.bool_)
    for i in range(len(a)):
        for j in range(lows[i], min(lows[i] + width, len(b))):
            for n in range(len(beads)):
                p, q = i - int(beads[n, 0]), j - int(beads[n, 1])
                if p < 0 or not lows[p] <= q < lows[p] + width:
                    continue
                score = best[p, q - lows[p]] + log(beads[n, 2])
                if p < i and q < j:
                    x, y = a[i] - a[p], b[j] - b[q]
                    score += 1.5 - 3 * log(1 + (x - y) ** 2 / (12 * (x + y) + 100))
                    if len(marks):
                        lexical = _side_score(source[:3], p, i, target, q, j, marks)
                        score += 0.25 * (lexical + _side_score(target[:3], q, j, source, p, i, marks))
                if score > best[i, j - lows[i]]:
                    best[i, j - lows[i]], back[i, j - lows[i]] = score, n
    return back


def _beads(lengths: tuple[ndarray, ndarray], centres: ndarray, reach: int, evidence: Sequence[tuple]) -> list[Bead]:
    reach += int(numpy.diff(centres).max())
    lows = (centres - reach).clip(0)
    back = _search(lengths, lows, 2 * reach + 1, numpy.array(BEADS), *evidence)
    beads, (i, j) = [], (len(x) - 1 for x in lengths)
    while i or j:
        m, n, _ = BEADS[back[i, j - lows[i]]]
        beads.append((range(i - m, i), range(j - n, j)))
        i, j = i - m, j - n
    return beads[::-1]


def _select(side: EncodedText, sentences: Sequence[int]) -> EncodedText:
    """These sentences with only their own words: the word aligner expects every word of a side to occur."""
    chosen = side.select([numpy.arange(side.starts[n], side.starts[n + 1]) for n in sentences])
    used, ids = numpy.unique(chosen.ids, return_inverse=True)
    return EncodedText([side.types[n] for n in used], ids.astype(chosen.ids.dtype), chosen.starts, chosen.spans)


def _word_pairs(sides: Sequence[EncodedText], beads: Sequence[Bead], hints: Hints) -> Iterator[tuple[str, str]]:
    """Words that translate each other: by the dictionary, by their spelling, or in several sentences paired so far."""
    for kind in sides[0].types:
        yield from ((kind.key, hint.key) for hint in hints(kind) if hint.source != OTHER_GLOSS)
        yield kind.key, kind.key
    single = [(a[0], b[0]) for a, b in beads if len(a) == len(b) == 1]
    single = [(i, j) for i, j in single if sides[0].sentence(i) and sides[1].sentence(j)]
    if single:
        aligner = Aligner.train([*map(_select, sides, zip(*single, strict=True))], hints, Workers())
        for pair in aligner.pairs[aligner.counts > 1.5].tolist():
            yield aligner.words[0][pair >> 32], aligner.words[1][pair & 0xFFFFFFFF]


def _flat(rows: Sequence[Sequence[int]]) -> tuple[ndarray, ndarray]:
    return numpy.array([n for row in rows for n in row], "int64"), numpy.cumsum([0, *map(len, rows)])


def _evidence(sides: Sequence[EncodedText], pairs: set[tuple[str, str]]) -> list[tuple]:
    """For each side: its sentences' words, each word's chance of being suggested at random, and what each suggests."""
    words = [
        [dict.fromkeys(k.key for k in side.sentence(n) if k.content or k.pos == "NUM") for n in range(len(side))]
        for side in sides
    ]
    numbers = [{key: n for n, key in enumerate(dict.fromkeys(key for row in rows for key in row))} for rows in words]
    partners: list[dict[str, set[int]]] = [{}, {}]
    for source, target in pairs:
        if source in numbers[0] and target in numbers[1]:
            partners[0].setdefault(source, set()).add(numbers[1][target])
            partners[1].setdefault(target, set()).add(numbers[0][source])
    suggested = [[sorted({n for key in row for n in partners[s].get(key, ())}) for row in words[s]] for s in (0, 1)]
    evidence = []
    for s in (0, 1):
        counts = Counter(n for row in suggested[1 - s] for n in row)
        chances = numpy.array(
            [counts[n] and (counts[n] + 1) / (len(words[1 - s]) + 10) for n in range(len(numbers[s]))], "float64"
        )
        evidence.append((*_flat([[numbers[s][key] for key in row] for row in words[s]]), chances, *_flat(suggested[s])))
    return evidence


def _check_related(sides: Sequence[EncodedText], beads: Sequence[Bead], hints: Hints) -> None:
    """The search fits any two texts' lengths together, so only words known beforehand can tell."""
    source, target = _evidence(sides, set(_word_pairs(sides, [], hints)))
    marks = numpy.zeros(max(len(source[2]), len(target[2])), numpy.bool_)
    odds = [
        _side_score(source[:3], a.start, a.stop, target, b.start, b.stop, marks)
        + _side_score(target[:3], b.start, b.stop, source, a.start, a.stop, marks)
        for a, b in beads
        if a and b
    ]
    judged = [score > 0 for score in odds if score]
    if len(judged) >= _MIN_JUDGED and sum(judged) < _MIN_SUPPORT * len(judged):
        raise InputError("the two documents do not translate each other: they may be different texts, or out of order")


def _unpaired(sources: int, targets: int) -> list[Bead]:
    beads = [(range(i, i + 1), range(0)) for i in range(sources)]
    return beads + [(range(sources, sources), range(j, j + 1)) for j in range(targets)]


def align_sentences(sources: Sequence[str], targets: Sequence[str], languages: Sequence[str]) -> list[Bead]:
    """The numbers of the sentences that translate each other, in order. Either side of a bead may be empty."""
    if max(len(sources), len(targets)) > MAX_SENTENCES:
        raise InputError(f"a document has over {MAX_SENTENCES:,} sentences: align it in parts")
    if not any(sources) or not any(targets):
        return _unpaired(len(sources), len(targets))
    logger.info("Aligning sentences")
    a, b = (numpy.cumsum([0.0, *map(len, texts)]) for texts in (sources, targets))
    lengths = a * b[-1] / a[-1], b
    nothing = (*_flat([]), numpy.zeros(0), *_flat([]))
    centres = numpy.searchsorted(b, lengths[0])
    centres[-1] = len(targets)  # the band must hold the end, however many blank sentences come last
    beads = _beads(lengths, numpy.minimum(centres, len(targets)), _LENGTH_BAND, [nothing, nothing])
    analysers = (Analyser.of(analyser_for(language_code(lang))).without_syntax() for lang in languages)
    sides = [analyser.encode(texts) for analyser, texts in zip(analysers, (sources, targets), strict=True)]
    hints = Hints.learn(languages, sides[1].types, use_glosses=True)
    for reach in (_LENGTH_BAND if len(sources) < 3000 else 3 * _LEXICAL_BAND, _LEXICAL_BAND):
        path = numpy.array([(0, 0), *((x.stop, y.stop) for x, y in beads)])
        centres = numpy.interp(numpy.arange(len(a)), *path.T).astype("int64")
        centres[0] = 0
        beads = _beads(lengths, centres, reach, _evidence(sides, set(_word_pairs(sides, beads, hints))))
    if set(languages) == {"ar", "en"}:  # the only pair with a dictionary
        _check_related(sides, beads, hints)
    return beads
