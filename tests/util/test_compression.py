import numpy
import srsly
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from alsel_spacy.util.compression import CompressedList, compressed, expanded


def reloaded(state):
    return srsly.msgpack_loads(srsly.msgpack_dumps(state))


@given(arrays(st.sampled_from(["uint16", "uint64", ">i4", "float32"]), array_shapes(min_side=0, max_dims=2)))
def test_an_array_comes_back(array):
    back = expanded(reloaded(compressed(array.T)))
    assert back.dtype == array.dtype
    numpy.testing.assert_array_equal(back, array.T)


def test_other_values_come_back_whether_or_not_they_were_compressed():
    words = {"zlib": "a word like any other", "كتاب": "book"}
    assert expanded(reloaded(compressed(words))) == expanded(words) == words


@given(st.lists(st.binary(max_size=5), max_size=5), st.sampled_from([1, 64, 100]))
def test_a_list_comes_back_in_order_and_by_number(items, times):
    items *= times
    back = CompressedList(reloaded(CompressedList.of(items).state))
    assert list(back) == [back[n] for n in range(len(back))] == items
