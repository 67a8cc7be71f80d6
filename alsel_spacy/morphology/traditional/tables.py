"""Read the tables in `data/`."""

from collections.abc import Iterator
from pathlib import Path

_FOLDER = Path(__file__).with_name("data")


def rows(name: str) -> Iterator[list[str]]:
    """The cells of each line of a table, less its comments."""
    for line in (_FOLDER / f"{name}.tsv").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            yield line.split("\t")
