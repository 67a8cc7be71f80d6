"""What the proposer asks of a model."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from spacy.tokens import Doc

from ..state import State
from ..workers import Workers
from .analysis import Analyser
from .lexicon import Entry
from .tokens import Side


class Corpus(NamedTuple):
    pairs: Sequence[tuple[str, str]]
    source: Analyser
    target: Analyser
    workers: Workers


class Choice(NamedTuple):
    """Candidates with their probabilities, best first; where the best came from, or None to abstain."""

    candidates: list[tuple[str, float]]
    origin: str | None


class Model(Protocol):
    @property
    def trained(self) -> bool: ...

    @property
    def lexicon(self) -> list[Entry]: ...

    def learn(self, corpus: Corpus, examples: int) -> None: ...

    def choose(self, doc: Doc, side: Side) -> dict[int, Choice]:
        """Choices by the offset of the token's first character. `side` is the same Doc, encoded."""

    def find_terms(self, side: Side) -> list[tuple[int, int, str]]:
        """(first token, end token, translation), counted in `side`."""

    def state(self) -> State: ...

    def restore(self, state: State) -> Any: ...
