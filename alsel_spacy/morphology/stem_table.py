"""Every stem of the lexicons, ready to use and mapped from disk. `corpus/arabic/lexicon.py` builds the table.

It holds none of the text of Buckwalter's entries. A stem that comes from one has the entry's place in his table, and
only what differs from it.
"""

import zlib
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from sys import intern
from typing import NamedTuple

import numpy

from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold
from ..util.shipped import FOLDER
from .tables import FOLD, WITH_ARTICLE, Morpheme, headword, stem_headings, stem_texts, unvowelled

SHIPPED = FOLDER / "lexicon/stems"
# The frequency of a stem that was never met, in millionths of all words.
UNSEEN_STEM = 0.003
# The last letters that a stem may change or lose and still be its lemma.
_UNSTEADY_ENDINGS = "هياءؤئ"
# The search for a key begins at the bucket of its highest bits.
_BUCKET_BITS = 17
_SHIFT = 32 - _BUCKET_BITS

# Several times quicker than the constructor, which is written in Python.
_morpheme = partial(tuple.__new__, Morpheme)


class Row(NamedTuple):
    """`place` is that of the entry of Buckwalter's that the stem comes from, or 0. A derived stem is made by rule."""

    stem: Morpheme
    place: int = 0
    is_derived: bool = False


def _key(folded: str) -> int:
    return zlib.crc32(folded.encode())


@cache
def _tags(text: str) -> tuple[str, ...]:
    return tuple(text.split("+"))


def _is_own_lemma(stem: Morpheme) -> bool:
    if stem.category.endswith(WITH_ARTICLE):
        return True
    lemma = from_buckwalter(headword(stem.lemma))
    own = from_buckwalter(stem.vowelled)
    has_same_letters = fold(lemma).rstrip(_UNSTEADY_ENDINGS) == fold(own).rstrip(_UNSTEADY_ENDINGS)
    return has_same_letters and lemma[1:2] == own[1:2]


def _to_line(row: Row) -> bytes:
    stem = row.stem
    texts = [stem.vowelled, stem.gloss, stem.lemma, stem.root]
    if row.place:
        listed = [*stem_texts(row.place), *stem_headings(row.place)]
        texts = ["" if own == his else own for own, his in zip(texts, listed, strict=True)]
    spelling = "" if stem.spelling == unvowelled(stem.vowelled) else stem.spelling
    return "\t".join([str(row.place or ""), stem.category, "+".join(stem.tags), spelling, *texts]).encode()


def _from_line(line: str, frequency: float, is_own_lemma: bool) -> Morpheme:
    place, category, tags, spelling, vowelled, gloss, lemma, root = line.split("\t")
    if place:
        listed_vowelled, listed_gloss = stem_texts(int(place))
        listed_lemma, listed_root = stem_headings(int(place))
        vowelled = vowelled or listed_vowelled
        gloss = gloss or listed_gloss
        lemma = lemma or listed_lemma
        root = root or listed_root
    spelling = spelling or unvowelled(vowelled)
    category = intern(category)
    return _morpheme((spelling, vowelled, category, gloss, _tags(tags), lemma, root, False, frequency, is_own_lemma))


def write_table(rows: Iterable[Row], folder: Path = SHIPPED) -> None:
    """The stems of one spelling keep their order. All have the frequency of an unseen stem."""
    distinct: dict[Morpheme, Row] = {}
    for row in rows:
        distinct.setdefault(row.stem, row)
    keyed = [(_key(stem.spelling.translate(FOLD)), row) for stem, row in distinct.items()]
    keyed.sort(key=lambda pair: pair[0])
    lines = [_to_line(row) for _, row in keyed]
    folder.mkdir(parents=True, exist_ok=True)
    numpy.save(folder / "keys", numpy.array([key for key, _ in keyed], "uint32"))
    numpy.save(folder / "starts", numpy.cumsum([0, *map(len, lines)], dtype="uint32"))
    numpy.save(folder / "lines", numpy.frombuffer(b"".join(lines), "uint8"))
    numpy.save(folder / "is_derived", numpy.array([row.is_derived for _, row in keyed]))
    numpy.save(folder / "is_own_lemma", numpy.array([_is_own_lemma(row.stem) for _, row in keyed]))
    write_frequencies([UNSEEN_STEM] * len(lines), folder)


def write_frequencies(frequencies: list[float], folder: Path = SHIPPED) -> None:
    """One for each stem, in the table's order."""
    numpy.save(folder / "frequencies", numpy.array(frequencies, "float32"))


class StemTable:
    def __init__(self, folder: Path = SHIPPED) -> None:
        def mapped(name: str) -> memoryview:
            """A memoryview gives one number at a time much faster than an array does."""
            return numpy.load(folder / f"{name}.npy", mmap_mode="r").data

        self._keys = mapped("keys")
        self._starts = mapped("starts")
        self._lines = mapped("lines")
        self._is_derived = mapped("is_derived")
        self._is_own_lemma = mapped("is_own_lemma")
        self._frequencies = mapped("frequencies")
        lowest_keys = numpy.arange((1 << _BUCKET_BITS) + 1) << _SHIFT
        self._bucket_starts = numpy.searchsorted(self._keys, lowest_keys).astype("int32").data

    def _line(self, row: int) -> str:
        return str(self._lines[self._starts[row] : self._starts[row + 1]], "utf-8")

    def _stem(self, row: int) -> Morpheme:
        return _from_line(self._line(row), self._frequencies[row], bool(self._is_own_lemma[row]))

    def __iter__(self) -> Iterator[Row]:
        for row, is_derived in enumerate(self._is_derived):
            place, _, _ = self._line(row).partition("\t")
            yield Row(self._stem(row), int(place or 0), bool(is_derived))

    def spelt(self, folded: str) -> tuple[Morpheme, ...]:
        key = _key(folded)
        bucket = key >> _SHIFT
        stems = []
        for row in range(self._bucket_starts[bucket], self._bucket_starts[bucket + 1]):
            if self._keys[row] == key:
                stem = self._stem(row)
                if stem.spelling.translate(FOLD) == folded:  # another spelling may have the same key
                    stems.append(stem)
        return tuple(stems)
