"""Write a pipeline into a folder, all or nothing, and touch none of the user's own files there."""

import os
import shutil
import tempfile
from pathlib import Path

import srsly
from spacy.language import Language

from ..pipeline.identity import META_KEY, identity_of
from ..pipeline.loading import is_pipeline, open_pipeline
from ..pipeline.migration import upgrade_meta
from ..util.configs import portable
from ..util.errors import InputError
from ..util.shipped import FOLDER
from ..util.state import STATE_FILE

# It leaves first and arrives last, so a folder that is half replaced does not open.
_META = Path("meta.json")
_SCRATCH_PREFIX = ".alsel-saving-"
_COMPONENT_FILES = (STATE_FILE, "cfg", "model", "moves", "checksum")
_VOCAB_FILES = ("strings.json", "vectors", "vectors.cfg", "key2row", "lookups.bin")


def _files_in(folder: Path) -> list[Path]:
    files = [path for path in folder.rglob("*") if path.is_symlink() or path.is_file()]
    return sorted(path.relative_to(folder) for path in files)


def _meta_of(folder: Path) -> dict:
    """Empty where it is missing or damaged, which is a good reason to learn again."""
    try:
        return dict(srsly.read_json(folder / _META))
    except (ValueError, TypeError):
        return {}


def _component_names(folder: Path) -> list[str]:
    names = _meta_of(folder).get("components", [])
    return [name for name in names if Path(name).name == name and name != ".."]


def own_files(folder: Path) -> list[Path]:
    """The files that saving a pipeline put in a folder, relative to it, with meta.json first."""
    if not is_pipeline(folder):
        return []
    names = [_META, Path("config.cfg"), Path("tokenizer"), Path("tokenizer", STATE_FILE)]
    names += [Path("vocab", name) for name in _VOCAB_FILES]
    for component in _component_names(folder):
        names += [Path(component, name) for name in _COMPONENT_FILES]
    return [name for name in names if (folder / name).is_file()]


def _move(name: Path, source: Path, target: Path) -> None:
    """Move a file between two trees. A folder that this leaves empty was the pipeline's, and goes."""
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    (source / name).rename(target / name)
    for parent in list(name.parents)[:-1]:
        if not (source / parent).is_symlink() and not any((source / parent).iterdir()):
            (source / parent).rmdir()


def _roll_back(folder: Path, scratch: Path) -> None:
    """Undo a replacement that stopped part of the way."""
    for name in map(Path, srsly.read_json(scratch / "arriving.json")):
        if not (scratch / "new" / name).exists():
            _move(name, folder, scratch / "new")
    for name in sorted(_files_in(scratch / "old"), key=lambda name: name == _META):
        _move(name, scratch / "old", folder)


def _recover(folder: Path) -> None:
    """Put back the pipeline of a process that was killed while it replaced it."""
    for plan in folder.glob(f"{_SCRATCH_PREFIX}*/arriving.json"):
        if not (folder / _META).exists():
            _roll_back(folder, plan.parent)
            shutil.rmtree(plan.parent)


def check_destination(folder: Path, *, force: bool = False) -> None:
    """Refuse a place that `save` would not write to, before any time is spent on learning."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} exists and is not a pipeline: choose another output folder")
    if FOLDER in folder.resolve().parents:
        raise InputError(f"{folder} is part of the installed package: choose another output folder")
    nearest = next(place for place in (folder.resolve(), *folder.resolve().parents) if place.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise InputError(f"cannot write {folder}: {nearest} is not a writable folder")
    _recover(folder)
    occupied = any(not path.name.startswith(_SCRATCH_PREFIX) for path in folder.glob("*"))
    if occupied and not is_pipeline(folder) and not force:
        raise InputError(f"{folder} exists and is not a pipeline: choose another output folder")


def _identity_in(folder: Path) -> str | None:
    if not is_pipeline(folder):
        return None
    meta = _meta_of(folder)
    if META_KEY in meta:
        return str(meta[META_KEY])
    try:
        return identity_of(open_pipeline(folder))
    except InputError:
        return None


def _replace(folder: Path, scratch: Path, force: bool) -> None:
    arriving = sorted(_files_in(scratch / "new"), key=lambda name: name == _META)
    leaving = own_files(folder)
    # Another package's component has files that we know only by seeing them written, and so has a damaged pipeline.
    components = _component_names(folder)
    for name in arriving:
        is_replaced = force or not components or name.parts[0] in components
        if is_replaced and name not in leaving and (folder / name).is_file():
            leaving.append(name)
    srsly.write_json(scratch / "arriving.json", [str(name) for name in arriving])
    try:
        for name in leaving:
            _move(name, folder, scratch / "old")
        for name in arriving:
            if os.path.lexists(folder / name):
                raise InputError(f"{folder / name} is not the pipeline's, and is in the way: move it")
            _move(name, scratch / "new", folder)
    except BaseException:
        _roll_back(folder, scratch)
        raise


def save(nlp: Language, folder: str | Path, *, force: bool = False) -> None:
    """Like `nlp.to_disk`, but a failure leaves the folder as it was, and only a pipeline's own files are replaced."""
    folder = Path(folder)
    check_destination(folder, force=force)
    if META_KEY in nlp.meta:
        nlp.meta[META_KEY] = _identity_in(folder) or nlp.meta[META_KEY]
    upgrade_meta(nlp.meta)
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=_SCRATCH_PREFIX, dir=folder))
    try:
        nlp.to_disk(scratch / "new")
        portable(nlp.config).to_disk(scratch / "new/config.cfg")
        _replace(folder, scratch, force)
    finally:
        if (folder / _META).exists() or not (scratch / "old" / _META).exists():  # or it holds the only copy
            shutil.rmtree(scratch)
        if is_new and not any(folder.iterdir()):
            folder.rmdir()
