"""The loops that match patterns. `fits` has a bit for each element that each word fits."""

import numpy
from numpy import ndarray

from ..ml.jit import kernel

# The columns of `repeats`: the fewest and the most words that an element takes.
FEWEST = 0
MOST = 1
# In place of a word's head, or of an element's arc type.
NONE = -1


@kernel
def match(fits: ndarray, start: int, end: int, repeats: ndarray, places: ndarray) -> bool:
    """Match greedily at `start`, backtracking as a regular expression does.

    After a match, element `e` has the words from `places[e]` up to `places[e + 1]`.
    """
    places[0] = start
    element = 0
    while element < len(repeats):
        first = places[element]
        word = first
        while word < end and word - first < repeats[element, MOST] and (fits[word] >> element) & 1:
            word += 1
        places[element + 1] = word
        # While an element has too few words, the one before it gives up its last.
        while places[element + 1] - places[element] < repeats[element, FEWEST]:
            if element == 0:
                return False
            element -= 1
            places[element + 1] -= 1
        element += 1
    return True


@kernel
def attach(
    fits: ndarray,
    sentence_starts: ndarray,
    repeats: ndarray,
    head_element: int,
    element_types: ndarray,
    heads: ndarray,
    arc_types: ndarray,
) -> None:
    """Try a rule at each word, and add those of its arcs that make no second head and no cycle.

    `element_types` has the arc type of each element that is a dependent. The arcs go into `heads`
    and `arc_types`, which have an entry for each word.
    """
    places = numpy.empty(len(repeats) + 1, numpy.int64)
    first_is_required = repeats[0, FEWEST] > 0
    for sentence in range(len(sentence_starts) - 1):
        end = sentence_starts[sentence + 1]
        for start in range(sentence_starts[sentence], end):
            if first_is_required and not fits[start] & 1:
                continue
            if not match(fits, start, end, repeats, places):
                continue
            head = places[head_element]
            for element in range(len(element_types)):
                word = places[element]
                if element_types[element] == NONE or heads[word] != NONE:
                    continue
                root = head
                while heads[root] != NONE:
                    root = heads[root]
                if root != word:
                    heads[word] = head
                    arc_types[word] = element_types[element]
