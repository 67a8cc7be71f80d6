"""Show the evidence behind each choice of a translation."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..bitext.encoding import Encoder
from ..pipeline.proposer import proposer_of
from ..selection.context_model import ContextModel
from ..util.errors import InputError


def context_model_of(nlp: Language) -> ContextModel:
    """The default model, which alone keeps evidence and an aligner."""
    model = proposer_of(nlp).trained_model
    if not isinstance(model, ContextModel):
        raise InputError("this pipeline's proposer has another model than the default, which this needs")
    return model


def explain(nlp: Language, doc: Doc) -> dict[int, dict[str, dict[str, Any]]]:
    """For the character offset of each token of `doc` that has candidates, the evidence for each of them."""
    encoder = Encoder()
    return context_model_of(nlp).explain(encoder([doc]))
