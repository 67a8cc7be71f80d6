"""Put the trained segmenter and parser into the package."""

import shutil

import spacy
from thinc.api import Config

from alsel_spacy.util.shipped import DIALECT_FOLDER

from . import PARSER, SEGMENTER


def main() -> None:
    shutil.rmtree(DIALECT_FOLDER, ignore_errors=True)
    shutil.copytree(PARSER / "parser", DIALECT_FOLDER / "parser")
    shutil.copy(SEGMENTER, DIALECT_FOLDER)
    settings = spacy.util.load_config(PARSER / "config.cfg", interpolate=True)["components"]["parser"]
    del settings["factory"]
    Config({"parser": settings}).to_disk(DIALECT_FOLDER / "parser.cfg")


if __name__ == "__main__":
    main()
