"""A token's standard spelling, and a treebank's."""

from spacy.tokens import Token

from ..util import extensions
from .spelling import normalize


def _norm(text: str) -> str:
    return normalize(text) or text


def set_form(token: Token, form: str) -> None:
    """How a word of a multiword token is written alone. A treebank's form may have marks that no norm has."""
    token.norm_ = _norm(form)
    if form != _norm(form):
        extensions.put(token, "form", form)
