"""Every stem of the lexicons, ready to use and mapped from disk. `corpus/arabic/lexicon.py` builds the table.

It holds none of the text of Buckwalter's entries. A stem that comes from one has the entry's place in his table, and
only what differs from it.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold
from ..util.shipped import FOLDER
from .affix_search import MorphemeKeys, spelling_key, variants
from .tables import WITH_ARTICLE, Morpheme, headword, stem_headings, stem_texts, unvowelled

SHIPPED = FOLDER / "lexicon/stems"
# The frequency of a stem that was never met, in millionths of all words.
UNSEEN_STEM = 0.003
# The last letters that a stem may change or lose and still be its lemma.
_UNSTEADY_ENDINGS = "هياءؤئ"

# Several times quicker than the constructor, which is written in Python.
_morpheme = partial(tuple.__new__, Morpheme)


class Row(NamedTuple):
    """`place` is that of the entry of Buckwalter's that the stem comes from, or 0. A derived stem is made by rule."""

    stem: Morpheme
    place: int = 0
    is_derived: bool = False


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
    return "\t".join([str(row.place or ""), spelling, *texts]).encode()


def _from_line(line: str, category: str, tags: tuple[str, ...], frequency: float, is_own_lemma: bool) -> Morpheme:
    place, spelling, vowelled, gloss, lemma, root = line.split("\t")
    if place:
        listed_vowelled, listed_gloss = stem_texts(int(place))
        listed_lemma, listed_root = stem_headings(int(place))
        vowelled = vowelled or listed_vowelled
        gloss = gloss or listed_gloss
        lemma = lemma or listed_lemma
        root = root or listed_root
    spelling = spelling or unvowelled(vowelled)
    return _morpheme((spelling, vowelled, category, gloss, tags, lemma, root, False, frequency, is_own_lemma))


def write_table(rows: Iterable[Row], folder: Path = SHIPPED) -> None:
    """The stems of one spelling keep their order. All have the frequency of an unseen stem."""
    distinct: dict[Morpheme, Row] = {}
    for row in rows:
        distinct.setdefault(row.stem, row)
    keyed = [(spelling_key(stem.spelling), row) for stem, row in distinct.items()]
    keyed.sort(key=lambda pair: pair[0])
    lines = [_to_line(row) for _, row in keyed]
    folder.mkdir(parents=True, exist_ok=True)
    numpy.save(folder / "keys", numpy.array([key for key, _ in keyed], "int64"))
    category_names, categories = numpy.unique([row.stem.category for _, row in keyed], return_inverse=True)
    numpy.save(folder / "category_names", category_names)
    numpy.save(folder / "categories", categories.astype("int16"))
    tag_names, tags = numpy.unique(["+".join(row.stem.tags) for _, row in keyed], return_inverse=True)
    numpy.save(folder / "tag_names", tag_names)
    numpy.save(folder / "tags", tags.astype("int16"))
    numpy.save(folder / "variants", variants([row.stem.spelling for _, row in keyed]))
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
        def mapped(name: str) -> ndarray:
            return numpy.asarray(numpy.load(folder / f"{name}.npy", mmap_mode="r"))

        self.keys = MorphemeKeys(mapped("keys"), mapped("categories"), mapped("variants"))
        self.tags = mapped("tags")
        self.frequencies = mapped("frequencies")
        self.is_own_lemma = mapped("is_own_lemma")
        self.category_names: list[str] = mapped("category_names").tolist()
        self.tag_names = [tuple(text.split("+")) for text in mapped("tag_names").tolist()]
        # A memoryview gives one number at a time much faster than an array does.
        self._categories = self.keys.categories.data
        self._tags = self.tags.data
        self._frequencies = self.frequencies.data
        self._starts = mapped("starts").data
        self._lines = mapped("lines").data
        self._is_derived = mapped("is_derived").data
        self._is_own_lemma = self.is_own_lemma.data

    def _line(self, row: int) -> str:
        return str(self._lines[self._starts[row] : self._starts[row + 1]], "utf-8")

    def stem(self, row: int) -> Morpheme:
        category = self.category_names[self._categories[row]]
        tags = self.tag_names[self._tags[row]]
        return _from_line(self._line(row), category, tags, self._frequencies[row], bool(self._is_own_lemma[row]))

    def __iter__(self) -> Iterator[Row]:
        for row, is_derived in enumerate(self._is_derived):
            place, _, _ = self._line(row).partition("\t")
            yield Row(self.stem(row), int(place or 0), bool(is_derived))
