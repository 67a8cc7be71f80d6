"""What the proposer asks of a model."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from spacy.tokens import Doc

from ..state import State
from ..workers import Workers
from .analysis import Analyser
from .lexicon import Lexicon
from .privacy import Segments
from .tokens import Side


class Corpus(NamedTuple):
    """With `segments`, the pairs are redacted, and a model must keep nothing that only one segment has."""

    pairs: Sequence[tuple[str, str]]
    source: Analyser
    target: Analyser
    workers: Workers
    segments: Segments | None = None


class Choices(NamedTuple):
    """By token: candidates with their probabilities, best first; and where the best came from, unless to abstain."""

    candidates: dict[int, list[tuple[str, float]]]
    origins: dict[int, str]


class Model(Protocol):
    @property
    def trained(self) -> bool: ...

    @property
    def lexicon(self) -> Lexicon: ...

    def learn(self, corpus: Corpus, examples: int) -> None: ...

    def choose(self, docs: Sequence[Doc], side: Side) -> Choices:
        """`side` is the same Docs, encoded, and tokens are counted in it."""

    def find_terms(self, side: Side) -> dict[tuple[int, int], str]:
        """Translations by (first token, end token)."""

    def state(self) -> State: ...

    def restore(self, state: State) -> Any: ...
