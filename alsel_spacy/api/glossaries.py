"""Put the user's glossaries above what a pipeline learned."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from spacy.language import Language

from ..formats.glossary_file import read_glossary
from ..pipeline.proposer import languages_of, proposer_of

Paths = str | Path | Sequence[str | Path]


def as_paths(paths: Paths | None) -> list[Path]:
    if isinstance(paths, str | PathLike):
        return [Path(paths)]
    return [Path(path) for path in paths or ()]


def use_glossary(
    nlp: Language, path: Paths, *more_paths: str | Path, on_top: bool = False, encoding: str | None = None
) -> None:
    """Let glossary files overrule what `nlp` learned, the later ones winning.

    They take the place of any earlier glossary, or go `on_top` of it.
    """
    paths = as_paths(path) + as_paths(more_paths)
    glossaries = [read_glossary(file, languages_of(nlp), encoding) for file in paths]
    proposer_of(nlp).use_glossaries(glossaries, on_top=on_top)
