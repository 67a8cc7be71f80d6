"""The arguments that several commands share."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import alsel_spacy

from ..bitext.pairs import Pair
from ..util.errors import InputError
from ..util.files import write_file
from ..util.workers import Workers, default_jobs

if TYPE_CHECKING:
    from spacy.language import Language

Folder = Annotated[str, Argument(metavar="DIR", help="A folder that `alsel learn` wrote, or ar-en or en-ar.")]
TextFile = Annotated[Path | None, Argument(metavar="[FILE]", help="Text to read; standard input if left out.")]
Inputs = Annotated[
    list[Path], Argument(metavar="CORPUS [TARGET]...", help="Bilingual files, or files of one language in pairs.")
]
Columns = Annotated[
    str | None, Option(metavar="SOURCE,TARGET", help="A table's two columns, by header, number or letter.")
]
SentenceAlign = Annotated[bool, Option("--sentence-align", help="The text files are documents, not line-parallel.")]
GlossaryFiles = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="Your decisions, which overrule what was learned. Of several, the later wins."),
]
WordsFile = Annotated[Path | None, Option(metavar="FILE", help="Your own Arabic words, such as names and loanwords.")]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The input's encoding, if it is not found by itself.")]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Standard output if left out.")]
Force = Annotated[bool, Option("--force", help="Write over an input, or over a file of another kind.")]
Jobs = Annotated[int | None, Option(min=1, metavar="N", help="Processes to use; every core if left out.")]
PipelineName = Annotated[
    str, Option(metavar="NAME", help="arabic, english, levantine, egyptian, a folder or a package.")
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to share the work out to.")]


@contextmanager
def workers(jobs: int | None, scheduler: str | None = None) -> Iterator[Workers]:
    if scheduler:
        from ..util.cluster import connect

        with connect(scheduler) as cluster:
            yield cluster
    else:
        yield Workers(jobs or default_jobs())


def analyser(
    name: str, words: Path | None, encoding: str | None, *, parser: bool = False, diacritizer: bool = False
) -> "Language":
    from ..pipeline.loading import open_pipeline

    nlp = open_pipeline(name, parser=parser)
    if not diacritizer and "diacritizer" in nlp.pipe_names:
        nlp.disable_pipe("diacritizer")
    if words:
        alsel_spacy.add_words(nlp, words, encoding=encoding)
    return nlp


def learned(folder: str, glossaries: list[Path] | None, encoding: str | None, words: Path | None = None) -> "Language":
    from ..api.words import add_words_to_arabic
    from ..pipeline.loading import open_pipeline
    from ..pipeline.proposer import proposer_of

    nlp = open_pipeline(folder)
    proposer = proposer_of(nlp)
    # Before the glossaries, whose terms are analysed as they are read.
    if words:
        add_words_to_arabic([nlp, proposer.target.nlp], words, encoding)
    if glossaries:
        alsel_spacy.use_glossary(nlp, glossaries, on_top=True, encoding=encoding)
    return nlp


def _two_columns(columns: str) -> tuple[str, str]:
    source, _, target = columns.partition(",")
    if not (source.strip() and target.strip()):
        raise InputError("--columns takes two columns with a comma between, such as 2,3")
    return source.strip(), target.strip()


def pairs(
    inputs: list[Path], languages: tuple[str, str], columns: str | None, sentence_align: bool, encoding: str | None
) -> Iterator[Pair]:
    return alsel_spacy.read_pairs(
        *inputs,
        languages=languages,
        columns=_two_columns(columns) if columns else None,
        sentence_align=sentence_align,
        encoding=encoding,
    )


def names_in(values: list[str] | None) -> list[str]:
    """Of an option that takes a list with commas, and may be given again."""
    return " ".join(values or ()).replace(",", " ").split()


def format_by_suffix(format: str | None, output: Path | None, formats: Sequence[str]) -> str:
    """The first of `formats` is the one with tabs, and the default."""
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    by_suffix = {"": formats[0], "txt": formats[0], "tab": formats[0], "tsv": formats[0], "htm": "html"}
    chosen = format or by_suffix.get(suffix, suffix)
    if chosen not in formats:
        raise InputError(f"'{chosen}' is not one of the formats {', '.join(formats)}")
    if chosen == "xlsx" and not output and sys.stdout.isatty():
        raise InputError("a workbook is not text: name a file with -o")
    return chosen


def write_output(output: Path | None, data: bytes) -> None:
    if output:
        write_file(output, data)
    else:
        sys.stdout.buffer.write(data)
