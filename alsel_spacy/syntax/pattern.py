"""A small pattern language over tags: `head=~VV NUM|DET? obj=~NN`.

An element is `[name=]tags[?*+]`. Its tags are parted by `|`; `~NN` also takes NN with any clitics.
"""

import re
import sys
from collections.abc import Iterator, Sequence

import numpy
from numpy import ndarray

from ..util.errors import InputError
from .kernels import FEWEST, match

MAX_ELEMENTS = 12

_ELEMENT = re.compile(r"(?:(?P<name>[a-z][a-z:]*)=)?(?P<tags>~?[A-Z_]\S*?)(?P<repeat>[?*+]?)")
_REPEATS = {"": (1, 1), "?": (0, 1), "*": (0, sys.maxsize), "+": (1, sys.maxsize)}


def _fits(tag: str, wanted: Sequence[str]) -> bool:
    for option in wanted:
        if option.startswith("~"):
            if option[1:] in tag.split("+"):
                return True
        elif option == tag:
            return True
    return False


class TagPattern:
    """Each element has a name or None, the tags that it takes, and the fewest and most words that it takes."""

    def __init__(self, source: str) -> None:
        elements = [_ELEMENT.fullmatch(text) for text in source.split()]
        if not 0 < len(elements) <= MAX_ELEMENTS:
            raise InputError(f"the pattern '{source}' needs between 1 and {MAX_ELEMENTS} elements")
        self.names: list[str | None] = []
        self._tags: list[list[str]] = []
        repeats = []
        for number, element in enumerate(elements, 1):
            if not element or (element["name"] and element["repeat"]):
                raise InputError(f"cannot read element {number} of '{source}': write name=TAG|TAG or TAG?")
            self.names.append(element["name"])
            self._tags.append(element["tags"].split("|"))
            repeats.append(_REPEATS[element["repeat"]])
        self.repeats = numpy.array(repeats, "int64")
        self.required = int(self.repeats[:, FEWEST].sum())

    def fit(self, tag: str) -> int:
        """A bit for each element that takes `tag`."""
        return sum(_fits(tag, wanted) << bit for bit, wanted in enumerate(self._tags))

    def spans(self, fits: ndarray, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Matches among the words `start` to `end`, from left to right, that do not overlap."""
        places = numpy.empty(len(self.repeats) + 1, "int64")
        while start < end:
            if match(fits, start, end, self.repeats, places) and places[-1] > start:
                yield start, int(places[-1])
                start = int(places[-1])
            else:
                start += 1
