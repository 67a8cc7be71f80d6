"""The compiled search, against trying every prefix, stem and suffix."""

from itertools import product

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from alsel_spacy import analyze
from alsel_spacy.ml.caching import forget_all
from alsel_spacy.morphology.affix_search import (
    FOUND,
    MISSPELT,
    NO_HAMZA,
    STANDARD,
    MorphemeKeys,
    SearchTables,
    frame_parts,
    search,
    spelling_key,
    variants,
)
from alsel_spacy.morphology.analysis_arrays import analysis_arrays
from alsel_spacy.morphology.analyzer import candidates, lexicon

# In Buckwalter's letters: ا, أ, ه and ة.
LETTERS = "A>hp"
CATEGORIES = 2
LONGEST_AFFIX = 2


def folded(text):
    return text.replace(">", "A").replace("p", "h")


def morphemes(shortest, longest):
    """Spellings and categories, in the order of their keys."""
    entry = st.tuples(st.text(LETTERS, min_size=shortest, max_size=longest), st.integers(0, CATEGORIES - 1))
    return st.lists(entry, min_size=1, max_size=6).map(lambda found: sorted(found, key=lambda e: spelling_key(e[0])))


def keys_of(entries):
    spellings, categories = zip(*entries, strict=True)
    return MorphemeKeys(numpy.array(list(map(spelling_key, spellings))), numpy.array(categories), variants(spellings))


def lapse_of(word, standard):
    if word == standard:
        return STANDARD
    return NO_HAMZA if word == standard.replace(">", "A") else MISSPELT


@given(
    prefixes=morphemes(0, LONGEST_AFFIX),
    stems=morphemes(1, 3),
    suffixes=morphemes(0, LONGEST_AFFIX),
    fits=arrays("bool", (CATEGORIES,) * 3),
    others=st.lists(st.text(LETTERS + "ژ", max_size=8), max_size=5),
)
def test_it_finds_every_three_that_spell_a_word_and_fit(prefixes, stems, suffixes, fits, others):
    spelt = {}
    words = list(others)
    for p, s, e in product(range(len(prefixes)), range(len(stems)), range(len(suffixes))):
        letters, categories = zip(prefixes[p], suffixes[e], stems[s], strict=True)
        prefix, suffix, stem = letters
        standard = prefix + stem + suffix
        words += [standard, standard.replace(">", "A"), folded(standard)]
        if fits[categories]:
            spelt.setdefault(folded(standard), []).append((len(prefix), len(suffix), s, p, e, standard))
    stem_tags = numpy.arange(len(stems)) + 7
    tables = SearchTables(keys_of(prefixes), keys_of(stems), keys_of(suffixes), stem_tags, fits, LONGEST_AFFIX)
    for word, packed in zip(words, search(tables, words), strict=True):
        expected = [
            ((p, e, stems[s][1], stem_tags[s]), s, lapse_of(word, standard))
            for _, _, s, p, e, standard in sorted(spelt.get(folded(word), []))
            if standard.endswith("p") or not word.endswith("p")
        ]
        found = numpy.frombuffer(packed, FOUND).tolist()
        assert [(frame_parts(frame), stem, lapse) for frame, stem, lapse in found] == expected


@pytest.mark.parametrize(
    ("word", "lapse"), [("أسرة", STANDARD), ("اسرة", NO_HAMZA), ("إسرة", MISSPELT), ("أسره", MISSPELT)]
)
def test_a_spelling_is_told_from_the_standard_one(word, lapse):
    assert {analysis.lapse for analysis in candidates(word) if analysis.gloss.startswith("family")} == {lapse}


def test_words_as_arrays_have_the_analyses_that_they_have_alone():
    words = ["وبالكتاب", "كُتُب", "book", "", "كتب", "أفتطمعون", "ضظغ", "مدرسه", "وبالكتاب", "ژاله"]
    forget_all()
    alone = [list(candidates(word)) for word in words]
    forget_all()
    starts, frames, stems, lapses, frequencies = (column.tolist() for column in analysis_arrays(words))
    together = list(map(lexicon().analysis, frames, stems, lapses))
    assert [together[starts[n] : starts[n + 1]] for n in range(len(words))] == alone
    assert frequencies == [analysis.frequency for analysis in together]
    assert {analysis.gloss for analysis in alone[1]} == {"books"}


def test_the_longest_suffix_is_found():
    assert "tmwnyhA" in {analysis.suffix.spelling for analysis in analyze("علمتمونيها")}
