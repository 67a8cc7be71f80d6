"""The compiled search, against trying every prefix, stem and suffix."""

from itertools import product

import numpy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from alsel_spacy import analyze
from alsel_spacy.ml.caching import forget_all
from alsel_spacy.morphology.affix_search import MorphemeKeys, SearchTables, search, spelling_key
from alsel_spacy.morphology.analyzer import analysed_ahead, candidates

# One takes two bytes.
LETTERS = "abژ"
CATEGORIES = 2
LONGEST_AFFIX = 2


def morphemes(shortest, longest):
    """Spellings and categories, in the order of their keys."""
    entry = st.tuples(st.text(LETTERS[:2], min_size=shortest, max_size=longest), st.integers(0, CATEGORIES - 1))
    return st.lists(entry, min_size=1, max_size=8).map(lambda found: sorted(found, key=lambda e: spelling_key(e[0])))


def keys_of(entries):
    spellings, categories = zip(*entries, strict=True)
    return MorphemeKeys(numpy.array(list(map(spelling_key, spellings))), numpy.array(categories))


@given(
    prefixes=morphemes(0, LONGEST_AFFIX),
    stems=morphemes(1, 3),
    suffixes=morphemes(0, LONGEST_AFFIX),
    fits=arrays("bool", (CATEGORIES,) * 3),
    others=st.lists(st.text(LETTERS, max_size=8), max_size=5),
)
def test_it_finds_every_three_that_spell_a_word_and_fit(prefixes, stems, suffixes, fits, others):
    spelt = {}
    for p, s, e in product(range(len(prefixes)), range(len(stems)), range(len(suffixes))):
        letters, categories = zip(prefixes[p], suffixes[e], stems[s], strict=True)
        prefix, suffix, stem = letters
        ways = spelt.setdefault(prefix + stem + suffix, [])
        if fits[categories]:
            ways.append((len(prefix), len(suffix), s, p, e))
    words = [*others, *spelt]
    expected = [(n, p, s, e) for n, word in enumerate(words) for _, _, s, p, e in sorted(spelt.get(word, []))]
    tables = SearchTables(keys_of(prefixes), keys_of(stems), keys_of(suffixes), fits, LONGEST_AFFIX)
    assert search(tables, words) == expected


def test_words_analysed_together_are_as_when_alone():
    words = ["وبالكتاب", "كُتُب", "book", "", "كتب", "أفتطمعون", "ضظغ", "مدرسه", "وبالكتاب", "ژاله"] * 30
    forget_all()
    alone = [list(candidates(word)) for word in words]
    forget_all()
    assert [candidates(word) for word in analysed_ahead(words)] == alone
    assert {analysis.gloss for analysis in alone[1]} == {"books"}


def test_the_longest_suffix_is_found():
    assert "tmwnyhA" in {analysis.suffix.spelling for analysis in analyze("علمتمونيها")}
