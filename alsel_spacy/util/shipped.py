"""The trained pipelines that ship in the package."""

from pathlib import Path

import spacy
from spacy.language import Language

FOLDER = Path(__file__).parent.parent / "trained"


def analyser_for(lang: str) -> Language:
    """The shipped analyser of a language, or else spaCy's blank pipeline."""
    if lang in ("ar", "en"):
        return spacy.util.load_model_from_path(FOLDER / lang)
    return spacy.blank(lang)
