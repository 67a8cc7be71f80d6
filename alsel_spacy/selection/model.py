"""What the proposer asks of a model."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from spacy.tokens import Doc

from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import EncodedText
from ..lexicon.lexicon import Lexicon
from ..util.state import State


class Choices(NamedTuple):
    """By token: candidates with their probabilities, best first; and where the best came from, unless to abstain."""

    candidates: dict[int, list[tuple[str, float]]]
    origins: dict[int, str]


class Model(Protocol):
    @property
    def trained(self) -> bool: ...

    @property
    def lexicon(self) -> Lexicon: ...

    def learn(self, corpus: ParallelCorpus, examples: int) -> None: ...

    def choose(self, docs: Sequence[Doc], side: EncodedText) -> Choices:
        """`side` is the same Docs, encoded, and tokens are counted in it."""

    def find_terms(self, side: EncodedText) -> dict[tuple[int, int], str]:
        """Translations by (first token, end token)."""

    def state(self) -> State: ...

    def restore(self, state: State) -> Any: ...
