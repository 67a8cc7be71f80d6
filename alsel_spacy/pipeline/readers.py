"""Registered corpus readers, for `[initialize]` and `[corpora]`."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..bitext.cleaning import clean_pairs
from ..formats.bitext import read_pairs
from ..formats.conllu_reader import read_conllu
from ..formats.registry import registered_formats
from ..formats.tagged_words import read_tagged_words
from ..formats.text import read_lines
from ..formats.zeroual_reader import read_zeroual
from ..syntax.parser_input import PARSER_INPUT
from ..util import extensions
from ..util.errors import InputError
from .component import CorpusReader


def _example(nlp: Language, reference: Doc) -> Example:
    return Example(nlp.make_doc(reference.text), reference)


def bitext_examples(nlp: Language, pairs: Iterable[tuple[str, str]]) -> Iterator[Example]:
    """Sentence pairs as examples: the target sentence is the reference's `doc._.translation`."""
    extensions.register("doc._.translation")
    for source, target in pairs:
        doc = nlp.make_doc(source)
        doc._.translation = target
        yield Example(doc, doc)


def _parallel_reader(format: str | None) -> Callable[..., CorpusReader]:
    def reader(
        source: Path,
        target: Path | None = None,
        target_lang: str = "en",
        columns: tuple[str, str] | None = None,
    ) -> CorpusReader:
        def read(nlp: Language) -> Iterator[Example]:
            paths = [source, target] if target else [source]
            languages = (nlp.lang or "xx", target_lang)
            pairs = read_pairs(*paths, languages=languages, columns=columns, format=format)
            # Here, because an Example cannot say that it is a draft, or where it came from.
            return bitext_examples(nlp, clean_pairs(pairs))

        return read

    return reader


# `alsel.Bitext.v1` finds the format itself; each of the others reads one.
bitext_reader = _parallel_reader(None)
PARALLEL_READERS = {"alsel.Bitext.v1": bitext_reader}
for _format in registered_formats():
    PARALLEL_READERS[f"alsel.{_format}.v1"] = _parallel_reader(_format)
for _name, _reader in PARALLEL_READERS.items():
    registry.readers(_name, func=_reader)


@registry.readers("alsel.TaggedWords.v1")
def tagged_words_reader(path: Path, diacritized: bool = False) -> CorpusReader:
    def read(nlp: Language) -> Iterator[Example]:
        for sentence in read_tagged_words(Path(path)):
            words = [word.written if diacritized else word.plain for word in sentence]
            spaces = [True] * (len(words) - 1) + [False]
            yield _example(nlp, Doc(nlp.vocab, words, spaces, tags=[word.tag for word in sentence]))

    return read


@registry.readers("alsel.Text.v1")
def text_reader(path: Path) -> CorpusReader:
    """Each line of a text as an example of one token, for a component that analyses the text anew."""

    def read(nlp: Language) -> Iterator[Example]:
        vocab = Vocab()  # so that the lines stay out of the pipeline's
        for line in filter(None, read_lines(Path(path))):
            doc = Doc(vocab, [line], [False])
            yield Example(doc, doc)

    return read


@registry.readers("alsel.Conllu.v1")
def conllu_reader(path: Path | list[Path]) -> CorpusReader:
    paths = path if isinstance(path, list) else [path]

    def read(nlp: Language) -> Iterator[Example]:
        for file in paths:
            for doc in read_conllu(Path(file), nlp.vocab):
                yield _example(nlp, doc)

    return read


@registry.readers("alsel.Zeroual.v1")
def zeroual_reader(path: Path | list[Path]) -> CorpusReader:
    paths = path if isinstance(path, list) else [path]

    def read(nlp: Language) -> Iterator[Example]:
        for file in paths:
            for doc in read_zeroual(Path(file), nlp.vocab):
                yield _example(nlp, doc)

    return read


@registry.readers("alsel.Annotated.v1")
def annotated_reader(path: Path | list[Path]) -> CorpusReader:
    """Each Doc of some DocBins as its own example, for components that learn from the gold alone."""
    paths = path if isinstance(path, list) else [path]

    def read(nlp: Language) -> Iterator[Example]:
        for file in paths:
            for doc in DocBin(store_user_data=True).from_disk(file).get_docs(nlp.vocab):
                yield Example(doc, doc)

    return read


@registry.readers("alsel.Analysed.v1")
def analysed_reader(path: Path) -> CorpusReader:
    """For a parser that reads tags: each Doc of a DocBin is its own example, with everything given but its arcs."""

    def read(nlp: Language) -> Iterator[Example]:
        for gold in DocBin().from_disk(path).get_docs(nlp.vocab):
            words = [token.text for token in gold]
            spaces = [bool(token.whitespace_) for token in gold]
            doc = Doc(nlp.vocab, words, spaces)
            yield Example(doc.from_array(PARSER_INPUT, gold.to_array(PARSER_INPUT)), gold)  # type: ignore[arg-type]

    return read


def _with_accepted(nlp: Language, text: str, words: Sequence[dict]) -> Doc:
    """`text` cut at the gold's own offsets, so that no tokeniser decides what is scored."""
    starts = [word["start"] for word in words]
    ends = [word["end"] for word in words]
    cuts = sorted({0, len(text), *starts, *ends})
    pieces = [text[start:end] for start, end in pairwise(cuts)]
    doc = Doc(nlp.vocab, words=pieces, spaces=[False] * len(pieces))
    extensions.register("token._.accepted")
    for word in words:
        doc[cuts.index(word["start"])]._.accepted = list(word["accept"])
    return doc


@registry.readers("alsel.SelectionSet.v1")
def selection_reader(path: Path, split: str = "test") -> CorpusReader:
    def read(nlp: Language) -> Iterator[Example]:
        gold = Path(path, f"{split}.gold.jsonl")
        texts = read_lines(Path(path, f"{split}.{nlp.lang}"))
        records = read_lines(gold)
        if len(texts) != len(records):
            raise InputError(f"{gold} has {len(records)} lines for {len(texts)} lines of text")
        for number, (text, record) in enumerate(zip(texts, records, strict=True), 1):
            try:
                reference = _with_accepted(nlp, text, json.loads(record)["words"])
            except (ValueError, KeyError, TypeError, IndexError) as error:
                raise InputError(f"{gold}, line {number}: not the gold words of this line of text") from error
            yield _example(nlp, reference)

    return read
