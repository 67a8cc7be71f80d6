"""The command that turns old translations into a memory or a table."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

import alsel_spacy

from ..api import overwriting
from ..text.languages import language_code
from ..util.progress import logger
from .options import Columns, Encoding, Force, Inputs, SentenceAlign, pairs

app = Typer()


@app.command()
def convert(
    inputs: Inputs,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="A .tmx, .tsv or .xlsx file to write.")],
    columns: Columns = None,
    sentence_align: SentenceAlign = False,
    source_lang: Annotated[
        str | None, Option(metavar="CODE", help="ar if left out. A region, as in ar-EG, is kept.")
    ] = None,
    target_lang: Annotated[str | None, Option(metavar="CODE", help="en, or ar if the source is en.")] = None,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Write parallel text as TMX, TSV or XLSX."""
    from ..api.learning import complete_languages

    if not force:
        overwriting.check_file(output, inputs, "a file that convert wrote", overwriting.is_conversion)
    source, target = complete_languages(language_code(source_lang or ""), language_code(target_lang or ""))
    languages = (source_lang or source, target_lang or target)
    corpus = pairs(inputs, languages, columns, sentence_align, encoding)
    conversion = alsel_spacy.convert(corpus, output, languages=languages)
    logger.info("Pairs written to %s: %s", output, f"{conversion.written:,}")
