"""What the proposer asks of a selection model."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Protocol

from spacy.tokens import Doc, Token

from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import EncodedText
from ..lexicon.glossary import Candidates
from ..lexicon.lexicon import Lexicon
from ..util.state import State


@dataclass
class Choices:
    """Candidates by token number. A token is translated by its first candidate if it has an origin."""

    candidates: dict[int, Candidates] = field(default_factory=dict)
    origins: dict[int, str] = field(default_factory=dict)

    def add(self, number: int, candidates: Candidates, origin: str | None) -> None:
        """Offer candidates for a token. With no origin, the model abstains from choosing one."""
        if candidates:
            self.candidates[number] = list(candidates)
            if origin:
                self.origins[number] = origin


class SelectionModel(Protocol):
    """Learns from a parallel corpus, and chooses translations.

    A subclass writes `learn`, `choose`, `state` and `restore`. The other members have defaults.
    """

    @abstractmethod
    def learn(self, corpus: ParallelCorpus, examples: int) -> None:
        """Learn from scratch. The lexicon may keep up to `examples` sentence pairs for a translation."""

    @abstractmethod
    def choose(self, docs: Sequence[Doc], source: EncodedText) -> Choices:
        """Choose for a batch. `source` is the same Docs as arrays, and numbers their tokens."""

    @abstractmethod
    def state(self) -> State:
        """What has been learned, as values that msgpack can save."""

    @abstractmethod
    def restore(self, state: State) -> None:
        """Take back what `state` returned."""

    @property
    def trained(self) -> bool:
        """Whether the model has learned anything. The proposer asks for every batch."""
        return bool(self.state())

    @property
    def lexicon(self) -> Lexicon:
        """The entries that users look up and export."""
        return Lexicon.of([])

    def find_terms(self, source: EncodedText) -> dict[tuple[int, int], str]:
        """The translations of multi-word terms, by the numbers of their first and end tokens."""
        return {}


def numbered_tokens(docs: Sequence[Doc], source: EncodedText) -> Iterator[tuple[int, Token]]:
    """Each token that is not blank, with its number in `source`."""
    for doc, (first, end) in zip(docs, pairwise(source.starts.tolist()), strict=True):
        by_offset = {token.idx: token for token in doc}
        offsets = source.spans[first:end, 0].tolist()
        for number, offset in enumerate(offsets, first):
            yield number, by_offset[offset]
