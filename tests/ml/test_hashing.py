import numpy
from hypothesis import given
from hypothesis import strategies as st

from alsel_spacy.ml import hashing
from alsel_spacy.ml.caching import mixed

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


@given(st.lists(st.integers(0, 2**32 - 1), min_size=1, max_size=4))
def test_a_kernel_mixes_as_arrays_do(values):
    key = 0
    for value in values:
        key = hashing.mix(numpy.uint64(key), value)
    assert key == mixed(*numpy.array(values)[:, None])[0]
