"""Have `nlp.pipe` give our tokenisers a batch of texts at a time. spaCy's own gives them one."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any

from spacy.lang.ar import Arabic
from spacy.language import Language
from spacy.util import registry

from ..bitext.stages import tokenized


class BatchingArabic(Arabic):
    @wraps(Language.pipe)
    def pipe(self, texts: Iterable[Any], **settings: Any) -> Iterator[Any]:  # type: ignore[override]
        if settings.get("n_process", 1) == 1:
            texts = tokenized(self, texts, settings.get("batch_size") or self.batch_size)
        return super().pipe(texts, **settings)


def _with_batching(nlp: Language) -> Language:
    # `before_creation` would be the place to give a subclass, but spaCy refuses one there.
    if type(nlp) is Arabic:
        nlp.__class__ = BatchingArabic
    return nlp


@registry.callbacks("alsel.tokenize_in_batches.v1")
def make_tokenize_in_batches() -> Callable[[Language], Language]:
    return _with_batching
