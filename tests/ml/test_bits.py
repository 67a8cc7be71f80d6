import numpy
from hypothesis import given
from hypothesis import strategies as st

from alsel_spacy.ml.bits import Bits


@given(st.lists(st.booleans(), min_size=1, max_size=30), st.lists(st.integers(-5, 35)))
def test_bits_are_read_as_numpy_reads_flags(flags, places):
    bits = Bits(numpy.array(flags))
    places = numpy.array(places, "int32")
    assert bits[places].tolist() == numpy.take(flags, places, mode="clip").tolist()
    assert bits.unpacked().tolist() == flags
