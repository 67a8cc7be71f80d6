"""The sentence pairs that a lexicon's examples come from: each once, and no more than there is room for."""

from array import array
from collections.abc import Iterator
from hashlib import blake2b

import numpy
from numpy import ndarray

from ..util.storage import StoredPairs

# Before compression. It is about 200,000 pairs of 14 words.
MAX_BYTES = 60_000_000


class ExampleSentences:
    """They wait on disk until all the entries have been seen."""

    def __init__(self) -> None:
        self._pairs = StoredPairs()
        self._numbers: dict[bytes, int] = {}
        self._sizes = array("q")
        self._worths = array("d")

    def add(self, source: str, target: str, *, links: int, rank: int) -> int:
        """The pair's number. It is an example of this `rank`, from 0, for a translation with so many `links`."""
        text = f"{source}\0{target}".encode()
        number = self._numbers.setdefault(blake2b(text, digest_size=12).digest(), len(self._numbers))
        if number == len(self._pairs):
            self._pairs.append(source, target)
            self._sizes.append(len(text) - 1)
            self._worths.append(0)
        # A rare translation's only example is worth more than a fairly common one's third.
        self._worths[number] += links / (1 + rank) ** 3
        return number

    def kept(self) -> ndarray:
        """Whether there is room for each pair."""
        best_first = numpy.argsort(-numpy.array(self._worths), kind="stable")
        is_kept = numpy.zeros(len(best_first), "bool")
        is_kept[best_first] = numpy.array(self._sizes)[best_first].cumsum() <= MAX_BYTES
        return is_kept

    def texts(self) -> Iterator[bytes]:
        """Each pair's source and then its target. Both are empty if it is not kept."""
        for number, is_kept in enumerate(self.kept().tolist()):
            yield from map(str.encode, self._pairs[number] if is_kept else ("", ""))
