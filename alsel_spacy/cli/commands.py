"""The commands. Each imports spaCy only when it runs."""

import json
import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

import alsel_spacy

from ..api import overwriting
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
    PipelineName,
    Scheduler,
    SentenceAlign,
    TextFile,
    WordsFile,
    analyser,
    learned,
    pairs,
    workers,
)

app = Typer(
    help="Learn a bilingual lexicon from parallel text, and translate each word in context.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Pipeline = Annotated[str | None, Option(metavar="NAME", help="A spaCy pipeline to analyse this side with.")]


@app.command()
def learn(
    inputs: Inputs,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    glossary: GlossaryFiles = None,
    examples: Annotated[bool, Option(help="Keep sentences of the corpus as examples.")] = True,
    glosses: Annotated[bool, Option(help="Use Buckwalter's English glosses.")] = True,
    general: Annotated[bool, Option(help="Put the general lexicon behind what is learned.")] = True,
    decoder: Annotated[bool, Option("--decoder", help="Also learn what `alsel translate` needs.")] = False,
    scheme: Annotated[
        Literal["D0", "D1", "D2", "TB", "S2", "D3", "LEM"] | None,
        Option(case_sensitive=False, help="How the decoder splits Arabic."),
    ] = None,
    reorder_source: Annotated[bool | None, Option(help="Have the decoder reorder the source first.")] = None,
    target_text: Annotated[
        list[Path] | None, Option(metavar="FILE", help="More text for the decoder's language model.")
    ] = None,
    arpa: Annotated[Path | None, Option(metavar="FILE", help="A language model in place of the decoder's own.")] = None,
    columns: Columns = None,
    sentence_align: SentenceAlign = False,
    source_lang: Annotated[str | None, Option(metavar="CODE", help="ar, or the source pipeline's.")] = None,
    target_lang: Annotated[str | None, Option(metavar="CODE", help="en, or the target pipeline's.")] = None,
    source_pipeline: Pipeline = None,
    target_pipeline: Pipeline = None,
    config: Annotated[Path | None, Option(metavar="FILE", help="A spaCy config for the pipeline.")] = None,
    words: WordsFile = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Learn a pipeline from parallel text."""
    from ..api.learning import complete_languages, language_of
    from ..api.saving import check_destination
    from ..pipeline.loading import BUILT_IN
    from ..pipeline.proposer import proposer_of

    options = alsel_spacy.DecoderOptions(scheme, reorder_source, target_text, arpa)
    if not decoder and options != alsel_spacy.DecoderOptions():
        raise InputError("--scheme, --reorder-source, --target-text and --arpa go with --decoder")
    check_destination(output, force=force)
    if not force:
        folders = [name for name in (source_pipeline, target_pipeline) if name not in BUILT_IN]
        overwriting.check_folder(
            output, [*inputs, *(glossary or ()), *(target_text or ()), arpa, words, config, *folders]
        )
    source, target = complete_languages(
        language_of(source_lang, source_pipeline, config),
        language_of(target_lang, target_pipeline),
    )
    with workers(jobs, scheduler) as pool:
        nlp = alsel_spacy.learn(
            pairs(inputs, (source, target), columns, sentence_align, encoding),
            config,
            source_lang=source,
            target_lang=target,
            source_pipeline=source_pipeline,
            target_pipeline=target_pipeline,
            glossary=glossary,
            words=words,
            encoding=encoding,
            examples=examples,
            glosses=glosses,
            general=general,
            decoder=options if decoder else False,
            workers=pool,
        )
    alsel_spacy.save(nlp, output, force=force)
    entries = proposer_of(nlp).trained_model.lexicon
    kept = "no sentences"
    if entries.example_count:
        kept = f"{entries.example_count:,} of the corpus's sentences as examples (--no-examples keeps them out)"
    if decoder and examples:
        kept = "all the corpus's segments as the decoder's memory (--no-examples keeps them out)"
    logger.info("Wrote %s: %s entries, and %s", output, f"{len(entries):,}", kept)


@app.command()
def select(
    folder: Folder,
    file: TextFile = None,
    format: Literal["table", "jsonl", "html"] = "table",
    explain: Annotated[bool, Option("--explain", help="Show the evidence for each candidate.")] = False,
    glossary: GlossaryFiles = None,
    words: WordsFile = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
) -> None:
    """Translate each content word in context."""
    from ..api.streaming import map_lines
    from . import selections

    if explain and format == "html":
        raise InputError("--explain goes with the table and jsonl formats")
    nlp = learned(folder, glossary, encoding, words)
    with workers(jobs) as pool:
        printer = selections.Printer(nlp, format, explain)
        parts = map_lines(nlp, printer, file, encoding, pool)
        sys.stdout.writelines(selections.page(parts) if format == "html" else parts)


@app.command()
def lookup(
    folder: Folder,
    word: Annotated[list[str], Argument(metavar="WORD", help="Any form of a word or term, in either language.")],
    format: Literal["table", "jsonl"] = "table",
    glossary: GlossaryFiles = None,
    words: WordsFile = None,
    encoding: Encoding = None,
) -> None:
    """Show a word's translations, with counts and examples."""
    from . import printing

    query = " ".join(word)
    nlp = learned(folder, glossary, encoding, words)
    entries = alsel_spacy.lookup(nlp, query)
    if not entries:
        raise InputError(f"no entry for {query!r} in {folder}")
    sys.stdout.writelines(map(printing.ENTRIES[format], entries))


@app.command()
def align(
    folder: Folder,
    inputs: Inputs,
    format: Literal["pharaoh", "jsonl"] = "pharaoh",
    columns: Columns = None,
    sentence_align: SentenceAlign = False,
    words: WordsFile = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    encoding: Encoding = None,
) -> None:
    """Link the words of each pair."""
    from ..pipeline.proposer import languages_of
    from . import printing

    nlp = learned(folder, None, encoding, words)
    with workers(jobs, scheduler) as pool:
        corpus = pairs(inputs, languages_of(nlp), columns, sentence_align, encoding)
        for pair, links in alsel_spacy.align(nlp, corpus, pool):
            sys.stdout.write(printing.LINKS[format](pair, links))


@app.command()
def tag(
    file: TextFile = None,
    pipeline: PipelineName = "arabic",
    format: Literal["table", "conllu", "jsonl", "xml"] = "table",
    parser: Annotated[bool, Option("--parser", help="Run the parser of a pipeline that has it disabled.")] = False,
    words: WordsFile = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
) -> None:
    """Show each token's tag, lemma, root and features."""
    from ..api.streaming import map_lines
    from ..formats.zeroual_writer import corpus_xml
    from . import printing

    # The XML has patterns, which the diacritizer's vowels help to choose.
    nlp = analyser(pipeline, words, encoding, parser=parser, diacritizer=format == "xml")
    printer = printing.ANALYSES[format]
    with workers(jobs) as pool:
        parts = map_lines(nlp, printer, file, encoding, pool, syntax=format != "table")
        sys.stdout.writelines(corpus_xml(parts) if format == "xml" else parts)


@app.command()
def diacritize(
    file: TextFile = None,
    endings: Annotated[bool, Option(help="Write the endings of case and mood.")] = True,
    pipeline: Annotated[str, Option(metavar="NAME", help="arabic, a folder or a package.")] = "arabic",
    words: WordsFile = None,
    jobs: Jobs = None,
    encoding: Encoding = None,
) -> None:
    """Add diacritics to Arabic text."""
    from ..api.diacritics import components_after_diacritizer
    from ..api.streaming import map_lines
    from . import printing

    nlp = analyser(pipeline, words, encoding, diacritizer=True)
    nlp.select_pipes(disable=components_after_diacritizer(nlp))
    printer = partial(printing.diacritized, endings=endings)
    with workers(jobs) as pool:
        sys.stdout.writelines(map_lines(nlp, printer, file, encoding, pool, keep_ends=True))


@app.command()
def evaluate(
    folder: Annotated[str, Argument(metavar="DIR", help="A pipeline: a folder, arabic or english.")],
    gold: Annotated[Path, Argument(metavar="SET", help="A selection set's folder, or tagged text.")],
    diacritized: Annotated[bool, Option("--diacritized", help="Tag the words as written.")] = False,
) -> None:
    """Score a pipeline on gold data, as JSON."""
    from ..pipeline.loading import open_pipeline
    from . import printing

    scores = alsel_spacy.evaluate(open_pipeline(folder), gold, diacritized=diacritized)
    print(json.dumps(printing.rounded(scores), ensure_ascii=False))
