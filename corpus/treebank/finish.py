"""Join the analyser and the parser, score them from raw text with the official scorer, and add the licence."""

import argparse
import shutil
import subprocess
import sysconfig
from pathlib import Path

import spacy
from spacy.language import Language

from alsel_spacy.formats.conllu_reader import read_conllu
from alsel_spacy.formats.conllu_writer import write_conllu

from . import FOLDER
from .prepare import sentences_of

_TEXT_COMMENT = "# text = "
# udeval's table has the columns metric, precision, recall and F1, below two lines of heading.
_HEADING_LINES = 2
_F1_COLUMN = 3


def _stated_text(sentence: str) -> str:
    for line in sentence.split("\n"):
        if line.startswith(_TEXT_COMMENT):
            return line.removeprefix(_TEXT_COMMENT)
    return ""


def _f1_scores(table: str) -> dict[str, float]:
    scores = {}
    for line in table.splitlines()[_HEADING_LINES:]:
        cells = line.split("|")
        if len(cells) > _F1_COLUMN:
            metric = cells[0].strip()
            scores[metric] = float(cells[_F1_COLUMN])
    return scores


def score(nlp: Language, test: Path) -> dict[str, float]:
    """`udeval` is under the GPL, so it runs as a program of its own."""
    sentences = sentences_of(test)
    gold = FOLDER / "gold.conllu"
    gold.write_text("\n\n".join(sentences) + "\n\n", "utf-8")

    texts = []
    for sentence, doc in zip(sentences, read_conllu(gold, nlp.vocab), strict=True):
        texts.append(_stated_text(sentence) or doc.text)
    parses = [write_conllu(doc, number) for number, doc in enumerate(nlp.pipe(texts), 1)]
    predicted = FOLDER / "predicted.conllu"
    predicted.write_text("".join(parses), "utf-8")

    scorer = shutil.which("udeval", path=sysconfig.get_path("scripts")) or "udeval"
    command = [scorer, "--verbose", "--no-enhanced", str(gold), str(predicted)]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        _, _, reason = run.stderr.rpartition("UDError: ")
        raise SystemExit(f"udeval cannot score {test}: {reason}")
    print(run.stdout)
    return _f1_scores(run.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", type=Path)
    parser.add_argument("licence", type=Path)
    arguments = parser.parse_args()
    nlp = spacy.load(FOLDER / "analyser")
    nlp.add_pipe("parser", source=spacy.load(FOLDER / "parser/model-last"))
    nlp.meta.update(
        description="A Universal Dependencies pipeline, under the terms of the treebank that it was trained on",
        license="The treebank's: see the file LICENSE",
        performance=score(nlp, arguments.test),
    )
    shutil.rmtree(FOLDER / "pipeline", ignore_errors=True)
    nlp.to_disk(FOLDER / "pipeline")
    shutil.copy(arguments.licence, FOLDER / "pipeline/LICENSE")


if __name__ == "__main__":
    main()
