"""Estimate how common each stem and affix of the lexicons is, by expectation maximisation.

The evidence is vowelled prose, where most words have one analysis, wordfreq's counts of modern word forms, and the
labels of the gold and the entity corpora. No output of a tagger comes into it.
"""

import gzip
import zipfile
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

import numpy
import srsly
from numpy import ndarray

from alsel_spacy import normalize
from alsel_spacy.morphology import frequencies
from alsel_spacy.morphology.analyzer import Analysis, allowed_by_diacritics, candidates
from alsel_spacy.morphology.lemma_candidates import lemmas_of
from alsel_spacy.morphology.stem_table import UNSEEN_STEM, StemTable, write_frequencies
from alsel_spacy.morphology.tables import NAME, Morpheme
from alsel_spacy.text.spelling import has_arabic

from ..fetch import downloaded
from .entities import SOURCES as ENTITY_SOURCES
from .entities import entity_sentences
from .gold import gold_sets
from .rows import Word, stem_of, text_of
from .texts import VOWELLED_SOURCES, vowelled_passages

# How many of wordfreq's forms are used, and how many words of vowelled text they weigh as much as.
_FORMS = 250_000
_FORMS_WEIGHT = 2_500_000
_ROUNDS = 15
# How much of a stem's count follows from its lemma's other stems.
_SMOOTHING = 0.1
# How many words of vowelled text a labelled word weighs as much as.
_LABELLED_WEIGHT = 3
# Buckwalter's stems were met in newspapers, but dictionaries list many that nobody writes, and plurals above all.
_MODERN_START = 0.1
_MODERN_PLURAL_PRIOR = 0.4
# Most imperatives are spelt like a perfect or a noun, and would take a share of its count.
_IMPERATIVE_PRIOR = 0.15
_CLASSES = {"NOUN": ("NOUN", "ADJ"), "ADJ": ("ADJ", "NOUN"), "VERB": ("VERB",), "PROPN": (NAME,)}


class _Evidence(NamedTuple):
    """So many words had one of these analyses."""

    analyses: list[Analysis]
    weight: float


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


def _analyses(word: str) -> list[Analysis]:
    found = candidates(normalize(word))
    return found if word == normalize(word) else allowed_by_diacritics(word, found)


def _is_name(analysis: Analysis) -> bool:
    return NAME in analysis.stem.tags


def _fits_label(analysis: Analysis, word: Word) -> bool:
    stem = stem_of(word)
    word_class = "VERB" if "VV" in analysis.tag else analysis.stem.tags[-1]
    if word_class not in _CLASSES.get(stem.pos, ()):
        return False
    return stem.pos == "PROPN" or stem.lemma in lemmas_of(analysis, stem.pos)


def _labelled() -> Iterator[list[Analysis]]:
    gold = gold_sets()
    for sentence in (*gold["everyday"], *gold["pud"]):
        for word in sentence:
            yield [analysis for analysis in _analyses(text_of(word)) if _fits_label(analysis, word)]
    for source in ENTITY_SOURCES:
        for tagged in entity_sentences(source):
            following_tags = [*(word.tag for word in tagged[1:]), "O"]
            for (text, tag), following in zip(tagged, following_tags, strict=True):
                if tag.endswith("PER") or (tag == "B-LOC" and following != "I-LOC"):
                    yield list(filter(_is_name, _analyses(text)))


def _evidence() -> list[_Evidence]:
    unlabelled = [_Evidence(_analyses(word), count) for word, count in _word_counts().items()]
    labelled = [_Evidence(analyses, _LABELLED_WEIGHT) for analyses in _labelled()]
    return unlabelled + labelled


def _are_modern(listed: list[Morpheme]) -> ndarray:
    modern = {row.stem for row in StemTable() if not row.place and not row.is_derived}
    return numpy.array([stem in modern for stem in listed])


def _is_broken_plural(stem: Morpheme) -> bool:
    return stem.category.startswith("N") and not stem.is_own_lemma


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
    evidence = _evidence()
    analyses = [analysis for item in evidence for analysis in item.analyses]
    words = numpy.arange(len(evidence)).repeat([len(item.analyses) for item in evidence])
    word_counts = numpy.array([item.weight for item in evidence])[words]
    lapse_rates = numpy.array([frequencies.LAPSE_RATES[analysis.lapse] for analysis in analyses])
    met = _Numbered.of(analysis.stem for analysis in analyses)
    prefixes = _Numbered.of(frequencies.prefix_key(analysis.frame) for analysis in analyses)
    suffixes = _Numbered.of(frequencies.suffix_key(analysis.frame) for analysis in analyses)
    prefix_groups = _Numbered.of(kind for kind, _ in prefixes.distinct)
    suffix_groups = _Numbered.of(kind for kind, _ in suffixes.distinct)
    lemmas = _Numbered.of(stem.lemma for stem in met.distinct)
    categories = _Numbered.of(stem.category for stem in met.distinct)

    is_modern = _are_modern(met.distinct)
    is_plural = numpy.array(list(map(_is_broken_plural, met.distinct)))
    is_imperative = numpy.array([stem.category.startswith("CV") for stem in met.distinct])
    stem_priors = numpy.select([is_modern & is_plural, is_imperative], [_MODERN_PLURAL_PRIOR, _IMPERATIVE_PRIOR], 1)
    priors = lapse_rates * stem_priors[met.numbers]

    weights = priors * numpy.where(is_modern, _MODERN_START, 1)[met.numbers]
    for _ in range(_ROUNDS):
        expected = word_counts * weights / numpy.bincount(words, weights)[words]
        stem_counts = met.sums(expected) + 1e-6
        # What a stem would have if its lemma's stems were as common as their categories are on average.
        lemma_counts = lemmas.sums(stem_counts)[lemmas.numbers]
        usual_shares = categories.sums(stem_counts) / categories.sums(lemma_counts)
        stem_counts += _SMOOTHING * lemma_counts * usual_shares[categories.numbers]
        prefix_shares = _shares(prefixes.sums(expected) + 0.01, prefix_groups)
        suffix_shares = _shares(suffixes.sums(expected) + 0.01, suffix_groups)
        affix_shares = prefix_shares[prefixes.numbers] * suffix_shares[suffixes.numbers]
        weights = priors * stem_counts[met.numbers] * affix_shares

    per_million = stem_counts * 1e6 / sum(item.weight for item in evidence)
    by_stem = dict(zip(met.distinct, per_million.clip(UNSEEN_STEM).tolist(), strict=True))
    write_frequencies([by_stem.get(row.stem, UNSEEN_STEM) for row in StemTable()])
    tables = {
        "prefixes": dict(zip(map("\t".join, prefixes.distinct), prefix_shares.tolist(), strict=True)),
        "suffixes": dict(zip(map("\t".join, suffixes.distinct), suffix_shares.tolist(), strict=True)),
    }
    frequencies.FILE.parent.mkdir(exist_ok=True)
    srsly.write_msgpack(frequencies.FILE, tables)
    print(f"{frequencies.FILE}: {len(by_stem):,} stems")


if __name__ == "__main__":
    main()
