"""A pipeline's attachment scores on the test split of UD Arabic PADT, from raw text, by the official scorer."""

import argparse
from pathlib import Path

from alsel_spacy.pipeline.loading import open_pipeline
from corpus.treebank import FOLDER
from corpus.treebank.finish import score

from .tables import markdown

_MEASURES = ("Words", "UAS", "LAS")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("test", type=Path, help="ar_padt-ud-test.conllu, plain or gzipped")
    options.add_argument("--pipeline", default="arabic")
    options.add_argument("--chunker", action="store_true", help="score its chunker in place of its parser")
    arguments = options.parse_args()
    nlp = open_pipeline(arguments.pipeline, parser=True)
    if arguments.chunker:
        nlp.disable_pipe("parser")
        nlp.enable_pipe("chunker")
    # As in the treebank, a line is a sentence.
    nlp.replace_pipe("sentencizer", "alsel_sentencizer", config={"lines": True})
    FOLDER.mkdir(parents=True, exist_ok=True)
    scores = score(nlp, arguments.test)
    print(markdown(_MEASURES, [[scores[measure] / 100 for measure in _MEASURES]]))


if __name__ == "__main__":
    main()
