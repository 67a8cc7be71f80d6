"""The command that checks a translation."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Exit, Option, Typer

import alsel_spacy

from ..api import overwriting
from ..bitext.pairs import Pair
from ..util.errors import InputError
from ..util.progress import logger
from .options import (
    Columns,
    Encoding,
    Folder,
    Force,
    GlossaryFiles,
    Inputs,
    Jobs,
    Output,
    SentenceAlign,
    WordsFile,
    format_by_suffix,
    learned,
    names_in,
    pairs,
    workers,
    write_output,
)

if TYPE_CHECKING:
    from ..checks.finding import Finding

app = Typer()

# Bad input exits with 1, and bad usage with 2.
FINDINGS_STATUS = 3
_FORMATS = ("table", "jsonl", "xlsx", "html")


def _counted(findings: Iterable[tuple[Pair, "Finding"]], counts: Counter[str]) -> Iterator[tuple[Pair, "Finding"]]:
    for pair, finding in findings:
        counts[finding.severity] += 1
        yield pair, finding


def _write(
    findings: Iterable[tuple[Pair, "Finding"]], format: str, output: Path | None, languages: tuple[str, str], title: str
) -> None:
    from ..formats.findings import finding_record, finding_row, findings_workbook

    if format == "xlsx":
        write_output(output, findings_workbook(findings))
    elif format == "html":
        write_output(output, alsel_spacy.findings_page(findings, languages, title).encode())
    else:
        line_of = finding_record if format == "jsonl" else finding_row
        lines = (line_of(pair, finding) for pair, finding in findings)
        if output:
            write_output(output, "".join(lines).encode())
        else:
            sys.stdout.writelines(lines)


@app.command()
def check(
    folder: Folder,
    inputs: Inputs,
    format: Annotated[
        Literal["table", "jsonl", "xlsx", "html"] | None, Option(help="By FILE's suffix, or table.")
    ] = None,
    output: Output = None,
    only: Annotated[list[str] | None, Option(metavar="CHECKS", help="Run just these, such as number,negation.")] = None,
    skip: Annotated[list[str] | None, Option(metavar="CHECKS", help="Run all but these.")] = None,
    fail_on: Annotated[
        Literal["error", "warning"] | None, Option(help="Exit with 3 if a finding is at least this severe.")
    ] = None,
    glossary: GlossaryFiles = None,
    columns: Columns = None,
    sentence_align: SentenceAlign = False,
    words: WordsFile = None,
    jobs: Jobs = None,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Check a translation's terms, numbers, negations, placeholders and typing."""
    from ..api.checking import chosen_reasons
    from ..pipeline.proposer import languages_of

    reasons = chosen_reasons(names_in(only), names_in(skip))
    if not reasons:
        raise InputError("--only and --skip leave no check to run")
    chosen = format_by_suffix(format, output, _FORMATS)
    if output and not force:
        is_findings = partial(overwriting.is_findings, format=chosen)
        overwriting.check_file(
            output, [*inputs, *(glossary or ()), words], f"findings written as {chosen}", is_findings
        )
    nlp = learned(folder, glossary, encoding, words)
    counts: Counter[str] = Counter()
    with workers(jobs) as pool:
        corpus = pairs(inputs, languages_of(nlp), columns, sentence_align, encoding)
        findings = _counted(alsel_spacy.check(nlp, corpus, pool, only=reasons), counts)
        _write(findings, chosen, output, languages_of(nlp), inputs[-1].name)
    if output:
        logger.info("Wrote %s. Errors: %s. Warnings: %s", output, f"{counts['error']:,}", f"{counts['warning']:,}")
    if (fail_on == "error" and counts["error"]) or (fail_on == "warning" and counts):
        raise Exit(FINDINGS_STATUS)
