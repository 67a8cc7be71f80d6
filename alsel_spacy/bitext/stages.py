"""Run some of a pipeline's components."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from spacy.language import Language
from spacy.tokenizer import Tokenizer as SpacyTokenizer
from spacy.tokens import Doc

from ..ml.batch import Batch
from ..text.token_batch import batch_of_docs

Stage = Callable[[Doc], Doc]


def run_stages(stages: Iterable[Stage], doc: Doc) -> Doc:
    for stage in stages:
        doc = stage(doc)
    return doc


def run_in_batches(stages: Iterable[Stage], docs: list[Doc]) -> list[Doc]:
    for stage in stages:
        if hasattr(stage, "pipe"):
            docs = list(stage.pipe(docs, batch_size=max(len(docs), 1)))
        else:
            docs = [stage(doc) for doc in docs]
    return docs


def _is_ours(part: object) -> bool:
    """A user's subclass or wrapper may do more to a Doc than the class that it builds on."""
    return type(part).__module__.startswith("alsel_spacy.")


def _has_usual_make_doc(nlp: Language) -> bool:
    return getattr(nlp.make_doc, "__func__", None) is Language.make_doc


def _is_usual_text(nlp: Language, item: object) -> bool:
    """Anything else is left to spaCy, which refuses a text that is too long."""
    return isinstance(item, str) and len(item) <= nlp.max_length


def tokenized(nlp: Language, items: Iterable[Any], batch_size: int) -> Iterator[Any]:
    """The items, with Docs for the texts that our tokeniser can take in batches in place of `nlp.make_doc`."""
    tokenizer: Any = nlp.tokenizer
    takes_batches = _has_usual_make_doc(nlp) and _is_ours(tokenizer)
    for are_usual, group in groupby(items, partial(_is_usual_text, nlp)):
        if takes_batches and are_usual:
            yield from tokenizer.pipe(group, batch_size=batch_size)
        else:
            yield from group


def make_docs(nlp: Language, texts: Iterable[str]) -> list[Doc]:
    items = tokenized(nlp, texts, nlp.batch_size)
    return [item if isinstance(item, Doc) else nlp.make_doc(item) for item in items]


def can_skip_docs(nlp: Language, stages: Iterable[Stage], texts: Iterable[str]) -> bool:
    """Only our tagger and lemmatizer can do without, after one of our tokenisers or spaCy's own."""
    is_known_tokenizer = type(nlp.tokenizer) is SpacyTokenizer or _is_ours(nlp.tokenizer)
    are_known_stages = all(_is_ours(stage) and not getattr(stage, "needs_docs", True) for stage in stages)
    are_usual_texts = all(_is_usual_text(nlp, text) for text in texts)
    return _has_usual_make_doc(nlp) and is_known_tokenizer and are_known_stages and are_usual_texts


def run_without_docs(nlp: Language, stages: Iterable[Any], texts: Sequence[str]) -> Batch:
    tokenizer: Any = nlp.tokenizer
    if isinstance(tokenizer, SpacyTokenizer):
        batch = batch_of_docs(list(map(tokenizer, texts)))
    else:
        batch = tokenizer.batch(texts)
    for stage in stages:
        stage.annotate_batch(batch)
    return batch
