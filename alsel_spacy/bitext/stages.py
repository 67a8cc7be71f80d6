"""Run some of a pipeline's components."""

from collections.abc import Callable, Iterable

from spacy.tokens import Doc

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
