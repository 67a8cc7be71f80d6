"""The compiled search for every prefix, stem and suffix that spell a word and may stand together."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.hashing import text_key
from ..ml.jit import inlined_kernel, kernel


class MorphemeKeys(NamedTuple):
    """For each of some morphemes, the key of its folded spelling and the number of its category. The keys ascend."""

    keys: ndarray
    categories: ndarray


class SearchTables(NamedTuple):
    """`fits` says which may stand together, by the categories of a prefix, a suffix and a stem."""

    prefixes: MorphemeKeys
    stems: MorphemeKeys
    suffixes: MorphemeKeys
    fits: ndarray
    longest_affix: int


def spelling_key(folded: str) -> int:
    return text_key(numpy.frombuffer(folded.encode(), "uint8"))


@inlined_kernel
def _spelt(morphemes: MorphemeKeys, letters: ndarray) -> range:
    """The places of those that have these letters."""
    keys = morphemes.keys
    key = text_key(letters)
    first = numpy.searchsorted(keys, key)
    end = first
    while end < len(keys) and keys[end] == key:
        end += 1
    return range(first, end)


@kernel
def _search(tables: SearchTables, letters: ndarray, starts: ndarray) -> list[tuple[int, int, int, int]]:
    prefixes, stems, suffixes, fits, longest_affix = tables
    found = []
    for number in range(len(starts) - 1):
        word = letters[starts[number] : starts[number + 1]]
        for prefix_length in range(min(longest_affix + 1, len(word))):
            own_prefixes = _spelt(prefixes, word[:prefix_length])
            if not len(own_prefixes):
                continue
            for suffix_length in range(min(longest_affix + 1, len(word) - prefix_length)):
                stem_end = len(word) - suffix_length
                own_suffixes = _spelt(suffixes, word[stem_end:])
                if not len(own_suffixes):
                    continue
                for stem in _spelt(stems, word[prefix_length:stem_end]):
                    for prefix in own_prefixes:
                        for suffix in own_suffixes:
                            if fits[prefixes.categories[prefix], suffixes.categories[suffix], stems.categories[stem]]:
                                found.append((number, prefix, stem, suffix))
    return found


def search(tables: SearchTables, folded_words: Sequence[str]) -> list[tuple[int, int, int, int]]:
    """The places of a word, its prefix, stem and suffix. Shorter prefixes come first, and then shorter suffixes."""
    encoded = [word.encode() for word in folded_words]
    letters = numpy.frombuffer(b"".join(encoded), "uint8")
    starts = numpy.array([0, *accumulate(map(len, encoded))])
    return _search(tables, letters, starts)
