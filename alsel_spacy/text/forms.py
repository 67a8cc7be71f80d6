"""A token's standard spelling, and a treebank's."""

from spacy.tokens import Token

from ..util import extensions
from .spelling import normalize


def norm_of(text: str) -> str:
    """A token that is nothing but marks is its own norm."""
    return normalize(text) or text


def set_form(token: Token, form: str) -> None:
    """Record how a word of a multiword token is written alone. A treebank's form may have marks that no norm has."""
    norm = norm_of(form)
    token.norm_ = norm
    if form != norm:
        extensions.put(token, "form", form)
