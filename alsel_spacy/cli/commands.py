"""The commands. Each imports spaCy only when it runs."""

import json
import sys
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

import alsel_spacy

from ..errors import InputError
from ..progress import logger

app = typer.Typer(
    help="Learn an Arabic-English lexicon from parallel text, and translate each word in context.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Folder = Annotated[str, typer.Argument(metavar="DIR", help="A folder that `alsel learn` wrote.")]
TextFile = Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Text to read; standard input if left out.")]


class Records(str, Enum):
    table = "table"
    jsonl = "jsonl"


class Analyses(str, Enum):
    table = "table"
    conllu = "conllu"
    jsonl = "jsonl"


class Lexicons(str, Enum):
    tsv = "tsv"
    jsonl = "jsonl"


def _write(lines: Iterable[str]) -> None:
    sys.stdout.writelines(lines)


@app.command()
def learn(
    corpus: Annotated[Path, typer.Argument(help="Arabic text, one sentence a line.")],
    target: Annotated[Path, typer.Argument(help="Its translation, line for line.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="A spaCy config for the pipeline.")] = None,
) -> None:
    """Learn a pipeline from a parallel corpus."""
    from ..formats.text import read_parallel
    from ..saving import check_destination

    check_destination(output)
    nlp = alsel_spacy.learn(read_parallel(corpus, target), config)
    alsel_spacy.save(nlp, output)
    logger.info("Wrote %s: %d entries, with example sentences from the corpus", output, len(alsel_spacy.lexicon(nlp)))


@app.command()
def select(folder: Folder, file: TextFile = None, format: Records = Records.table) -> None:
    """Translate each content word in context."""
    from ..learning import proposer_of
    from ..pipelines import open_pipeline
    from . import printing

    nlp = open_pipeline(folder)
    proposer_of(nlp)
    _write(map(printing.SELECTIONS[format.value], printing.analysed(nlp, file)))


@app.command()
def lookup(folder: Folder, word: str, format: Records = Records.table) -> None:
    """Show a word's translations, with counts and examples."""
    from ..pipelines import open_pipeline
    from . import printing

    entries = alsel_spacy.lookup(open_pipeline(folder), word)
    if not entries:
        raise InputError(f"no entry for {word!r} in {folder}")
    _write(map(printing.ENTRIES[format.value], entries))


@app.command()
def lexicon(
    folder: Folder,
    format: Lexicons = Lexicons.tsv,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE")] = None,
) -> None:
    """Export the lexicon."""
    from ..pipelines import open_pipeline
    from . import printing

    lines = printing.LEXICONS[format.value](alsel_spacy.lexicon(open_pipeline(folder)))
    if output:
        output.write_text("".join(lines), encoding="utf-8")
    else:
        _write(lines)


@app.command()
def tag(
    file: TextFile = None,
    pipeline: Annotated[str, typer.Option(metavar="NAME", help="arabic, english, a folder or a package.")] = "arabic",
    format: Analyses = Analyses.table,
) -> None:
    """Show each word's tag and head."""
    from ..pipelines import open_pipeline
    from . import printing

    docs = printing.analysed(open_pipeline(pipeline), file)
    _write(printing.ANALYSES[format.value](doc, number) for number, doc in enumerate(docs, 1))


@app.command()
def evaluate(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="A pipeline: a folder, arabic or english.")],
    gold: Annotated[Path, typer.Argument(metavar="SET", help="A selection set's folder, or tagged text.")],
    diacritized: Annotated[bool, typer.Option("--diacritized", help="Tag the words as written.")] = False,
) -> None:
    """Score a pipeline on gold data, as JSON."""
    from ..pipelines import open_pipeline
    from . import printing

    scores = alsel_spacy.evaluate(open_pipeline(folder), gold, diacritized=diacritized)
    print(json.dumps(printing.rounded(scores), ensure_ascii=False))
