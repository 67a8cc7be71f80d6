"""Write a file all at once, or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError


@contextmanager
def replacing(output: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `output` only if all goes well."""
    if output.exists() and not output.is_file():  # such as a device, which must not be renamed over
        yield output
        return
    path = output.resolve()
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    with tempfile.TemporaryDirectory(prefix=".alsel.", dir=path.parent) as scratch:
        new = Path(scratch, "new")
        yield new
        if path.exists():
            shutil.copymode(path, new)
        new.replace(path)


def write_file(output: Path, data: bytes) -> None:
    with replacing(output) as path:
        path.write_bytes(data)
