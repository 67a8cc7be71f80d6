"""The loop that joins tokens into written words."""

import numpy
from numpy import ndarray

from ..ml.jit import kernel

# Unsigned, because signed overflow is undefined in a kernel.
_PRIME = numpy.uint64(0x100000001B3)
_SHIFT = numpy.uint64(29)


@kernel
def join_tokens(
    orths: ndarray, spaces: ndarray, traits: ndarray, starts: ndarray, of_token: ndarray, words: ndarray
) -> int:
    """Fill in each token's word, and each word's first token, stem, end and key. Returns the number of words.

    `traits` say whether each token is visible, Arabic, and spelt like a proclitic.
    """
    count = 0
    for doc in range(len(starts) - 1):
        joined = False
        for i in range(starts[doc], starts[doc + 1]):
            if not traits[i, 0]:
                of_token[i], joined = -1, False
                continue
            if joined and traits[i, 1]:
                key = numpy.uint64(words[3, count - 1])
                words[3, count - 1] = (key ^ key >> _SHIFT) * _PRIME + numpy.uint64(orths[i])
                if words[1, count - 1] == i - 1 and traits[i - 1, 2]:
                    words[1, count - 1] = i
            else:
                words[0, count], words[1, count], words[3, count] = i, i, orths[i]
                count += 1
            words[2, count - 1], of_token[i] = i + 1, count - 1
            joined = traits[i, 1] and not spaces[i]
    return count
