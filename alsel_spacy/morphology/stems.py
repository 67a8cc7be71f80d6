"""All the stems: Buckwalter's, corrected, and then the modern lexicon's. `corpus/arabic/lexicon.py` builds the file."""

import zlib
from collections.abc import Iterator, Mapping
from sys import intern
from typing import NamedTuple

import srsly

from ..util.shipped import FOLDER
from .tables import WITH_ARTICLE, WITHOUT_ARTICLE, BuckwalterStems, Morpheme, shared_tags, unvowelled

FILE = FOLDER / "lexicon/stems.msgpack"
NAME = "NOUN_PROP"
# As a correction's lemma: the stem is a headword in its own spelling.
OWN_SPELLING = "="
# The part of a verb's category that denies it an object.
INTRANSITIVE = "_intr"

_SUN_LETTERS = "tvd*rzs$SDTZln"
_FEMININE_CATEGORIES = ("Nap", "Nap_L", "Napdu", "Napdu_L", "NapAt", "NapAt_L")


class Correction(NamedTuple):
    """A stem's right lemma, if it needs one, and its word classes with a space between them."""

    lemma: str
    classes: str
    is_transitive: bool = False


def correction_key(stem: Morpheme) -> str:
    """A checksum, so that the file holds none of Buckwalter's entries."""
    text = f"{stem.lemma} {stem.vowelled} {stem.category} {stem.tags}"
    return f"{zlib.crc32(text.encode()):x}"


def with_article(vowelled: str) -> str:
    """Al$~amos for $amos, and Aloqamar for qamar."""
    if vowelled[0] in _SUN_LETTERS:
        return f"Al{vowelled[0]}~{vowelled[1:]}"
    return f"Alo{vowelled}"


def own_headword(stem: Morpheme) -> str:
    """The stem as a word, with the ة that its category calls for."""
    return stem.vowelled + "ap" if stem.category in _FEMININE_CATEGORIES else stem.vowelled


def _by_article(stem: Morpheme) -> Iterator[Morpheme]:
    """A name that may take the article becomes two stems, because the article is part of a name's lemma."""
    may_take_article = stem.category.startswith("N") and stem.category != "Nprop"
    if stem.tags != (NAME,) or not may_take_article or stem.lemma.startswith("Al"):
        yield stem
        return
    yield stem._replace(category=stem.category + WITHOUT_ARTICLE)
    yield stem._replace(category=stem.category + WITH_ARTICLE, lemma=with_article(stem.lemma))


def corrected(stem: Morpheme, corrections: Mapping[str, Correction]) -> Iterator[Morpheme]:
    """One of Buckwalter's stems, once for each of its word classes."""
    correction = corrections.get(correction_key(stem))
    if correction is None:
        yield from _by_article(stem)
        return
    lemma, classes, is_transitive = correction
    if is_transitive:
        stem = stem._replace(category=stem.category.replace(INTRANSITIVE, ""))
    if lemma == OWN_SPELLING:
        lemma = own_headword(stem) + "_1"
    for word_class in classes.split():
        yield from _by_article(stem._replace(lemma=lemma or stem.lemma, tags=shared_tags(word_class)))


def to_line(stem: Morpheme) -> str:
    return "\t".join([stem.vowelled, stem.category, stem.gloss, stem.tags[0], stem.lemma, stem.root])


def _from_line(line: str) -> Morpheme:
    vowelled, category, gloss, tag, lemma, root = line.split("\t")
    return Morpheme(unvowelled(vowelled), vowelled, intern(category), gloss, shared_tags(tag), lemma, root)


class Stems:
    """The stems of each folded spelling in `spellings`. They are parsed each time that they are asked for."""

    def __init__(self) -> None:
        self._buckwalter = BuckwalterStems()
        modern = srsly.read_msgpack(FILE)
        self._modern_lines: dict[str, str] = modern["stems"]
        self._corrections: dict[str, Correction] = modern["corrections"]

    @property
    def spellings(self) -> set[str]:
        return self._buckwalter.last_line.keys() | self._modern_lines.keys()

    @property
    def verb_spellings(self) -> list[str]:
        """Every spelling that has a verb, and a few others."""
        modern = [spelling for spelling, lines in self._modern_lines.items() if "\tVERB" in lines]
        return self._buckwalter.verb_spellings + modern

    def __contains__(self, folded: str) -> bool:
        return folded in self._buckwalter.last_line or folded in self._modern_lines

    def __getitem__(self, folded: str) -> tuple[Morpheme, ...]:
        stems: list[Morpheme] = []
        if folded in self._buckwalter.last_line:
            for stem in self._buckwalter[folded]:
                stems.extend(corrected(stem, self._corrections))
        stems.extend(map(_from_line, self._modern_lines.get(folded, "").splitlines()))
        return tuple(dict.fromkeys(stems))
