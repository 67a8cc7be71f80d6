"""Set a twentieth of a treebank's training file aside, and train a tokeniser, tagger and lemmatizer on the rest."""

import argparse
import logging
import re
import shutil
import sys
from itertools import compress
from operator import not_
from pathlib import Path

from spacy.util import load_config, load_model_from_config

from alsel_spacy import InputError
from alsel_spacy.formats.text import read_lines

from . import FOLDER

_UPOS_AND_XPOS = re.compile(r"^(\d+\t[^\t]*\t[^\t]*\t)([^\t]*)\t[^\t]*", re.MULTILINE)


def sentences_of(path: Path) -> list[str]:
    return re.split(r"\n\n+", "\n".join(read_lines(path)).strip())


def split(train: Path, dev: Path | None) -> None:
    """The tagger learns UPOS as its tag: a treebank's own tags mostly repeat the features, which it learns apart."""
    sentences = sentences_of(train)
    if dev:
        parts = {"train": sentences, "dev": sentences_of(dev)}
    elif len(sentences) < 2:
        raise InputError(f"{train} has too few sentences to learn from")
    else:
        # The last twentieth of each tenth: from all over the file, but in runs, since neighbours share their names.
        held_out = [n * 200 // len(sentences) % 20 == 19 or n == len(sentences) - 1 for n in range(len(sentences))]
        parts = {"train": list(compress(sentences, map(not_, held_out))), "dev": list(compress(sentences, held_out))}
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, part in parts.items():
        text = _UPOS_AND_XPOS.sub(r"\1\2\t\2", "\n\n".join(part))
        (FOLDER / f"{name}.conllu").write_text(text + "\n\n", "utf-8")


def train_analyser(config_path: Path, lang: str) -> None:
    config = load_config(config_path, {"nlp.lang": lang})
    if lang != "ar":  # which has no clitics of ours to split
        del config["nlp"]["tokenizer"], config["initialize"]["tokenizer"]
    nlp = load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    shutil.rmtree(FOLDER / "analyser", ignore_errors=True)  # an earlier treebank's may have other files
    nlp.to_disk(FOLDER / "analyser", exclude=["vocab"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    for name in ("train", "test", "licence"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--dev", default="", help="in place of that twentieth")
    parser.add_argument("--lang", default="ar")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("alsel_spacy").setLevel(logging.INFO)
    for name in ("train", "test", "licence"):  # now, and not after the training
        if not getattr(arguments, name).is_file():
            sys.exit(f"there is no file {getattr(arguments, name)}: name yours with --vars.{name}")
    try:
        split(arguments.train, Path(arguments.dev) if arguments.dev else None)
        train_analyser(arguments.config, arguments.lang)
    except (InputError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
