"""What the pipeline components share: scoring, training data and the stages before them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy
from spacy.attrs import IDS
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example

from .errors import InputError
from .state import Stateful

T = TypeVar("T")
Scores = dict[str, Any]
Scorer = Callable[..., Scores]
Corpus = Callable[[Language], Iterable[Example]]
GetExamples = Callable[[], Iterable[Example]]
Stage = Callable[[Doc], Doc]

# Every module that reads or writes one of these imports this one.
for _name in ("translation", "origin", "chunk_rule", "accepted", "votes"):
    Token.set_extension(_name, default=None, force=True)
for _name in ("stem", "root"):
    Token.set_extension(_name, default="", force=True)
Token.set_extension("candidates", default=(), force=True)
Doc.set_extension("translation", default=None, force=True)


class Component(Stateful):
    def __init__(self, name: str, scorer: Scorer | None) -> None:
        self.name = name
        self.scorer = scorer

    def score(self, examples: Iterable[Example], **settings: Any) -> Scores:
        return self.scorer(examples) if self.scorer else {}

    def trained(self, model: T | None) -> T:
        if model is None:
            raise InputError(f"'{self.name}' is not trained: call nlp.initialize() or load a saved pipeline")
        return model

    def no_data(self, what: str) -> InputError:
        return InputError(
            f"'{self.name}' found no {what} to learn from: set [initialize.components.{self.name}.corpus] "
            "or pass examples to nlp.initialize()"
        )

    def earlier_stages(self, nlp: Language) -> list[Stage]:
        """The components before this one, with the sourced ones that spaCy disables while it initialises."""
        stages: list[Stage] = [stage for _, stage in nlp.components]
        return stages[: next((i for i, stage in enumerate(stages) if stage is self), len(stages))]


def training_examples(get_examples: GetExamples, nlp: Language, corpus: Corpus | None) -> Iterable[Example]:
    return corpus(nlp) if corpus else get_examples()


def run_stages(stages: Iterable[Stage], doc: Doc) -> Doc:
    for stage in stages:
        doc = stage(doc)
    return doc


def get_columns(doc: Doc, *attributes: str) -> list[list[int]]:
    """Some attributes of every token, a list for each. This and `set_columns` are many times quicker than tokens."""
    array: Any = doc.to_array([IDS[name] for name in attributes])
    return array.reshape(len(doc), len(attributes)).T.tolist()


def set_columns(doc: Doc, **columns: Sequence[int]) -> Doc:
    array: Any = numpy.array(list(columns.values()), dtype="uint64").T
    return doc.from_array([IDS[name] for name in columns], array)


def set_extension(doc: Doc, name: str, values: Iterable[tuple[int, Any]]) -> None:
    """`token._.name = value` for (character offset, value) pairs, under the key that spaCy would use."""
    doc.user_data.update({("._.", name, offset, None): value for offset, value in values})  # type: ignore[misc]


def f_scores(right: float, answered: int, wanted: int) -> dict[str, float]:
    return {
        "p": right / max(answered, 1),
        "r": right / max(wanted, 1),
        "f": 2 * right / max(answered + wanted, 1),
    }
