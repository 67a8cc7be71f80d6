"""Treebank transduction (Rambow and others, 2005): rewrite a standard treebank into a dialect, and train on it."""

from pathlib import Path

from ..fetch import BUILT

DATA = Path(__file__).parent / "data"
# The treebanks, as `standard-train.conllu`, `levantine-dev.conllu` and so on.
FOLDER = BUILT / "transduction"
TRAINED = Path("training/transduction")
SEGMENTER = TRAINED / "segmenter.msgpack"
PARSER = TRAINED / "model-last"
STANDARD = "standard"


def treebank_path(variety: str, split: str) -> Path:
    return FOLDER / f"{variety}-{split}.conllu"
