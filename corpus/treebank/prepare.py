"""Set a twentieth of a treebank's training file aside, and train a tokeniser, tagger and lemmatizer on the rest."""

import argparse
import logging
import re
import shutil
import sys
from pathlib import Path

from spacy.util import load_config, load_model_from_config

from alsel_spacy import InputError
from alsel_spacy.formats.text import read_lines

from . import FOLDER

_UPOS_AND_XPOS = re.compile(r"^(?P<before>\d+\t[^\t]*\t[^\t]*\t)(?P<upos>[^\t]*)\t[^\t]*", re.MULTILINE)
# The dev sentences come from all over the file, but in runs, since neighbours share their names.
_RUNS = 200
_DEV_EVERY = 20
_REQUIRED_FILES = ("train", "test", "licence")


def sentences_of(path: Path) -> list[str]:
    text = "\n".join(read_lines(path)).strip()
    return re.split(r"\n\n+", text)


def _hold_out(sentences: list[str]) -> tuple[list[str], list[str]]:
    """Training and dev sentences. The last sentence is always for dev, so that there is one."""
    train = []
    dev = []
    for i, sentence in enumerate(sentences):
        run = i * _RUNS // len(sentences)
        in_dev_run = (run + 1) % _DEV_EVERY == 0
        if in_dev_run or i == len(sentences) - 1:
            dev.append(sentence)
        else:
            train.append(sentence)
    return train, dev


def _write_with_upos_as_tag(path: Path, sentences: list[str]) -> None:
    """A treebank's own tags mostly repeat the features, which the tagger learns separately."""
    text = _UPOS_AND_XPOS.sub(r"\g<before>\g<upos>\t\g<upos>", "\n\n".join(sentences))
    path.write_text(text + "\n\n", "utf-8")


def split(train_path: Path, dev_path: Path | None) -> None:
    train = sentences_of(train_path)
    if dev_path:
        dev = sentences_of(dev_path)
    elif len(train) < 2:
        raise InputError(f"{train_path} has too few sentences to learn from")
    else:
        train, dev = _hold_out(train)
    FOLDER.mkdir(parents=True, exist_ok=True)
    _write_with_upos_as_tag(FOLDER / "train.conllu", train)
    _write_with_upos_as_tag(FOLDER / "dev.conllu", dev)


def train_analyser(config_path: Path, lang: str) -> None:
    config = load_config(config_path, {"nlp.lang": lang})
    if lang != "ar":
        # Our tokeniser splits Arabic clitics, so other languages keep spaCy's.
        del config["nlp"]["tokenizer"]
        del config["initialize"]["tokenizer"]
    nlp = load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    # An earlier treebank's analyser may have other files.
    shutil.rmtree(FOLDER / "analyser", ignore_errors=True)
    nlp.to_disk(FOLDER / "analyser", exclude=["vocab"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    for name in _REQUIRED_FILES:
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--dev", default="", help="in place of that twentieth")
    parser.add_argument("--lang", default="ar")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("alsel_spacy").setLevel(logging.INFO)
    # A missing file is reported now, and not after the training.
    for name in _REQUIRED_FILES:
        path = getattr(arguments, name)
        if not path.is_file():
            sys.exit(f"there is no file {path}: name yours with --vars.{name}")
    try:
        split(arguments.train, Path(arguments.dev) if arguments.dev else None)
        train_analyser(arguments.config, arguments.lang)
    except (InputError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
