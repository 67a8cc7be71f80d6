"""What a user decides about words and terms, as the rows of a glossary."""

import re
from typing import NamedTuple

from ..morphology.english_irregular import IRREGULAR
from .citation import variant_key

# The status of a translation in the lexicon. One that nobody has decided on has none.
ACCEPTED = "accepted"
FORBIDDEN = "forbidden"


class Decision(NamedTuple):
    """Use `target` for `source`, or never use it. `pos`, if given, tells a noun from a verb spelt alike.

    A `note` is about the source's whole entry. With no target, it is all that the decision says.
    """

    source: str
    target: str
    forbid: bool = False
    pos: str = ""
    note: str = ""


def _singular(word: str) -> str:
    word = IRREGULAR["NOUN"].get(word, word)
    word = re.sub("(?<=..)ies$", "y", word)
    return re.sub("(?<=[sxzh])es?$|(?<=..[^s])s$", "", word)


def wording(translation: str) -> str:
    """What the spellings of one translation have in common. "vaccines" is "vaccine", and "vaccination" is not."""
    return variant_key(" ".join(map(_singular, translation.lower().split())))
