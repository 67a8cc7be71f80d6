"""Free the words of a batch afterwards, without ending a memory zone that the caller has opened."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from spacy.language import Language


def memory_zone(nlp: Language) -> AbstractContextManager[Any]:
    """spaCy's zones do not nest: leaving an inner one frees the outer one's words too."""
    if nlp.vocab.in_memory_zone:  # type: ignore[attr-defined]
        return nullcontext()
    return nlp.memory_zone()
