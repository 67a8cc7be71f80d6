"""Write a file all at once, or not at all."""

import shutil
import tempfile
from pathlib import Path

from .errors import InputError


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
