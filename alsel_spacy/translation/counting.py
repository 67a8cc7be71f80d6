"""Count an aligned corpus's phrases into a table (Koehn, Och and Marcu, 2003)."""

import numpy
from numpy import ndarray

from ..bitext.privacy import Segments
from ..ml.caching import mixed
from .corpus import LONGEST, AlignedCorpus, Occurrences
from .phrase_table import NO_WORD, POS, Counts, PhraseTable, hashes, phrase_hashes, pos_numbers

# Of each family's translations, the commonest.
_KEPT = 100
_MOST_ORIENTATIONS = numpy.iinfo("uint8").max


def _numbered(keys: ndarray) -> ndarray:
    return numpy.unique(keys, return_inverse=True)[1]


def _counts(keys: ndarray) -> ndarray:
    """How often each key is among them all."""
    numbers = _numbered(keys)
    return numpy.bincount(numbers)[numbers]


def _running_weights(own: ndarray, other: ndarray, links: ndarray, is_used: ndarray) -> ndarray:
    """The sum, up to each position of one side, of each word's log probability given the words linked to it.

    A link is a position in `own` and one in `other`. An unlinked word is linked to nothing.
    """
    unlinked = numpy.setdiff1d(numpy.flatnonzero(is_used), links[:, 0])
    places = numpy.concatenate([links[:, 0], unlinked])
    given = numpy.concatenate([other[links[:, 1]], numpy.zeros(len(unlinked), "uint64")])
    probabilities = _counts(mixed(own[places], given)) / _counts(given)
    means = numpy.bincount(places, probabilities, len(own)) / numpy.bincount(places, minlength=len(own)).clip(min=1)
    return numpy.concatenate([[0], numpy.log(numpy.where(is_used, means, 1)).cumsum()])


def _lexical_weights(corpus: AlignedCorpus, found: Occurrences, families: ndarray, is_used: ndarray) -> ndarray:
    """Of each occurrence, forward and backward."""
    keys = hashes(form.key for form in corpus.forms)[corpus.target]
    source_is_used = is_used.repeat(numpy.diff(corpus.source_starts))
    target_is_used = is_used.repeat(numpy.diff(corpus.target_starts))
    links = corpus.links[source_is_used[corpus.links[:, 0]]]
    forward = _running_weights(keys, families, links[:, ::-1], target_is_used)
    backward = _running_weights(families, keys, links, source_is_used)
    weights = [
        forward[found.target_ends] - forward[found.target_starts],
        backward[found.source_ends] - backward[found.source_starts],
    ]
    return numpy.column_stack(weights).astype("float32")


def _pos_orientations(corpus: AlignedCorpus, found: Occurrences) -> ndarray:
    pos = pos_numbers(word.pos for word in corpus.source_words)[corpus.source]
    (edge,) = pos_numbers(["PUNCT"])
    opens = found.source_starts == corpus.source_starts[found.pairs]
    closes = found.source_ends == corpus.source_starts[found.pairs + 1]
    previous = numpy.where(opens, edge, pos[found.source_starts - 1])
    following = numpy.where(closes, edge, pos.take(found.source_ends, mode="clip"))
    counts = numpy.zeros((2, len(POS), len(POS), 3)) + numpy.array([2, 0.5, 0.5])
    numpy.add.at(counts[0], (previous, pos[found.source_starts], found.before), 1)
    numpy.add.at(counts[1], (pos[found.source_ends - 1], following, found.after), 1)
    return (counts / counts.sum(axis=-1, keepdims=True)).astype("float32")


def _orientations(found: Occurrences, rows: ndarray, size: int) -> ndarray:
    """Large counts are scaled down to fit a byte, since only their proportions still matter."""
    counts = numpy.zeros((size, 6), "float32")
    numpy.add.at(counts, (rows, found.before), 1)
    numpy.add.at(counts, (rows, 3 + found.after), 1)
    scale = numpy.minimum(1, _MOST_ORIENTATIONS / counts.max(axis=1, keepdims=True))
    return (counts * scale).round().astype("uint8")


