"""What tells one learned pipeline from another, wherever its folder is and whatever it is called."""

import json
from hashlib import sha256
from uuid import uuid4

from spacy.language import Language

from ..util.shipped import META_KEY
from .proposer import Proposer


def new_identity() -> str:
    return uuid4().hex


def identity_of(nlp: Language) -> str:
    """The identity that `learn` gave the pipeline, or for one that has none, a digest of its entries."""
    if META_KEY in nlp.meta:
        return str(nlp.meta[META_KEY])
    digest = sha256()
    for _, component in nlp.pipeline:
        if isinstance(component, Proposer):
            for entry in component.trained_model.lexicon.entries:
                translations = [(translation.text, translation.count) for translation in entry.translations]
                digest.update(json.dumps([entry.key, translations]).encode())
    return digest.hexdigest()[:32]
