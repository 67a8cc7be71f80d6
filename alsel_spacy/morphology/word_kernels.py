"""The loop that joins tokens into written words."""

import numpy
from numpy import ndarray

from ..ml.jit import kernel

# Unsigned, because signed overflow is undefined in a kernel.
_PRIME = numpy.uint64(0x100000001B3)
_SHIFT = numpy.uint64(29)

# The columns of `traits`, which has a row for each token.
IS_VISIBLE, IS_ARABIC, IS_LIKE_PROCLITIC, IS_LIKE_PRONOUN, IS_PARTICLE, IS_LIKE_STEM = range(6)
# The rows of `words`, which has a column for each word.
FIRST, STEM, END, KEY = range(4)


@kernel
def join_tokens(
    orths: ndarray, spaces: ndarray, traits: ndarray, starts: ndarray, of_token: ndarray, words: ndarray
) -> int:
    """Fill in each token's word, and each word's first token, stem, end and key. Returns the number of words."""
    word = -1
    for doc in range(len(starts) - 1):
        word_is_open = False
        for i in range(starts[doc], starts[doc + 1]):
            if not traits[i, IS_VISIBLE]:
                of_token[i] = -1
                word_is_open = False
                continue
            if word_is_open and traits[i - 1, IS_PARTICLE]:
                # A particle that was typed with no space ends its word, unless only a pronoun follows: لَمَّهُ.
                is_last = spaces[i] or i + 1 == starts[doc + 1] or not traits[i + 1, IS_ARABIC]
                word_is_open = words[STEM, word] != i - 1 or (traits[i, IS_LIKE_PRONOUN] and is_last)
            if word_is_open and traits[i - 1, IS_LIKE_STEM] and traits[i, IS_LIKE_STEM]:
                word_is_open = False  # a special case has parted two words, such as عبد and الله
            if word_is_open and traits[i, IS_ARABIC]:
                key = numpy.uint64(words[KEY, word])
                words[KEY, word] = (key ^ key >> _SHIFT) * _PRIME + numpy.uint64(orths[i])
                if words[STEM, word] == i - 1 and traits[i - 1, IS_LIKE_PROCLITIC]:
                    words[STEM, word] = i
            else:
                word += 1
                words[FIRST, word] = i
                words[STEM, word] = i
                words[KEY, word] = orths[i]
            words[END, word] = i + 1
            of_token[i] = word
            word_is_open = traits[i, IS_ARABIC] and not spaces[i]
    return word + 1
