"""The compiled search for every prefix, stem and suffix that spell a word and may stand together."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.hashing import text_key
from ..ml.jit import inlined_kernel, kernel
from .tables import FOLD

# How far a word is from an analysis's standard spelling.
STANDARD = 0
NO_HAMZA = 1
MISSPELT = 2

# One analysis: its `frame_number`, its stem's place, and its lapse.
FOUND = numpy.dtype([("frame", "int64"), ("stem", "int32"), ("lapse", "int32")])

# Each part of a frame's number is less than this.
_RADIX = 1 << 15
_BYTES = bytes(range(256))
_FOLDED = numpy.frombuffer(_BYTES.decode("latin-1").translate(FOLD).encode("latin-1"), "uint8")
_WITHOUT_HAMZA = numpy.frombuffer(_BYTES.translate(bytes.maketrans(b"><|", b"AAA")), "uint8")
_TA_MARBUTA = ord("p")


class MorphemeKeys(NamedTuple):
    """For each of some morphemes, its `spelling_key`, its category's number and its `variants`. The keys ascend."""

    keys: ndarray
    categories: ndarray
    variants: ndarray


class SearchTables(NamedTuple):
    """`fits` says which may stand together, by the categories of a prefix, a suffix and a stem."""

    prefixes: MorphemeKeys
    stems: MorphemeKeys
    suffixes: MorphemeKeys
    # The number of each stem's tags.
    stem_tags: ndarray
    fits: ndarray
    longest_affix: int


def spelling_key(spelling: str) -> int:
    """It is the same for the letters that writers confuse."""
    return text_key(_FOLDED[numpy.frombuffer(spelling.encode(), "uint8")])


def variants(spellings: Sequence[str]) -> ndarray:
    """What their keys leave out. Each has a row, with the letters that folding changes in their places, and else 0."""
    padded = numpy.array([spelling.encode() for spelling in spellings])
    letters = padded.view("uint8").reshape(len(spellings), -1)
    return letters * (letters != _FOLDED[letters])


@inlined_kernel
def frame_number(prefix: int, suffix: int, category: int, stem_tags: int) -> int:
    return ((prefix * _RADIX + suffix) * _RADIX + category) * _RADIX + stem_tags


def frame_parts(number: int) -> tuple[int, int, int, int]:
    """The arguments of `frame_number`."""
    number, stem_tags = divmod(number, _RADIX)
    number, category = divmod(number, _RADIX)
    prefix, suffix = divmod(number, _RADIX)
    return prefix, suffix, category, stem_tags


@inlined_kernel
def _spelt(morphemes: MorphemeKeys, folded: ndarray) -> range:
    """The places of those that have these letters."""
    keys = morphemes.keys
    key = text_key(folded)
    first = numpy.searchsorted(keys, key)
    end = first
    while end < len(keys) and keys[end] == key:
        end += 1
    return range(first, end)


@kernel
def _search(tables: SearchTables, folded: ndarray, starts: ndarray) -> list[tuple[int, int, int, int, int, int]]:
    """The places of a word, its prefix, stem and suffix, and where the stem starts and ends among all the letters."""
    prefixes, stems, suffixes, _, fits, longest_affix = tables
    found = []
    for word in range(len(starts) - 1):
        start = starts[word]
        end = starts[word + 1]
        for stem_start in range(start, min(start + longest_affix + 1, end)):
            own_prefixes = _spelt(prefixes, folded[start:stem_start])
            if not len(own_prefixes):
                continue
            for stem_end in range(end, max(end - longest_affix - 1, stem_start), -1):
                own_suffixes = _spelt(suffixes, folded[stem_end:end])
                if not len(own_suffixes):
                    continue
                for stem in _spelt(stems, folded[stem_start:stem_end]):
                    for prefix in own_prefixes:
                        for suffix in own_suffixes:
                            if fits[prefixes.categories[prefix], suffixes.categories[suffix], stems.categories[stem]]:
                                found.append((word, prefix, stem, suffix, stem_start, stem_end))
    return found


@inlined_kernel
def _respell(letters: ndarray, own_variants: ndarray) -> None:
    """In place, as a morpheme with these letters spells them."""
    for n in range(len(letters)):
        letters[n] = own_variants[n] or _FOLDED[letters[n]]


@inlined_kernel
def _lapse(written: ndarray, standard: ndarray) -> int:
    is_standard = True
    lacks_only_hamzas = True
    for n in range(len(written)):
        is_standard &= written[n] == standard[n]
        lacks_only_hamzas &= written[n] == _WITHOUT_HAMZA[standard[n]]
    if is_standard:
        return STANDARD
    return NO_HAMZA if lacks_only_hamzas else MISSPELT


@kernel
def _analyse(tables: SearchTables, written: ndarray, starts: ndarray) -> tuple[ndarray, ndarray]:
    """The analyses, and how many each word has."""
    prefixes, stems, suffixes, stem_tags, _, _ = tables
    standard = _FOLDED[written]
    matches = _search(tables, standard, starts)
    found = numpy.empty(len(matches), FOUND)
    counts = numpy.zeros(len(starts) - 1, numpy.int64)
    total = 0
    for word, prefix, stem, suffix, stem_start, stem_end in matches:
        start = starts[word]
        end = starts[word + 1]
        _respell(standard[start:stem_start], prefixes.variants[prefix])
        _respell(standard[stem_start:stem_end], stems.variants[stem])
        _respell(standard[stem_end:end], suffixes.variants[suffix])
        if written[end - 1] == _TA_MARBUTA and standard[end - 1] != _TA_MARBUTA:
            continue  # nobody writes ة for ه
        found[total]["frame"] = frame_number(prefix, suffix, stems.categories[stem], stem_tags[stem])
        found[total]["stem"] = stem
        found[total]["lapse"] = _lapse(written[start:end], standard[start:end])
        counts[word] += 1
        total += 1
    return found[:total], counts


def search(tables: SearchTables, words: Sequence[str]) -> list[bytes]:
    """Each word's `FOUND` records, packed. Shorter prefixes come first, and then shorter suffixes."""
    encoded = [word.encode() for word in words]
    letters = numpy.frombuffer(b"".join(encoded), "uint8")
    starts = numpy.array([0, *accumulate(map(len, encoded))])
    found, counts = _analyse(tables, letters, starts)
    packed = found.tobytes()
    ends = accumulate((counts * FOUND.itemsize).tolist(), initial=0)
    return [packed[start:end] for start, end in pairwise(ends)]
