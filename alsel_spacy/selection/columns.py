"""The names of the columns in the context model's arrays.

Saved models depend on these values. numba also compiles them into `ranking_kernels`, and renews
its cache only when that file changes.
"""

import numpy


def _after(column: int, count: int) -> range:
    """The next `count` columns."""
    return range(column + 1, column + 1 + count)


# A token's keys: six for the word alone,
FORM, LEMMA, GRAMMAR, SPELLING, ROOT, SYNONYM = range(6)
WORD_KEYS = slice(FORM, SYNONYM + 1)
BACKOFF_KEYS = slice(LEMMA, SYNONYM + 1)
# six for its lemma with a neighbour or the topic,
LEFT, RIGHT, LEFT_CONTENT, RIGHT_CONTENT, BOTH_CONTENT, TOPIC = _after(SYNONYM, 6)
# and from NEARBY on, one for its lemma with each of the WINDOW content words on either side.
NEARBY = TOPIC + 1
WINDOW = 4
KEY_COUNT = NEARBY + 2 * WINDOW
CONTEXT_KEYS = slice(LEFT, KEY_COUNT)

# A candidate's features. Each key before NEARBY has three, such as SHARE[LEMMA]: the candidate's
# share of the key's links, the log of its count, and the log of the key's total.
SHARE = numpy.arange(0, 2 * NEARBY, 2)
LOG_COUNT = SHARE + 1
LOG_TOTAL = numpy.arange(2 * NEARBY, 3 * NEARBY)
# The nearby keys are pooled. The gain is a key's share less the lemma's.
NEARBY_SHARE, NEARBY_COUNT, NEARBY_BEST_SHARE, NEARBY_GAIN = _after(int(LOG_TOTAL[-1]), 4)
# The strongest hint of each sort.
GLOSS_HINT, OTHER_GLOSS_HINT, NAME_HINT = _after(NEARBY_GAIN, 3)
# The target word, and how it suits the token.
LOG_FREQUENCY, REVERSE_SHARE, VERB_MATCH, NAME_MATCH, IS_VERB, IS_NAME = _after(NAME_HINT, 6)
# The log of the rough score that put the candidate on the shortlist.
LOG_PRIOR = IS_NAME + 1
LISTED_HINT = LOG_PRIOR + 1
# The general lexicon's probability for the candidate, its log, and the highest for any candidate.
GENERAL, LOG_GENERAL, GENERAL_BEST = _after(LISTED_HINT, 3)
FEATURE_COUNT = GENERAL_BEST + 1
# By `Hint.source`.
HINTS = numpy.array([GLOSS_HINT, OTHER_GLOSS_HINT, NAME_HINT, LISTED_HINT])

# The logs are divided by these, to bring the features near 1.
COUNT_SCALE = 2
TOTAL_SCALE = 3
FREQUENCY_SCALE = 4

# The statistics of a target word.
FREQUENCY, VERB_SHARE, NAME_SHARE = range(3)
