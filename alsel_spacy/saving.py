"""Write a pipeline folder all at once, or not at all."""

import os
import shutil
import tempfile
from pathlib import Path

import srsly
from spacy.language import Language

from .errors import InputError
from .identity import META_KEY
from .pipelines import FOLDER, is_pipeline
from .state import STATE_FILE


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
    """Notes or a glossary that the user keeps in the pipeline's folder move with it."""
    for path in sorted(old.rglob("*")):
        copy = new / path.relative_to(old)
        if (path.is_file() or path.is_symlink()) and path.name != STATE_FILE and not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, copy, follow_symlinks=False)


def save(nlp: Language, folder: str | Path) -> None:
    """Like `nlp.to_disk`, but a failure leaves the folder as it was, and only a pipeline is replaced."""
    check_destination(Path(folder))
    folder = Path(folder).resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        if is_pipeline(folder) and META_KEY in (meta := srsly.read_json(folder / "meta.json")):
            nlp.meta[META_KEY] = meta[META_KEY]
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


def write_file(path: Path, data: bytes) -> None:
    """Replace a file only when all of it is written."""
    if path.exists() and not path.is_file():  # such as a device, which must not be renamed over
        path.write_bytes(data)
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    with tempfile.TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as scratch:
        Path(scratch, "new").write_bytes(data)
        if path.exists():
            shutil.copymode(path, Path(scratch, "new"))
        Path(scratch, "new").replace(path)
