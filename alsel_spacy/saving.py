"""Write a pipeline folder all at once, or not at all."""

import os
import shutil
import tempfile
from pathlib import Path

from spacy.language import Language
from spacy.util import load_config

from .errors import InputError
from .pipelines import FOLDER, is_pipeline

_SPACY_FILES = {"config.cfg", "meta.json", "tokenizer", "vocab"}


def check_destination(folder: Path) -> None:
    """Refuse a place that `save` would not write to, before any time is spent on learning."""
    if folder.exists() and not (folder.is_dir() and (is_pipeline(folder) or not any(folder.iterdir()))):
        raise InputError(f"{folder} exists and is not a pipeline: choose another output folder")
    if FOLDER in folder.resolve().parents:
        raise InputError(f"{folder} is part of the installed package: choose another output folder")
    nearest = next(parent for parent in folder.resolve().parents if parent.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise InputError(f"cannot write {folder}: {nearest} is not a writable folder")


def _keep_other_files(old: Path, new: Path) -> None:
    """Notes or a glossary that the user keeps beside the pipeline move with it."""
    ours = _SPACY_FILES | set(load_config(old / "config.cfg")["nlp"]["pipeline"])
    for path in old.iterdir():
        if path.name.removesuffix(".json") not in ours and path.name not in ours:
            if (new / path.name).exists():
                raise InputError(f"{path} is in the way of the new pipeline: move it")
            if path.is_dir() and not path.is_symlink():
                shutil.copytree(path, new / path.name, symlinks=True)
            else:
                shutil.copy2(path, new / path.name, follow_symlinks=False)


def save(nlp: Language, folder: str | Path) -> None:
    """Like `nlp.to_disk`, but a failure leaves the folder as it was, and only a pipeline is replaced."""
    check_destination(Path(folder))
    folder = Path(folder).resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        nlp.to_disk(new)
        if is_pipeline(folder):
            _keep_other_files(folder, new)
        try:
            if folder.exists():
                shutil.copymode(folder, new)
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
