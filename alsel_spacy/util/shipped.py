"""The trained pipelines that ship in the package."""

from pathlib import Path

import spacy
from spacy.language import Language

FOLDER = Path(__file__).parent.parent / "trained"
# What was learned from the treebanks that were rewritten into the dialects.
DIALECT_FOLDER = FOLDER / "dialect"
# The Arabic analyser's components that selection and alignment do without.
OPTIONAL_COMPONENTS = ("ner", "parser", "diacritizer")
# In meta.json: what tells one lexicon from another.
META_KEY = "alsel_identity"


def analyser_for(lang: str) -> Language:
    """The shipped analyser of a language, without its optional components, or else spaCy's blank pipeline."""
    if lang in ("ar", "en"):
        return spacy.util.load_model_from_path(FOLDER / lang, exclude=OPTIONAL_COMPONENTS)
    return spacy.blank(lang)
