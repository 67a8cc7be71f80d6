"""How probable an analysis is out of context: its stem's frequency, times its affixes' given that kind of stem.

`corpus/arabic/frequencies.py` estimates the three tables.
"""

import zlib
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import srsly

from ..util.shipped import FOLDER
from .tables import WITH_ARTICLE, Morpheme

if TYPE_CHECKING:
    from .analyzer import Analysis, Frame

FILE = FOLDER / "lexicon/frequencies.msgpack"
# For each lapse, how often writers spell a word so.
LAPSE_RATES = (1.0, 0.1, 0.003)
# What a stem or an affix that was never met is taken to have.
UNSEEN_STEM = 0.003
UNSEEN_AFFIX = 1e-5


class Frequencies(NamedTuple):
    """`stems` are in millionths of all words, and the affixes are shares."""

    stems: dict[int, float]
    prefixes: dict[str, float]
    suffixes: dict[str, float]


@cache
def frequencies() -> Frequencies:
    tables = srsly.read_msgpack(FILE)
    stems = dict(zip(tables["stem_keys"].tolist(), tables["stems"].tolist(), strict=True))
    return Frequencies(stems, tables["prefixes"], tables["suffixes"])


def stem_key(stem: Morpheme) -> int:
    """A checksum, so that the table holds none of the lexicon's text."""
    return zlib.crc32(f"{stem.lemma} {stem.vowelled} {stem.category} {stem.tags}".encode())


def prefix_key(frame: "Frame") -> tuple[str, str]:
    """The kind of stem, and the prefix."""
    article = WITH_ARTICLE if frame.category.endswith(WITH_ARTICLE) else ""
    return "+".join(frame.stem_tags) + article, "+".join(frame.prefix.tags)


def suffix_key(frame: "Frame") -> tuple[str, str]:
    return f"{frame.category} {'+'.join(frame.stem_tags)}", "+".join(frame.suffix.tags)


def with_frequency(stem: Morpheme) -> Morpheme:
    return stem._replace(frequency=frequencies().stems.get(stem_key(stem), UNSEEN_STEM))


def affix_share(frame: "Frame") -> float:
    """How often a stem of the frame's kind has its prefix and suffix."""
    tables = frequencies()
    prefix = tables.prefixes.get("\t".join(prefix_key(frame)), UNSEEN_AFFIX)
    suffix = tables.suffixes.get("\t".join(suffix_key(frame)), UNSEEN_AFFIX)
    return prefix * suffix


def frequency(analysis: "Analysis") -> float:
    """How often, in a million words, this word is expected with this analysis."""
    return analysis.stem.frequency * analysis.frame.share * LAPSE_RATES[analysis.lapse]
