"""The commands of the decoder."""

import json
import sys
from typing import Annotated

from typer import Argument, Option, Typer

import alsel_spacy

from .options import Encoding, GlossaryFiles, Jobs, TextFile, WordsFile, learned, workers

app = Typer()

Folder = Annotated[str, Argument(metavar="DIR", help="A folder that `alsel learn --decoder` wrote.")]


@app.command()
def translate(
    folder: Folder,
    file: TextFile = None,
    n_best: Annotated[
        int | None, Option(min=1, max=100, metavar="N", help="Write up to N drafts of each line, as JSON.")
    ] = None,
    glossary: GlossaryFiles = None,
    words: WordsFile = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
) -> None:
    """Draft a translation of each line, in the wording of the corpus."""
    from ..formats.text import lines

    nlp = learned(folder, glossary, encoding, words)
    with workers(jobs) as pool:
        if not n_best:
            for text in alsel_spacy.translate(nlp, lines(file, encoding), pool):
                print(" ".join(text.splitlines()))
            return
        for number, drafts in enumerate(alsel_spacy.drafts(nlp, lines(file, encoding), n_best, pool), 1):
            print(json.dumps({"line": number, "drafts": [draft._asdict() for draft in drafts]}, ensure_ascii=False))


@app.command()
def arpa(folder: Folder) -> None:
    """Write the decoder's language model in the ARPA format."""
    from ..formats.arpa import arpa_lines

    sys.stdout.writelines(arpa_lines(alsel_spacy.language_model(learned(folder, None, None))))
