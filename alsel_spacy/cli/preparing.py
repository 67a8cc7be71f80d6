"""The commands that prepare a corpus for machine translation, and look through it."""

import sys
from collections import Counter
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option, Typer

import alsel_spacy

from ..api import overwriting
from ..formats.tsv import tsv_line
from ..util.errors import InputError
from .options import (
    Columns,
    Encoding,
    Folder,
    Force,
    Inputs,
    Jobs,
    PipelineName,
    SentenceAlign,
    TextFile,
    WordsFile,
    analyser,
    learned,
    pairs,
    workers,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc


app = Typer()

Scheme = Annotated[
    Literal["D0", "D1", "D2", "TB", "S2", "D3", "LEM"], Option(case_sensitive=False, help="What to split.")
]
Reduced = Annotated[bool, Option("--reduced", help="No diacritics, no hamza on alef, and ي for ى.")]


def _segmented(doc: "Doc", number: int, *, scheme: Scheme, reduce: bool, factored: bool, table: bool) -> tuple:
    line = alsel_spacy.segment(doc, scheme, reduce=reduce, factored=factored)
    table_rows = alsel_spacy.SegmentTable(scheme, reduce=reduce).words_of(doc) if table else ()
    return line + "\n", table_rows


@app.command()
def segment(
    file: TextFile = None,
    scheme: Scheme = "TB",
    reduced: Reduced = False,
    factored: Annotated[bool, Option("--factored", help="Write each segment as form|lemma|tag.")] = False,
    table: Annotated[Path | None, Option(metavar="FILE", help="Also write a table for `alsel desegment`.")] = None,
    words: WordsFile = None,
    jobs: Jobs = None,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Split Arabic words by one of the schemes used in machine translation."""
    from ..api.streaming import map_lines

    if table and scheme == "LEM":
        raise InputError("--table goes with the other schemes: lemmas cannot be joined back")
    if table and not force:
        overwriting.check_file(table, [file, words], "a segment table", overwriting.is_segment_table)
    if table and (table.is_dir() or not table.resolve().parent.is_dir()):
        raise InputError(f"cannot write {table}: name a file in a folder that exists")
    seen = alsel_spacy.SegmentTable(scheme, reduce=reduced)
    work = partial(_segmented, scheme=scheme, reduce=reduced, factored=factored, table=bool(table))
    nlp = alsel_spacy.load(exclude=["parser", "diacritizer"])
    if words:
        alsel_spacy.add_words(nlp, words, encoding=encoding)
    with workers(jobs) as pool:
        for line, table_rows in map_lines(nlp, work, file, encoding, pool):
            sys.stdout.write(line)
            seen.add(table_rows)
    if table:
        seen.save(table)


@app.command()
def desegment(
    file: TextFile = None,
    table: Annotated[Path | None, Option(metavar="FILE", help="A table that `alsel segment` wrote.")] = None,
    reduced: Annotated[bool, Option("--reduced", help="Restore reduced spellings. A table knows for itself.")] = False,
    encoding: Encoding = None,
) -> None:
    """Join segments back into words."""
    from ..formats.text import lines

    seen = alsel_spacy.SegmentTable.load(table) if table else None
    join = alsel_spacy.Desegmenter(seen, reduce=reduced)
    sys.stdout.writelines(f"{join(line)}\n" for line in lines(file, encoding))


@app.command()
def phrases(
    folder: Folder,
    inputs: Inputs,
    scheme: Scheme = "D0",
    reduced: Reduced = False,
    max_length: Annotated[int, Option(min=1, max=20, help="The most tokens on either side.")] = 7,
    min_count: Annotated[int, Option(min=1, help="Leave out rarer pairs of phrases.")] = 1,
    columns: Columns = None,
    sentence_align: SentenceAlign = False,
    words: WordsFile = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
) -> None:
    """Write a scored phrase table in Moses's format."""
    from ..pipeline.proposer import languages_of

    nlp = learned(folder, None, encoding, words)
    corpus = pairs(inputs, languages_of(nlp), columns, sentence_align, encoding)
    with workers(jobs) as pool:
        table = alsel_spacy.phrases(
            nlp, corpus, scheme, reduce=reduced, max_length=max_length, min_count=min_count, workers=pool
        )
        sys.stdout.writelines(table)


def _units(doc: "Doc", number: int, *, by: Literal["word", "lemma", "root", "tag"]) -> list[str]:
    from ..api.counting import units

    return units(doc, by)


@app.command()
def frequencies(
    file: TextFile = None,
    by: Literal["word", "lemma", "root", "tag"] = "word",
    top: Annotated[int | None, Option(min=1, metavar="N", help="Only the commonest.")] = None,
    pipeline: PipelineName = "arabic",
    words: WordsFile = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
) -> None:
    """List words, lemmas, roots or tags by how often they occur."""
    from ..api.counting import ranked
    from ..api.streaming import map_lines

    nlp = analyser(pipeline, words, encoding)
    with workers(jobs) as pool:
        found = map_lines(nlp, partial(_units, by=by), file, encoding, pool)
        counts = Counter(chain.from_iterable(found))
    total = counts.total()
    sys.stdout.write(tsv_line(("rank", by, "count", "per million")))
    for rank, (unit, count) in enumerate(ranked(counts)[:top], 1):
        per_million = round(1e6 * count / total)
        sys.stdout.write(tsv_line((rank, unit, count, per_million)))
