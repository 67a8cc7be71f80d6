"""The tagger's labels. It takes one decision for each written word, however the word was split into tokens.

The main head's label has the tags of the word's tokens, and the stem's part of speech: `CONJ NN/ADJ PRO`. Each
morphological feature of the stem is another head. A clitic's part of speech and features are looked up.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Token

from ..ml.word_network import Heads
from ..morphology.written_words import written_words
from ..text.spelling import fold
from .tagsets import UNKNOWN, Tagset

MAIN_HEAD = ""


class Annotation(NamedTuple):
    tag: str
    pos: str
    morph: str


class WordLabel(NamedTuple):
    """`stem` is the place of the stem among the `tags`."""

    tags: tuple[str, ...]
    stem: int
    pos: str

    @classmethod
    def parse(cls, label: str) -> "WordLabel":
        tags = label.split(" ")
        stem = next(n for n, tag in enumerate(tags) if "/" in tag and tag.rpartition("/")[2] in POS_IDS)
        tags[stem], _, pos = tags[stem].rpartition("/")
        return cls(tuple(tags), stem, pos)

    def __str__(self) -> str:
        return " ".join(f"{tag}/{self.pos}" if n == self.stem else tag for n, tag in enumerate(self.tags))

    @property
    def composite_tag(self) -> str:
        """The tag of the word as one token. The future marker is then a part of its verb."""
        return "+".join(tag for tag in self.tags if tag != "FUT" or len(self.tags) == 1)

    def agrees_with(self, tags: Sequence[str], pos: str) -> bool:
        """Whether it has these tags for a word's tokens and this part of speech, where they are not empty."""
        if pos and self.pos and pos != self.pos:
            return False
        if not any(tags):
            return True
        if len(tags) == 1:
            return tags[0] == self.composite_tag
        return len(tags) == len(self.tags) and all(tag in ("", own) for tag, own in zip(tags, self.tags, strict=True))


def _clitic_keys(tag: str, text: str, host_pos: str) -> list[str]:
    """From the most specific to the least."""
    return [f"{tag} {fold(text)} {host_pos}", f"{tag} {fold(text)}", tag]


def _tagged_words(doc: Doc) -> Iterable[tuple[list[Token], int] | None]:
    """Each written word's tokens and the place of its stem, or None for a word that is not fully tagged."""
    for word in written_words(doc):
        tokens = list(doc[word.start : word.start + len(word.pieces)])
        yield (tokens, word.stem) if all(token.tag_ for token in tokens) else None


def gold_labels(docs: Sequence[Doc]) -> list[list[dict[str, str]]]:
    """For each Doc, each written word's known labels by head."""
    feature_names = sorted({name for doc in docs for token in doc for name in token.morph.to_dict()})

    def labels_of(tokens: list[Token], stem: int) -> dict[str, str]:
        label = WordLabel(tuple(token.tag_ for token in tokens), stem, tokens[stem].pos_)
        labels = {MAIN_HEAD: str(label)}
        if tokens[stem].has_morph():
            values = tokens[stem].morph.to_dict()
            labels.update({name: values.get(name, "") for name in feature_names})
        return labels

    return [[labels_of(*word) if word else {} for word in _tagged_words(doc)] for doc in docs]


@dataclass
class LabelScheme:
    """`clitics` has a clitic's usual part of speech and features, and `features` those that a part of speech takes."""

    heads: Heads
    clitics: dict[str, Sequence[str]]
    features: dict[str, list[str]]

    @classmethod
    def learn(cls, heads: Heads, docs: Iterable[Doc]) -> "LabelScheme":
        clitics: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        features: dict[str, set[str]] = defaultdict(set)
        for doc in docs:
            for tokens, place in filter(None, _tagged_words(doc)):
                stem = tokens.pop(place)
                features[stem.pos_].update(stem.morph.to_dict())
                for token in tokens:
                    for key in _clitic_keys(token.tag_, token.text, stem.pos_):
                        clitics[key][token.pos_, str(token.morph)] += 1
        usual: dict[str, Sequence[str]] = {key: counts.most_common(1)[0][0] for key, counts in clitics.items()}
        return cls(heads, usual, {pos: sorted(names) for pos, names in features.items()})

    @cached_property
    def labels(self) -> list[WordLabel]:
        return [WordLabel.parse(label) for label in self.heads[MAIN_HEAD]]

    @cached_property
    def tags(self) -> tuple[str, ...]:
        return tuple(sorted({tag for label in self.labels for tag in label.tags}))

    def with_shape(self, token_count: int, stem: int) -> ndarray:
        return numpy.array([len(label.tags) == token_count and label.stem == stem for label in self.labels])

    def agreeing(self, tags: Sequence[str], pos: str) -> ndarray:
        return numpy.array([label.agrees_with(tags, pos) for label in self.labels])

    def _morph(self, choice: Sequence[int], pos: str) -> str:
        features = []
        for (name, values), chosen in zip(self.heads.items(), choice, strict=True):
            if name in self.features[pos] and values[chosen]:
                features.append(f"{name}={values[chosen]}")
        return "|".join(features)

    def _clitic(self, tag: str, text: str, host_pos: str) -> Annotation:
        for key in _clitic_keys(tag, text, host_pos):
            if key in self.clitics:
                return Annotation(tag, *self.clitics[key])
        return Annotation(tag, "X", "")

    def annotations(
        self, pieces: Sequence[str], stem: int, choice: Sequence[int], tagset: Tagset | None
    ) -> list[Annotation]:
        """For each token of a word, from the label chosen in each head."""
        label = self.labels[choice[0]]
        if tagset and len(pieces) == 1:
            fixed = tagset.fixed_tag(pieces[0])
            if fixed and label.tags != (fixed,):
                return [Annotation(fixed, tagset.pos(fixed), "")]
        stem_tag = label.tags[label.stem]
        pos = label.pos or (tagset.pos(stem_tag) if tagset else "")
        morph = self._morph(choice, label.pos)
        if len(pieces) == 1:
            return [Annotation(label.composite_tag, pos, morph)]
        fits = len(label.tags) == len(pieces) and label.stem == stem
        tags = label.tags if fits else (UNKNOWN,) * len(pieces)
        found = [self._clitic(tag, piece, label.pos) for tag, piece in zip(tags, pieces, strict=True)]
        found[stem] = Annotation(stem_tag, pos, morph)
        return found
