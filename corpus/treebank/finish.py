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


def score(nlp: Language, test: Path) -> dict[str, float]:
    """`udeval` is under the GPL, so it runs as a program of its own."""
    gold, predicted, sentences = FOLDER / "gold.conllu", FOLDER / "predicted.conllu", sentences_of(test)
    gold.write_text("\n\n".join(sentences) + "\n\n", "utf-8")
    written = (next((x[9:] for x in lines.split("\n") if x.startswith("# text = ")), None) for lines in sentences)
    texts = [text or doc.text for text, doc in zip(written, read_conllu(gold, nlp.vocab), strict=True)]
    predicted.write_text("".join(map(write_conllu, nlp.pipe(texts), range(1, len(texts) + 1))), "utf-8")
    scorer = shutil.which("udeval", path=sysconfig.get_path("scripts")) or "udeval"
    run = subprocess.run([scorer, "--verbose", "--no-enhanced", gold, predicted], capture_output=True, text=True)
    if run.returncode:
        raise SystemExit(f"udeval cannot score {test}: {run.stderr.rpartition('UDError: ')[2]}")
    table = run.stdout
    print(table)
    rows = [line.split("|") for line in table.splitlines()[2:]]
    return {row[0].strip(): float(row[3]) for row in rows if len(row) > 3}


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
