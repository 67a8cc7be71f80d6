"""The steps of the `treebank` workflow."""

from pathlib import Path

FOLDER = Path("training/treebank")
