"""Run some of a pipeline's components."""

from collections.abc import Callable, Iterable, Sequence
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


def tokenizes_in_batches(nlp: Language) -> bool:
    """Whether `nlp.tokenizer.pipe` is ours, and gives the Docs that `nlp.make_doc` would."""
    return _has_usual_make_doc(nlp) and _is_ours(nlp.tokenizer)


def make_docs(nlp: Language, texts: Sequence[str]) -> list[Doc]:
    tokenizer: Any = nlp.tokenizer
    is_too_long = any(len(text) > nlp.max_length for text in texts)  # which spaCy then refuses
    if is_too_long or not tokenizes_in_batches(nlp):
        return list(map(nlp.make_doc, texts))
    return list(tokenizer.pipe(texts))


def can_skip_docs(nlp: Language, stages: Iterable[Stage]) -> bool:
    """Only our tagger and lemmatizer can do without, after one of our tokenisers or spaCy's own."""
    is_known_tokenizer = type(nlp.tokenizer) is SpacyTokenizer or _is_ours(nlp.tokenizer)
    are_known_stages = all(_is_ours(stage) and not getattr(stage, "needs_docs", True) for stage in stages)
    return _has_usual_make_doc(nlp) and is_known_tokenizer and are_known_stages


def run_without_docs(nlp: Language, stages: Iterable[Any], texts: Sequence[str]) -> Batch:
    tokenizer: Any = nlp.tokenizer
    if isinstance(tokenizer, SpacyTokenizer):
        batch = batch_of_docs(list(map(tokenizer, texts)))
    else:
        batch = tokenizer.batch(texts)
    for stage in stages:
        stage.annotate_batch(batch)
    return batch
