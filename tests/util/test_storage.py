import numpy
import pytest

from alsel_spacy.util.storage import StoredPairs, on_disk, release


@pytest.mark.parametrize("is_windows", [False, True])
def test_pairs_can_be_added_after_some_are_read(is_windows, monkeypatch):
    if is_windows:
        monkeypatch.delattr("os.pread", raising=False)
    pairs = StoredPairs([("كتاب", "book"), ("", "x")])
    assert pairs[0] == ("كتاب", "book")
    pairs.append("باب", "door")
    assert list(pairs) == [("كتاب", "book"), ("", "x"), ("باب", "door")]


def test_a_released_array_keeps_its_values_and_what_was_written_to_it():
    stored = on_disk(numpy.arange(10_000))
    in_memory = numpy.arange(10_000)
    stored[5] = in_memory[5] = -1
    release(stored[1:], in_memory, on_disk(numpy.zeros(0)))
    numpy.testing.assert_array_equal(stored, in_memory)
