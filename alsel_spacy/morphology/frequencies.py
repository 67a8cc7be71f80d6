"""How probable an analysis is out of context: its stem's frequency, times its affixes' given that kind of stem.

`corpus/arabic/frequencies.py` estimates both.
"""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import srsly

from ..util.shipped import FOLDER
from .tables import WITH_ARTICLE

if TYPE_CHECKING:
    from .analyzer import Frame

FILE = FOLDER / "lexicon/frequencies.msgpack"
# For each lapse, how often writers spell a word so.
LAPSE_RATES = (1.0, 0.1, 0.003)
# What an affix that was never met is taken to have.
UNSEEN_AFFIX = 1e-5


class Frequencies(NamedTuple):
    """Each affix's share of the words with a kind of stem. A stem has its own frequency."""

    prefixes: dict[str, float]
    suffixes: dict[str, float]


@cache
def frequencies() -> Frequencies:
    return Frequencies(**srsly.read_msgpack(FILE))


def prefix_key(frame: "Frame") -> tuple[str, str]:
    """The kind of stem, and the prefix."""
    article = WITH_ARTICLE if frame.category.endswith(WITH_ARTICLE) else ""
    return "+".join(frame.stem_tags) + article, "+".join(frame.prefix.tags)


def suffix_key(frame: "Frame") -> tuple[str, str]:
    return f"{frame.category} {'+'.join(frame.stem_tags)}", "+".join(frame.suffix.tags)


def affix_share(frame: "Frame") -> float:
    """How often a stem of the frame's kind has its prefix and suffix."""
    tables = frequencies()
    prefix = tables.prefixes.get("\t".join(prefix_key(frame)), UNSEEN_AFFIX)
    suffix = tables.suffixes.get("\t".join(suffix_key(frame)), UNSEEN_AFFIX)
    return prefix * suffix
