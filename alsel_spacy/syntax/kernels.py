"""The loops that match patterns. `fits` has a bit for each element that each word fits."""

import numpy
from numpy import ndarray

from ..ml.jit import kernel


@kernel
def match(fits: ndarray, start: int, end: int, repeats: ndarray, places: ndarray) -> bool:
    """Match greedily at `start`, backtracking as a regular expression does.

    `repeats` has each element's least and most words. Element `e` takes the words `places[e]` to `places[e + 1]`.
    """
    element, places[0] = 0, start
    while element < len(repeats):
        first = word = places[element]
        while word < end and word - first < repeats[element, 1] and fits[word] >> element & 1:
            word += 1
        places[element + 1] = word
        while places[element + 1] - places[element] < repeats[element, 0]:
            if element == 0:
                return False
            element -= 1
            places[element + 1] -= 1
        element += 1
    return True


@kernel
def attach(fits: ndarray, sentences: ndarray, repeats: ndarray, labels: ndarray, head: int, arcs: ndarray) -> None:
    """Add a rule's arcs, for a match starting at each word in turn, where they make no second head and no cycle.

    `labels` has a number for each element that is a dependent, or -1, and `arcs` each word's head and label, or -1.
    """
    places = numpy.empty(len(repeats) + 1, numpy.int64)
    for n in range(len(sentences) - 1):
        for start in range(sentences[n], sentences[n + 1]):
            if (repeats[0, 0] and not fits[start] & 1) or not match(fits, start, sentences[n + 1], repeats, places):
                continue
            for element in range(len(labels)):
                word = places[element]
                if labels[element] >= 0 and arcs[word, 0] < 0:
                    top = places[head]
                    while arcs[top, 0] >= 0:
                        top = arcs[top, 0]
                    if top != word:
                        arcs[word, 0], arcs[word, 1] = places[head], labels[element]
