"""What a tagger is told about a dialect's word: what it may stand for, and which dialect it is in."""

from collections.abc import Iterator, Sequence
from functools import cache

from ..ml.batch import Batch, DocBatch
from ..ml.caching import LIMIT_OF_LARGE, BatchMemo
from ..morphology.affix_search import MISSPELT
from ..morphology.analysis_arrays import analysis_arrays
from ..morphology.analyzer import Analysis, candidates
from ..morphology.features import arabic_features
from ..morphology.lemma_counts import lemma_count
from ..morphology.lexicon_features import tag_and_lemma_features
from ..morphology.splitter import LONGEST_WORD
from ..morphology.tables import shape_of
from ..text.spelling import fold, normalize
from .identification import is_word
from .lexicon import DIALECTS, shipped_rows
from .readings import Piece, Reader

# Each clitic or doubt multiplies the likelihood of an analysis by this.
_DOUBT_FACTOR = 0.3


@cache
def _reader() -> Reader:
    return Reader(row for dialect in DIALECTS for row in shipped_rows(dialect))


def _likelihood(analysis: Analysis) -> float:
    doubts = analysis.tag.count("+") + analysis.classical + (analysis.lapse == MISSPELT)
    return (lemma_count(analysis) + 1) * _DOUBT_FACTOR**doubts


def _letter_features(word: str) -> list[str]:
    marked = f"<{fold(word)}>"
    lines = []
    for length in (3, 4):
        for start in range(1, len(marked) - length):
            lines.append(f"inner {marked[start : start + length]}")
    lines.append(f"opening {len(word)} {marked[:3]}")
    lines.append(f"closing {len(word)} {marked[-3:]}")
    for length in (2, 3):
        lines.append(f"ends {marked[:length]} {marked[-length:]}")
    return lines


def _outline(pieces: list[Piece], core: Piece) -> str:
    """The word's clitics in standard Arabic, around the kind of its core."""
    parts = []
    for piece in pieces:
        if piece is not core:
            parts.append(piece.standard or piece.letters)
        elif piece.pos == "VERB":
            parts.append("verb")
        elif piece.standard is None:
            parts.append("word")
        else:
            parts.append("mapped")
    return " ".join(parts)


def _core_of(word: str) -> Piece:
    return max(_reader().pieces[word], key=lambda piece: (piece.pos == "VERB", len(piece.letters)))


def _reading_features(word: str, core: Piece, of_standard: str) -> list[str]:
    standard = core.standard or core.letters
    lines = _letter_features(word)
    lines.append(f"read {_outline(_reader().pieces[word], core)}")
    lines.append(f"read as {standard}")
    if core.standard:
        for line in of_standard.split("\n"):
            if line.startswith(("tag", "lemma")):
                lines.append(f"read {line}")
    best = max(candidates(standard), key=_likelihood, default=None)
    if best:
        for trait in (best.tag, best.pos, best.stem.category, shape_of(best.stem.vowelled)):
            lines.append(f"likeliest {trait}")
    return lines


def _new_readings(words: list[str]) -> Iterator[list[str]]:
    cores = list(map(_core_of, words))
    of_standards = tag_and_lemma_features(analysis_arrays([core.standard or "" for core in cores]))
    return map(_reading_features, words, cores, of_standards)


_READINGS = BatchMemo(_new_readings, LIMIT_OF_LARGE)


def _dialect_features(word: str, dialect: str) -> list[str]:
    marked = f"<{fold(word)}>"
    return [f"in {dialect} {part}" for part in ("", marked, marked[:3], marked[-3:])]


class DialectDescriber:
    def settings(self, batch: Batch) -> list[str]:
        """The likeliest dialect, which only a Doc can tell."""
        assert isinstance(batch, DocBatch)
        return [max(doc.cats, key=doc.cats.__getitem__, default="") for doc in batch.docs]

    def features(self, words: Sequence[str], setting: str) -> list[bytes]:
        shared = arabic_features(words)
        readable = [word for word in words if is_word(word) and len(word) <= LONGEST_WORD]
        readings = dict(zip(readable, _READINGS.many(list(map(normalize, readable))), strict=True))
        features = []
        for word, common in zip(words, shared, strict=True):
            lines = ["", *_dialect_features(word, setting), *readings.get(word, ())]
            features.append(common + "\n".join(lines).encode())
        return features
