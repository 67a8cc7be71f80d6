from itertools import pairwise

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alsel_spacy.ml import hashing
from alsel_spacy.ml.caching import ArrayCache, BatchMemo, mixed, tabulated
from alsel_spacy.ml.groups import highest_rows

KEYS = st.integers(-(2**63), 2**63 - 1) | st.integers(0, 50)


@given(st.lists(KEYS, unique=True, max_size=40), st.lists(KEYS, max_size=40))
def test_keys_are_found_as_in_a_dict(keys, others):
    wanted = [*others, *keys]
    places = {key: place for place, key in enumerate(keys)}
    stored = numpy.array(keys, "int64")
    found = numpy.empty(len(wanted), "int64")
    missing = hashing.find(stored, hashing.hash_table(stored), numpy.array(wanted, "int64"), found)
    assert found.tolist() == [places.get(key, -1) for key in wanted]
    assert missing == sum(key not in places for key in wanted)


@given(st.lists(KEYS, min_size=1, max_size=4))
def test_keys_are_mixed_as_saved_tables_expect(values):
    key = 0
    for value in values:
        key = (key ^ value) * 0x9E3779B97F4A7C15 % 2**64
        key ^= key >> 29
    assert mixed(*numpy.array(values)[:, None, None]).tolist() == [[key]]


@given(st.lists(st.lists(KEYS, max_size=30), max_size=6), st.sampled_from([5, 1000]))
def test_a_cache_makes_each_new_key_once_and_gives_its_value(batches, limit):
    cache = ArrayCache("object", limit=limit)
    known = set()
    for batch in batches:
        made = []

        def make(places, batch=batch, made=made):
            made += [batch[place] for place in places]
            return map(str, made)

        if len(known) > limit:
            known.clear()
        assert cache(numpy.array(batch, "int64"), make).tolist() == list(map(str, batch))
        assert made == [key for key in dict.fromkeys(batch) if key not in known]
        known.update(batch)


def test_columns_of_two_lengths_are_not_mixed():
    with pytest.raises(ValueError, match="size"):
        mixed(numpy.arange(4), numpy.array([7]))


def test_an_interrupted_cache_keeps_no_key_without_its_value():
    def interrupted(places):
        raise KeyboardInterrupt

    cache = ArrayCache("int64")
    keys = numpy.array([1, 2, 3])
    cache(keys[:1], lambda places: keys[places] * 10)
    with pytest.raises(KeyboardInterrupt):
        cache(keys, interrupted)
    assert cache(keys, lambda places: keys[places] * 10).tolist() == [10, 20, 30]


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3))))
def test_a_tabulated_function_gives_what_it_gives_row_by_row(rows):
    def function(first, second):
        return [first - second, first * second]

    columns = numpy.array(rows, "int64").reshape(-1, 2).T
    assert tabulated("int64", width=2)(function)(*columns).tolist() == [function(*row) for row in rows]


@given(st.lists(st.text("abc", max_size=2)))
def test_a_batch_may_be_larger_than_its_memo(words):
    memo = BatchMemo(lambda new: [word.upper() for word in new], limit=3)
    assert memo.many(words) == [memo[word] for word in words] == [word.upper() for word in words]
    assert len(memo) <= 3


@given(st.lists(st.lists(st.integers(-2, 2), max_size=4)))
def test_a_groups_highest_row_is_the_first_with_its_highest_value(groups):
    starts = numpy.cumsum([0, *map(len, groups)])
    values = [value for group in groups for value in group]
    expected = [max(range(start, end), key=values.__getitem__, default=-1) for start, end in pairwise(starts)]
    assert highest_rows(starts, numpy.array(values, "float64")).tolist() == expected
