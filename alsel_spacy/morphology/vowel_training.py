"""Learn the diacritizer's two models from vowelled text."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.tokens import Doc

from ..ml.caching import distinct, mixed
from ..text.spelling import MARKS, vowelled
from . import final_vowels
from .final_vowels import UNKNOWN
from .inner_vowels import InnerVowels, Observations
from .vowel_queries import VowelQuery, inner_query, parts_of, vowels_in
from .vowel_tokens import VowelTokens

# The end of the text tunes the weights, and counts for more.
_TUNING_SHARE = 0.08
_MARK = re.compile(f"[{MARKS}]")
_MARKED_CHARACTER = re.compile(f"[^{MARKS}][{MARKS}]*")


class _Seen(NamedTuple):
    """What a distinct token of vowelled text teaches. It has no `vowelling` if some marks were left out."""

    query: VowelQuery
    vowelling: str
    label: int
    traits: list[int]


def _seen(query: VowelQuery, gold: str) -> _Seen:
    parts = parts_of(query)
    shown = vowels_in(gold, parts) if parts else None
    if shown is None:
        return _Seen(query, "", UNKNOWN, final_vowels.trait_keys(query, None, ""))
    traits = final_vowels.trait_keys(query, parts, shown.vowelling)
    is_vowelled = shown.is_complete and gold != query.text
    return _Seen(query, shown.vowelling if is_vowelled else "", final_vowels.label_of(query, shown), traits)


def _gold_texts(tokens: VowelTokens, texts: Sequence[str]) -> list[str]:
    """Each token as it is in the vowelled texts, which the Docs have without their marks."""
    characters = [_MARKED_CHARACTER.findall(text) for text in texts]
    lengths = map(len, tokens.batch.texts("ORTH", tokens.places))
    spans = zip(tokens.doc_numbers.tolist(), tokens.column("IDX").tolist(), lengths, strict=True)
    return ["".join(characters[number][start : start + length]) for number, start, length in spans]


class TrainingText:
    """Vowelled text, analysed without its marks. Each token is a number in `seen`."""

    def __init__(self) -> None:
        self.seen: list[_Seen] = []
        self._numbers_by_key: dict[int, int] = {}
        self.numbers: list[int] = []
        self.doc_numbers: list[int] = []

    def add(self, texts: Iterable[str], analyse: Callable[[list[str]], Sequence[Doc]]) -> None:
        texts = [text for text in map(vowelled, texts) if _MARK.search(text)]
        if not texts:
            return
        tokens = VowelTokens(analyse([_MARK.sub("", text) for text in texts]))
        golds = _gold_texts(tokens, texts)
        keys = mixed(tokens.keys, numpy.array(list(map(hash, golds)), "int64"))
        _, firsts, _ = distinct(keys)
        new = numpy.array([i for i in firsts.tolist() if int(keys[i]) not in self._numbers_by_key], "int64")
        for i, query in zip(new.tolist(), tokens.queries(new), strict=True):
            self._numbers_by_key[int(keys[i])] = len(self.seen)
            self.seen.append(_seen(query, golds[i]))
        self.numbers += map(self._numbers_by_key.__getitem__, keys.tolist())
        first_doc = self.doc_numbers[-1] + 1 if self.doc_numbers else 0
        self.doc_numbers += (first_doc + tokens.doc_numbers).tolist()

    @property
    def has_vowels(self) -> bool:
        return any(seen.vowelling for seen in self.seen)

    def _observations(self, numbers: Sequence[int]) -> Observations:
        observations: Observations = Counter()
        for number, count in Counter(numbers).items():
            seen = self.seen[number]
            if seen.vowelling:
                observations[inner_query(seen.query), seen.vowelling] += count
        return observations

    def learn(self) -> tuple[InnerVowels, ndarray]:
        """The model of the inner vowels, and the weights of the final ones."""
        first_tuning = int(len(self.numbers) * (1 - _TUNING_SHARE))
        observations = self._observations(self.numbers[:first_tuning])
        inner = InnerVowels.learn(observations, self._observations(self.numbers[first_tuning:]))
        traits = numpy.array([seen.traits for seen in self.seen], "uint32")[self.numbers]
        labels = numpy.array([seen.label for seen in self.seen])[self.numbers]
        rows = final_vowels.feature_rows(traits, numpy.array(self.doc_numbers))
        return inner, final_vowels.learn_ending_weights(rows, labels, first_tuning)
