"""The trained analysers that ship in the package, and how any pipeline is opened."""

from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..errors import InputError, summary

FOLDER = Path(__file__).parent
SHIPPED = {"arabic": "ar", "alsel_spacy": "ar", "english": "en"}


def load(**overrides: Any) -> Language:
    """The Arabic analyser. `spacy.load("alsel_spacy")` calls this."""
    return spacy.util.load_model_from_path(FOLDER / "ar", **overrides)


def load_english(**overrides: Any) -> Language:
    """The English analyser."""
    return spacy.util.load_model_from_path(FOLDER / "en", **overrides)


def is_pipeline(folder: Path) -> bool:
    config = folder / "config.cfg"
    return (folder / "meta.json").is_file() and config.is_file() and b"[nlp]" in config.read_bytes()


def open_pipeline(name: str | Path) -> Language:
    """A pipeline from a folder, an installed package, `arabic` or `english`, or one line on why not."""
    if isinstance(name, str) and name in SHIPPED:
        name = FOLDER / SHIPPED[name]
    elif not (isinstance(name, str) and name in spacy.util.get_installed_models()):
        name = Path(name)
        if not is_pipeline(name):
            why = "it has no config.cfg and meta.json" if name.is_dir() else "there is no such folder"
            raise InputError(f"{name} is not a pipeline: {why}")
    try:
        return spacy.load(name)
    except (ValueError, OSError, KeyError) as error:
        raise InputError(f"cannot load {name}: {summary(error)}") from error
