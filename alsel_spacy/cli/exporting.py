"""The commands that write entries: a pipeline's whole lexicon, or the terms of one job."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

import alsel_spacy

from ..api import overwriting
from .options import (
    Encoding,
    Folder,
    Force,
    GlossaryFiles,
    Output,
    WordsFile,
    format_by_suffix,
    learned,
    names_in,
    write_output,
)

app = Typer()

_EXPORTS = ("tsv", "csv", "xlsx", "jsonl", "tbx")


def _check_output(output: Path, inputs: Iterable[Path | None], format: str, *, of_a_job: bool = False) -> None:
    if format == "html":
        overwriting.check_file(output, inputs, "a review page", overwriting.is_review_page)
    else:
        is_export = partial(overwriting.is_export, format=format, of_a_job=of_a_job)
        kind = "a job's terms" if of_a_job else "a lexicon"
        overwriting.check_file(output, inputs, f"{kind} exported as {format}", is_export)


@app.command()
def lexicon(
    folder: Folder,
    format: Annotated[
        Literal["tsv", "csv", "xlsx", "jsonl", "tbx"] | None, Option(help="By FILE's suffix, or tsv.")
    ] = None,
    output: Output = None,
    min_count: Annotated[int, Option(help="Leave out rarer translations.")] = 0,
    min_probability: Annotated[float, Option(min=0, max=1, help="Leave out less likely translations.")] = 0,
    pos: Annotated[list[str] | None, Option(help="Keep only these, such as NOUN,TERM.")] = None,
    approved: Annotated[bool, Option("--approved", help="Keep only what your glossaries accept.")] = False,
    glossary: GlossaryFiles = None,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Export the lexicon."""
    from ..pipeline.proposer import languages_of

    chosen = format_by_suffix(format, output, _EXPORTS)
    if output and not force:
        _check_output(output, glossary or (), chosen)
    nlp = learned(folder, glossary, encoding)
    entries = alsel_spacy.lexicon(
        nlp,
        min_count=min_count,
        min_probability=min_probability,
        pos=names_in(pos),
        approved=approved,
        forbidden=chosen == "tbx" and not approved,
    )
    write_output(output, alsel_spacy.export(entries, chosen, languages_of(nlp)))


@app.command()
def report(
    folder: Folder,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.html")],
    glossary: GlossaryFiles = None,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Write one HTML page on which to review the lexicon."""
    if not force:
        _check_output(output, glossary or (), "html")
    nlp = learned(folder, glossary, encoding)
    write_output(output, alsel_spacy.review_page(nlp, title=Path(folder).resolve().name).encode())


@app.command()
def terms(
    folder: Folder,
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="The job: Word, text, XLIFF or any other that is read.")
    ],
    format: Annotated[
        Literal["tsv", "csv", "xlsx", "jsonl", "tbx", "html"] | None, Option(help="By the output's suffix, or tsv.")
    ] = None,
    output: Output = None,
    glossary: GlossaryFiles = None,
    words: WordsFile = None,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """List the terms of a new job, each with its translation and where that came from."""
    from ..pipeline.proposer import languages_of

    chosen = format_by_suffix(format, output, (*_EXPORTS, "html"))
    if output and not force:
        _check_output(output, [*files, *(glossary or ()), words], chosen, of_a_job=True)
    nlp = learned(folder, glossary, encoding, words)
    texts = alsel_spacy.read_job(*files, languages=languages_of(nlp), encoding=encoding)
    entries = alsel_spacy.terms(nlp, texts)
    if chosen == "html":
        write_output(output, alsel_spacy.review_page(nlp, files[0].stem, entries).encode())
    else:
        write_output(output, alsel_spacy.export(entries, chosen, languages_of(nlp)))
