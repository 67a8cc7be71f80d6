"""Hash tables for kernels: open addressing, where each slot holds a position in an array of keys, or -1."""

import numpy
from numpy import ndarray

from .jit import inlined_kernel, kernel
from .prefetching import prefetch

_MIX = numpy.uint64(0x9E3779B97F4A7C15)
_HALF = numpy.uint64(29)


@kernel
def mix(key: numpy.uint64, value: int) -> numpy.uint64:
    """A step of `caching.mixed`."""
    key = (key ^ numpy.uint64(value)) * _MIX
    return key ^ (key >> _HALF)


@kernel
def mix_into(keys: ndarray, values: ndarray) -> None:
    for n in range(len(keys)):
        keys[n] = mix(keys[n], values[n])


@kernel
def text_key(text: ndarray) -> int:
    """Of some bytes. The shipped table of stems depends on it."""
    key = _MIX
    for byte in text:
        key = mix(key, byte)
    return numpy.int64(key)  # type: ignore[return-value]


@inlined_kernel
def _first_slot(slots: ndarray, key: int) -> int:
    return numpy.int64(numpy.uint64(key) * _MIX >> numpy.uint64(32)) & (len(slots) - 1)  # type: ignore[return-value]


@inlined_kernel
def slot_of(keys: ndarray, slots: ndarray, key: int) -> int:
    """The slot that holds `key`, or else the empty one that would."""
    slot = _first_slot(slots, key)
    while slots[slot] >= 0 and keys[slots[slot]] != key:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@kernel
def insert(keys: ndarray, slots: ndarray, first: int, last: int) -> None:
    for n in range(first, last):
        slots[slot_of(keys, slots, keys[n])] = n


@kernel
def find(keys: ndarray, slots: ndarray, wanted: ndarray, found: ndarray) -> int:
    """Put each wanted key's position in `found`, and count those that are missing.

    Most keys are in their first slot. The first loop has no branch, so its reads from memory overlap.
    """
    for n in range(len(wanted)):
        found[n] = slots[_first_slot(slots, wanted[n])]
        prefetch(keys, found[n])
    missing = 0
    for n in range(len(wanted)):
        if found[n] >= 0 and keys[found[n]] != wanted[n]:
            found[n] = slots[slot_of(keys, slots, wanted[n])]
        missing += found[n] < 0
    return missing


@kernel
def add_missing(keys: ndarray, slots: ndarray, size: int, wanted: ndarray, found: ndarray, firsts: ndarray) -> int:
    """Add the keys that `find` missed, and complete `found`. Fill in where each first comes, and give the new size."""
    count = 0
    for n in range(len(wanted)):
        if found[n] < 0:
            slot = slot_of(keys, slots, wanted[n])
            if slots[slot] < 0:
                slots[slot] = size + count
                keys[size + count] = wanted[n]
                firsts[count] = n
                count += 1
            found[n] = slots[slot]
    return size + count


@kernel
def number(wanted: ndarray, slots: ndarray, keys: ndarray, firsts: ndarray, numbers: ndarray) -> int:
    """Fill in the distinct keys, where each first comes, and each wanted key's place among them. Count them."""
    count = 0
    for n in range(len(wanted)):
        slot = slot_of(keys, slots, wanted[n])
        if slots[slot] < 0:
            slots[slot] = count
            keys[count] = wanted[n]
            firsts[count] = n
            count += 1
        numbers[n] = slots[slot]
    return count


def empty_slots(room: int) -> ndarray:
    return numpy.full(1 << (2 * room + 1).bit_length(), -1, "int32")


def hash_table(keys: ndarray) -> ndarray:
    slots = empty_slots(len(keys))
    insert(keys, slots, 0, len(keys))
    return slots