def _commonest(families: ndarray, counts: ndarray, is_kept: ndarray) -> ndarray:
    """The rows to keep, sorted by family."""
    rows = numpy.flatnonzero(is_kept)
    rows = rows[numpy.lexsort([-counts[rows], families[rows]])]
    ranks = numpy.arange(len(rows)) - families[rows].searchsorted(families[rows])
    return rows[ranks < _KEPT]


def _uses(phrases: ndarray, places: ndarray, pairs: ndarray, segments: Segments | None) -> Counts:
    """`places` is each occurrence's row in the table, or -1."""
    in_table = places >= 0
    keys = numpy.concatenate([phrases, mixed(phrases, places)[in_table]])
    keys, numbers, counts = numpy.unique(keys, return_inverse=True, return_counts=True)
    is_kept = counts > 0
    if segments:
        is_kept = segments.recurring(numbers, numpy.concatenate([pairs, pairs[in_table]]), len(keys))
    return Counts(keys[is_kept], counts[is_kept].astype("int32"))


def _target_words(corpus: AlignedCorpus, starts: ndarray, ends: ndarray) -> ndarray:
    places = starts[:, None] + numpy.arange(LONGEST, dtype="int32")
    return numpy.where(places < ends[:, None], corpus.target.take(places, mode="clip"), NO_WORD)


def count_phrases(corpus: AlignedCorpus, is_used: ndarray, segments: Segments | None = None) -> PhraseTable:
    """From the pairs that are used. With `segments`, a pair of phrases that only one has is left out."""
    found = Occurrences(*(column[is_used[corpus.occurrences.pairs]] for column in corpus.occurrences))
    word_families = hashes(word.family for word in corpus.source_words)[corpus.source]
    word_keys = hashes(word.key for word in corpus.source_words)[corpus.source]
    families = phrase_hashes(word_families, found.source_starts, found.source_ends)
    # A phrase is the same however it was tagged.
    spellings = hashes(repr((form.text or form.key, form.joins_left, form.joins_right)) for form in corpus.forms)
    targets = phrase_hashes(spellings[corpus.target], found.target_starts, found.target_ends)
    _, firsts, rows, counts = numpy.unique(
        mixed(families, targets), return_index=True, return_inverse=True, return_counts=True
    )
    is_kept = segments.recurring(rows, found.pairs, len(counts)) if segments else counts > 0
    kept = _commonest(families[firsts], counts, is_kept)
    examples = firsts[kept]
    places = numpy.full(len(counts), -1)
    places[kept] = numpy.arange(len(kept))

    weights = numpy.full((len(counts), 2), -numpy.inf, "float32")
    numpy.maximum.at(weights, rows, _lexical_weights(corpus, found, word_families, is_used))
    backward = numpy.log(counts[kept] / _counts(targets)[examples])
    words = _target_words(corpus, found.target_starts[examples], found.target_ends[examples])
    # Sorted, because forms in the corpus's order would spell out its first sentences.
    used = sorted(numpy.unique(words[words != NO_WORD]).tolist(), key=corpus.forms.__getitem__)
    numbers = numpy.full(len(corpus.forms) + 1, NO_WORD, numpy.min_scalar_type(-len(used) - 1))
    numbers[used] = numpy.arange(len(used))
    return PhraseTable(
        forms=[corpus.forms[number] for number in used],
        families=families[examples],
        words=numbers[words],
        shares=(counts[kept] / _counts(families)[examples]).astype("float32"),
        log_scores=numpy.column_stack([backward, weights[kept]]).astype("float16"),
        orientations=_orientations(found, rows, len(counts))[kept],
        pos_orientations=_pos_orientations(corpus, found),
        uses=_uses(
            phrase_hashes(word_keys, found.source_starts, found.source_ends), places[rows], found.pairs, segments
        ),
    )
