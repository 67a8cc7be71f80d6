"""Guess in context how a dialect's word is cut and tagged, with a network that learned from a rewritten treebank."""

from functools import cached_property
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.caching import LIMIT_OF_LARGE, Memo
from ..ml.text_encoder import TextEncoder, shared_text_encoder
from ..ml.word_network import WordNetwork, softmax
from ..morphology.clitics import VERBAL, Split, cut
from ..text.spelling import fold
from ..util.state import State
from .features import DialectDescriber

HEAD = "segmentation"
_STEM = "*"
_NOMINAL = ("NOUN", "PROPN", "ADJ")


class Segmentation(NamedTuple):
    """A word's clitics, and each piece's part of speech and tag. Its label is like `ب/PART/PART */VERB/VV`."""

    split: Split
    pos: tuple[str, ...]
    tags: tuple[str, ...]

    @classmethod
    def parse(cls, label: str) -> "Segmentation":
        letters, pos, tags = zip(*(piece.split("/") for piece in label.split()), strict=True)
        stem = letters.index(_STEM)
        return cls(Split(letters[:stem], letters[stem + 1 :]), pos, tags)

    @property
    def label(self) -> str:
        letters = (*self.split.before, _STEM, *self.split.after)
        return " ".join(map("/".join, zip(letters, self.pos, self.tags, strict=True)))

    @property
    def stem(self) -> int:
        return len(self.split.before)

    @property
    def is_verb(self) -> bool:
        return self.pos[self.stem] in VERBAL

    @property
    def stem_class(self) -> str:
        """VERB or NOUN for any part of speech that inflects as one."""
        if self.is_verb:
            return "VERB"
        pos = self.pos[self.stem]
        return "NOUN" if pos in _NOMINAL else pos


class _Options(NamedTuple):
    """The labels that can cut a word, each one's group, and the pieces of each."""

    labels: ndarray
    groups: ndarray
    pieces: list[tuple[str, ...]]


class Guess(NamedTuple):
    """`probability` is that of the pieces and the stem's class. `considered` has the pieces of every option."""

    segmentation: Segmentation
    pieces: tuple[str, ...]
    probability: float
    considered: list[tuple[str, ...]]


class Segmenter:
    """`state` is its network's."""

    def __init__(self, state: State) -> None:
        self.network = WordNetwork.from_state(state)
        self._segmentations = [Segmentation.parse(label) for label in self.network.heads[HEAD]]
        self._prefixes = numpy.array(["".join(each.split.before) for each in self._segmentations])
        self._suffixes = numpy.array(["".join(each.split.after) for each in self._segmentations])
        groups = [(each.split, each.stem_class) for each in self._segmentations]
        self._groups = numpy.array(list(map(groups.index, groups)))
        self._options = Memo(self._options_for, LIMIT_OF_LARGE)

    @cached_property
    def _encoder(self) -> TextEncoder:
        return shared_text_encoder(self.network.embed, self.network.encoder, DialectDescriber())

    def _options_for(self, word: str) -> _Options:
        letters = fold(word)
        has_clitics = numpy.char.startswith(letters, self._prefixes) & numpy.char.endswith(letters, self._suffixes)
        pieces = {}
        for label in numpy.flatnonzero(has_clitics).tolist():
            if slices := cut(word, self._segmentations[label].split):
                pieces[label] = tuple(slices)
        labels = numpy.array(list(pieces))
        return _Options(labels, self._groups[labels], list(pieces.values()))

    def _guess(self, word: str, scores: ndarray) -> Guess:
        options = self._options[word]
        (probabilities,) = softmax(scores[None, options.labels])
        best = probabilities.argmax()
        probability = probabilities[options.groups == options.groups[best]].sum()
        return Guess(self._segmentations[options.labels[best]], options.pieces[best], probability, options.pieces)

    def guesses(self, words: list[str], dialect: str) -> list[Guess]:
        """One for each word of a text. No word is blank."""
        if not words:
            return []
        scores = self.network.output.predict(self._encoder.take([words], dialect)[0])
        return list(map(self._guess, words, scores))
