"""What the pipeline components share: scoring, training data and the stages before them."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, takewhile
from operator import attrgetter
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import raise_error

from ..bitext.stages import Stage
from ..util import extensions
from ..util.collector import batches, collecting_seldom
from ..util.errors import InputError
from ..util.state import Stateful

T = TypeVar("T")
Scores = dict[str, Any]
Scorer = Callable[..., Scores]
CorpusReader = Callable[[Language], Iterable[Example]]
GetExamples = Callable[[], Iterable[Example]]
_Annotate = Callable[[list[Doc]], None]
_OnError = Callable[[list[Doc], Exception], Any]

# Marks a listed word, which has its part of speech and lemma before any component has run.
SET_BY_TOKENIZER = "alsel_set_by_tokenizer"

_SETTERS = {
    "TAG": ("token.tag", "a tagger"),
    "POS": ("token.pos", "a tagger"),
    "LEMMA": ("token.lemma", "a lemmatizer"),
}


def not_trained(name: str) -> InputError:
    return InputError(f"'{name}' is not trained: call nlp.initialize() or load a saved pipeline")


def no_data(name: str, what: str) -> InputError:
    return InputError(
        f"'{name}' found no {what} to learn from: set [initialize.components.{name}.corpus] "
        "or pass examples to nlp.initialize()"
    )


def _has_gold(reference: Doc, gold: str) -> bool:
    if gold == "cats":
        return bool(reference.cats)
    if gold == "translation":
        return bool(reference._.translation)
    return bool(gold and len(reference) and reference.has_annotation(gold))


def is_annotated(doc: Doc, attribute: str) -> bool:
    """Whether a component has set "TAG", "POS" or "LEMMA". There may be gaps, as after a token is split."""
    if doc.has_annotation(attribute, require_complete=True):
        return True
    annotated = (token for token in doc if getattr(token, attribute.lower()))
    return any(not extensions.get(token, SET_BY_TOKENIZER) for token in annotated)


class Component(Stateful):
    # The custom attributes that it sets, such as "token._.root".
    extensions: tuple[str, ...] = ()

    # The annotation that would be its gold: an attribute such as "LEMMA", or "cats" or "translation".
    gold = ""

    def __init__(self, name: str, scorer: Scorer | None) -> None:
        self.name = name
        self.scorer = scorer
        extensions.register(*self.extensions)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        extensions.register(*self.extensions)

    def require(self, doc: Doc, attribute: str) -> None:
        """Refuse a Doc that lacks what an earlier stage should have set, since the result would be wrong."""
        if not is_annotated(doc, attribute):
            raise self.lacks(attribute)

    def lacks(self, attribute: str) -> InputError:
        wanted, setter = _SETTERS[attribute]
        return InputError(
            f"'{self.name}' needs {wanted}, which this text lacks: run {setter} before it, or disable '{self.name}' too"
        )

    def update(
        self, examples: Iterable[Example], *, losses: dict[str, float] | None = None, **settings: Any
    ) -> dict[str, float]:
        """It has no gradient to follow, and says so when the examples have gold for what it sets."""
        if any(_has_gold(example.reference, self.gold) for example in examples):
            warnings.warn(
                f"'{self.name}' cannot learn from update(), so it ignores these examples' {self.gold}: "
                "it learns only in initialize(), or from its settings",
                stacklevel=2,
            )
        return {} if losses is None else losses

    def score(self, examples: Iterable[Example], **settings: Any) -> Scores:
        return self.scorer(examples) if self.scorer else {}

    @property
    def is_trained(self) -> bool:
        return bool(self.state())

    def trained(self, model: T | None) -> T:
        if model is None:
            raise not_trained(self.name)
        return model

    def keep_or_refuse(self, what: str) -> None:
        """There is nothing to learn from. A trained component stays as it is, as when a textcat is added beside it."""
        if not self.is_trained:
            raise no_data(self.name, what)

    def earlier_stages(self, nlp: Language) -> list[Stage]:
        """The components before this one, with the sourced ones that spaCy disables while it initialises."""
        stages = (stage for _, stage in nlp.components)
        return list(takewhile(lambda stage: stage is not self, stages))


def _annotated_batch(docs: list[Doc], annotate: _Annotate, on_error: _OnError) -> list[Doc]:
    try:
        with collecting_seldom():
            annotate(docs)
    except Exception as error:
        if len(docs) > 1:  # so that a handler that skips the bad Doc loses no other
            return [done for doc in docs for done in _annotated_batch([doc], annotate, on_error)]
        on_error(docs, error)
        return []
    return docs


def annotated(stream: Iterable[Doc], batch_size: int, annotate: _Annotate, on_error: _OnError) -> Iterator[Doc]:
    """`annotate` gets batches of Docs that share one vocabulary."""
    for batch in batches(stream, batch_size):
        for _, group in groupby(batch, attrgetter("vocab")):
            yield from _annotated_batch(list(group), annotate, on_error)


class BatchComponent(Component):
    """A component that annotates many Docs at a time, as arrays."""

    error_handler = staticmethod(raise_error)

    def annotate(self, docs: Sequence[Doc]) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        return annotated(stream, batch_size, self.annotate, partial(self.error_handler, self.name, self))

    def set_error_handler(self, handler: Any) -> None:
        self.error_handler = handler


def training_examples(
    get_examples: GetExamples, nlp: Language | None, corpus: CorpusReader | None
) -> Iterable[Example]:
    return corpus(nlp) if corpus and nlp else get_examples()


def f_scores(right: float, answered: int, wanted: int) -> dict[str, float]:
    return {
        "p": right / max(answered, 1),
        "r": right / max(wanted, 1),
        "f": 2 * right / max(answered + wanted, 1),
    }
