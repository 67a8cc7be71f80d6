"""The command that searches a text or a memory."""

import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

import alsel_spacy

from ..bitext.pairs import Pair, segment_of
from ..formats.tsv import tsv_line
from ..text.spelling import has_arabic
from ..util.errors import InputError
from ..util.progress import logger
from .options import Columns, Encoding, Jobs, SentenceAlign, WordsFile, analyser, learned, pairs, workers

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from ..api.concordance import TextSearch
    from ..lexicon.lexicon import Usage

app = Typer()


def _hit_rows(doc: "Doc", number: int, *, search: "TextSearch", width: int) -> str:
    return "".join(tsv_line((number, *hit)) for hit in search.hits(doc, width))


def _marked(text: str, span: tuple[int, int]) -> str:
    start, end = span
    return f"{text[:start]}[[{text[start:end]}]]{text[end:]}" if end else text


def _usage_row(pair: Pair, usage: "Usage") -> str:
    return tsv_line((pair.place, _marked(usage.source, usage.source_span), _marked(usage.target, usage.target_span)))


def _usage_record(pair: Pair, usage: "Usage") -> str:
    from ..formats.exports import json_line

    return json_line({"place": pair.place, "id": segment_of(pair).id} | usage._asdict())


def _write(rows: Iterable[str], by: str, query: str) -> None:
    if not sum(map(sys.stdout.write, rows)):
        logger.info("No word has the %s %s", by, query)


@app.command()
def concordance(
    query: Annotated[str, Argument(metavar="QUERY", help="Any form of a word or phrase, or a root.")],
    inputs: Annotated[
        list[Path] | None, Argument(metavar="[FILE | CORPUS [TARGET]...]", help="A text, or parallel text.")
    ] = None,
    by: Literal["lemma", "root"] = "lemma",
    width: Annotated[int, Option(min=0, help="Words on each side, in a text.")] = 5,
    format: Annotated[Literal["table", "jsonl"], Option(help="For parallel text.")] = "table",
    pipeline: Annotated[
        str | None, Option(metavar="NAME", help="An analyser for a text; a learned folder or en-ar for parallel text.")
    ] = None,
    columns: Columns = None,
    sentence_align: SentenceAlign = False,
    words: WordsFile = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
) -> None:
    """Show each use of a word, phrase or root: in its context, or with its translation."""
    from ..api.concordance import TextSearch
    from ..api.streaming import map_lines
    from ..formats.detection import is_parallel_text
    from ..pipeline.proposer import languages_of

    if inputs and (columns or is_parallel_text(inputs, encoding)):
        nlp = learned("ar-en" if pipeline in (None, "arabic") else str(pipeline), None, encoding, words)
        with workers(jobs) as pool:
            corpus = pairs(inputs, languages_of(nlp), columns, sentence_align, encoding)
            line_of = _usage_record if format == "jsonl" else _usage_row
            usages = alsel_spacy.bilingual_concordance(corpus, query, nlp, by, pool)
            _write((line_of(pair, usage) for pair, usage in usages), by, query)
        return
    if format != "table":
        raise InputError("--format is for parallel text")
    is_arabic = has_arabic(query) or by == "root" or words is not None
    nlp = analyser(pipeline or ("arabic" if is_arabic else "english"), words, encoding)
    work = partial(_hit_rows, search=TextSearch(query, by, nlp.lang or "xx", nlp), width=width)
    with workers(jobs) as pool:
        _write(map_lines(nlp, work, inputs[0] if inputs else None, encoding, pool), by, query)
