"""Estimate how common each stem and affix of the lexicons is, by expectation maximisation.

The evidence is vowelled prose, where most words have one analysis, and wordfreq's counts of modern word forms. No
output of a tagger comes into it.
"""

import gzip
import zipfile
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy
import srsly
from numpy import ndarray

from alsel_spacy import normalize
from alsel_spacy.morphology import frequencies
from alsel_spacy.morphology.analyzer import allowed_by_diacritics, candidates
from alsel_spacy.text.spelling import has_arabic

from ..fetch import downloaded
from .texts import VOWELLED_SOURCES, vowelled_passages

# How many of wordfreq's forms are used, and how many words of vowelled text they weigh as much as.
_FORMS = 250_000
_FORMS_WEIGHT = 2_500_000
_ROUNDS = 15
# How much of a stem's count follows from its lemma's other stems.
_SMOOTHING = 0.1


def _word_counts() -> Counter[str]:
    with zipfile.ZipFile(downloaded("wordfreq")) as archive:
        packed = gzip.decompress(archive.read("wordfreq/data/large_ar.msgpack.gz"))
    # After a header, list n has the words whose frequency is 10 ** (-n / 100).
    _, *by_frequency = srsly.msgpack_loads(packed)
    forms = [(word, 10 ** (-n / 100)) for n, words in enumerate(by_frequency) for word in words if has_arabic(word)]
    counts: Counter = Counter({word: share * _FORMS_WEIGHT for word, share in forms[:_FORMS]})
    for source in VOWELLED_SOURCES:
        counts.update(word for passage in vowelled_passages(source) for word in passage if has_arabic(word))
    return counts


class _Numbered(NamedTuple):
    """Each item's number, and the distinct items in the order of their numbers."""

    numbers: ndarray
    distinct: list

    @classmethod
    def of(cls, items: Iterable[Hashable]) -> "_Numbered":
        known: dict[Hashable, int] = {}
        numbers = numpy.array([known.setdefault(item, len(known)) for item in items])
        return cls(numbers, list(known))

    def sums(self, weights: ndarray) -> ndarray:
        return numpy.bincount(self.numbers, weights)


def _shares(counts: ndarray, groups: _Numbered) -> ndarray:
    return counts / groups.sums(counts)[groups.numbers]


def main() -> None:
    counts = _word_counts()
    analyses = []
    word_numbers = []
    for n, word in enumerate(counts):
        found = candidates(normalize(word))
        found = found if word == normalize(word) else allowed_by_diacritics(word, found)
        analyses += found
        word_numbers += [n] * len(found)
    words = numpy.array(word_numbers)
    word_counts = numpy.array(list(counts.values()))[words]
    lapse_rates = numpy.array([frequencies.LAPSE_RATES[analysis.lapse] for analysis in analyses])
    stems = _Numbered.of(analysis.stem for analysis in analyses)
    prefixes = _Numbered.of(frequencies.prefix_key(analysis.frame) for analysis in analyses)
    suffixes = _Numbered.of(frequencies.suffix_key(analysis.frame) for analysis in analyses)
    prefix_groups = _Numbered.of(kind for kind, _ in prefixes.distinct)
    suffix_groups = _Numbered.of(kind for kind, _ in suffixes.distinct)
    lemmas = _Numbered.of(stem.lemma for stem in stems.distinct)
    categories = _Numbered.of(stem.category for stem in stems.distinct)

    weights = lapse_rates
    for _ in range(_ROUNDS):
        expected = word_counts * weights / numpy.bincount(words, weights)[words]
        stem_counts = stems.sums(expected) + 1e-6
        # What a stem would have if its lemma's stems were as common as their categories are on average.
        lemma_counts = lemmas.sums(stem_counts)[lemmas.numbers]
        usual_shares = categories.sums(stem_counts) / categories.sums(lemma_counts)
        stem_counts += _SMOOTHING * lemma_counts * usual_shares[categories.numbers]
        prefix_shares = _shares(prefixes.sums(expected) + 0.01, prefix_groups)
        suffix_shares = _shares(suffixes.sums(expected) + 0.01, suffix_groups)
        affix_shares = prefix_shares[prefixes.numbers] * suffix_shares[suffixes.numbers]
        weights = lapse_rates * stem_counts[stems.numbers] * affix_shares

    per_million = stem_counts * 1e6 / sum(counts.values())
    is_kept = per_million > frequencies.UNSEEN_STEM
    tables = {
        "stem_keys": numpy.array([frequencies.stem_key(stem) for stem in stems.distinct], "uint32")[is_kept],
        "stems": per_million[is_kept].astype("float32"),
        "prefixes": dict(zip(map("\t".join, prefixes.distinct), prefix_shares.tolist(), strict=True)),
        "suffixes": dict(zip(map("\t".join, suffixes.distinct), suffix_shares.tolist(), strict=True)),
    }
    frequencies.FILE.parent.mkdir(exist_ok=True)
    srsly.write_msgpack(frequencies.FILE, tables)
    print(f"{frequencies.FILE}: {is_kept.sum():,} stems")


if __name__ == "__main__":
    main()
