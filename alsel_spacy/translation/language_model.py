"""An n-gram language model that backs off, as an ARPA file describes one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.hashing import hash_table, slot_of
from ..ml.jit import inlined_kernel, kernel
from ..util.state import State

# Every model's first three words.
SPECIAL_WORDS = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(3)
# The n-gram of no words.
ROOT = 0
CONTEXT_SHIFT = 32
WORD_MASK = (1 << CONTEXT_SHIFT) - 1


class NGram(NamedTuple):
    words: tuple[str, ...]
    log_probability: float
    backoff: float


class Trie(NamedTuple):
    """What kernels read. `shorter` is each n-gram's longest suffix, and `states` what it leaves as context."""

    keys: ndarray
    slots: ndarray
    log_probabilities: ndarray
    backoffs: ndarray
    shorter: ndarray
    states: ndarray


@inlined_kernel
def extension(trie: Trie, context: int, word: int) -> int:
    """The n-gram that is `context` and then `word`, or -1."""
    key = numpy.int64(context) << CONTEXT_SHIFT | word
    return trie.slots[slot_of(trie.keys, trie.slots, key)]


@inlined_kernel
def advance(trie: Trie, state: int, word: int) -> tuple[float, int]:
    """The log10 probability of a word, and the state after it."""
    backoff = 0.0
    ngram = extension(trie, state, word)
    while ngram < 0:
        backoff += trie.backoffs[state]
        state = trie.shorter[state]
        ngram = extension(trie, state, word)
    return backoff + trie.log_probabilities[ngram], trie.states[ngram]


@inlined_kernel
def advance_all(trie: Trie, state: int, words: ndarray) -> tuple[float, int]:
    """The same for several words. A negative number ends them."""
    total = 0.0
    for word in words:
        if word < 0:
            break
        log_probability, state = advance(trie, state, word)
        total += log_probability
    return total, state


@kernel
def _link(trie: Trie, is_context: ndarray) -> None:
    """Fill in `shorter` and `states`. A state forgets the words that cannot affect any later probability."""
    for ngram in range(1, len(trie.keys)):
        context = trie.keys[ngram] >> CONTEXT_SHIFT
        word = trie.keys[ngram] & WORD_MASK
        suffix = -1
        while suffix < 0 and context != ROOT:
            context = trie.shorter[context]
            suffix = extension(trie, context, word)
        trie.shorter[ngram] = max(suffix, ROOT)
        trie.states[ngram] = ngram if is_context[ngram] else trie.states[trie.shorter[ngram]]


@dataclass
class LanguageModel:
    """N-grams are numbered from the root, by length, and word `n` alone is n-gram `n + 1`.

    An n-gram's key is the number of all its words but the last, shifted, with that of its last word.
    """

    words: list[str]
    keys: ndarray
    log_probabilities: ndarray
    backoffs: ndarray

    @cached_property
    def trie(self) -> Trie:
        trie = Trie(
            keys=self.keys.copy(),
            slots=hash_table(self.keys.copy()),
            log_probabilities=self.log_probabilities.copy(),
            backoffs=self.backoffs.copy(),
            shorter=numpy.zeros(len(self.keys), "int32"),
            states=numpy.zeros(len(self.keys), "int32"),
        )
        is_context = self.backoffs != 0
        is_context[self.keys[1:] >> CONTEXT_SHIFT] = True
        _link(trie, is_context)
        return trie

    @property
    def first_state(self) -> int:
        return int(self.trie.states[START + 1])

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: n for n, word in enumerate(self.words)}

    def numbered(self, words: Iterable[str]) -> ndarray:
        return numpy.array([self._numbers.get(word, UNKNOWN) for word in words], "int32")

    def score(self, words: Sequence[str]) -> float:
        """The log10 probability of a sentence, with its end."""
        numbers = self.numbered([*words, SPECIAL_WORDS[END]])
        total, _ = advance_all(self.trie, self.first_state, numbers)
        return total

    def ngrams(self) -> Iterator[NGram]:
        """The shortest first."""
        known: list[tuple[str, ...]] = [()]
        rows = zip(self.keys[1:].tolist(), self.log_probabilities[1:], self.backoffs[1:], strict=True)
        for key, log_probability, backoff in rows:
            words = (*known[key >> CONTEXT_SHIFT], self.words[key & WORD_MASK])
            known.append(words)
            yield NGram(words, float(log_probability), float(backoff))

    def state(self) -> State:
        return {name: getattr(self, name) for name in ("words", "keys", "log_probabilities", "backoffs")}
