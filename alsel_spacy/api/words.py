"""Teach a pipeline the user's own words."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from spacy.language import Language

from ..formats.word_list import parse_word, read_words
from ..morphology.user_words import UserWord
from ..pipeline.tokenizer import Tokenizer
from ..util.errors import InputError

Row = str | Mapping[str, str | None]


def _parse_row(row: Row, place: str) -> UserWord:
    if isinstance(row, str):
        return parse_word({"word": row}, place)
    if isinstance(row, Mapping):
        return parse_word(row, place)
    raise InputError(f"{place}: give a word, or a dict with the key 'word', not {row!r}")


def add_words(nlp: Language, words: str | PathLike[str] | Iterable[Row], *, encoding: str | None = None) -> None:
    """Have `nlp` recognise Arabic words with their clitics and regular inflections. They are saved with it.

    `words` is the path of a table, or rows. A row is a word, or a dict with `word` and any of `pos`, `lemma`, `root`
    and `plural`. If any row is bad, none is added.
    """
    if not isinstance(nlp.tokenizer, Tokenizer):
        raise InputError("words can be added only to a pipeline that has one of alsel_spacy's Arabic tokenisers")
    if isinstance(words, str | PathLike):
        entries = read_words(Path(words), encoding)
    else:
        rows = [words] if isinstance(words, Mapping) else words
        entries = [_parse_row(row, f"row {number}") for number, row in enumerate(rows, 1)]
    nlp.tokenizer.add_words(entries)


def add_words_to_arabic(
    sides: Iterable[Language], words: str | PathLike[str] | Iterable[Row], encoding: str | None = None
) -> None:
    """Add words to whichever of a corpus's two analysers is Arabic: the source's, if both are."""
    for nlp in sides:
        if nlp.lang == "ar":
            add_words(nlp, words, encoding=encoding)
            return
    raise InputError("words can be added only to Arabic, and neither side is Arabic")
