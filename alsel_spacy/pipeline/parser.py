"""The `alsel_parser` component: spaCy's parser on each sentence's visible tokens, in kernels where it can be."""

import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy
from spacy.language import Language
from spacy.pipeline import DependencyParser
from spacy.pipeline.dep_parser import DEFAULT_PARSER_MODEL
from spacy.tokens import Doc
from spacy.util import minibatch

from ..ml.ops import with_kernel_ops
from ..syntax.greedy_parsing import SENTENCES_AT_ONCE, greedy_arcs, has_usual_shape
from ..syntax.parser_input import Arcs, VisibleSentences
from ..util import extensions
from ..util.errors import InputError
from . import noun_chunks
from .component import GetExamples, Scorer, annotated
from .noun_chunks import CHUNKED_ARCS, NounChunks

# Other languages keep spaCy's own noun chunks.
_NOUN_CHUNKS = {"ar": NounChunks(has_parser=True)}


def _checksum(folder: Path) -> str:
    files = [folder / name for name in ("cfg", "model", "moves")]
    return " ".join(str(zlib.crc32(file.read_bytes())) for file in files)


class Parser(DependencyParser):
    def initialize(self, get_examples: GetExamples, nlp: Language | None = None, labels: Any = None) -> None:
        """A trained parser stays as it is when the examples have no arcs, and so are meant for another component."""
        if self.labels and not labels:
            has_arcs = any(example.reference.has_annotation("DEP") for example in get_examples())
            if not has_arcs:
                return
        super().initialize(get_examples, nlp=nlp, labels=labels)

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        super().to_disk(path, exclude=exclude)
        Path(path, "checksum").write_text(_checksum(Path(path)))

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> "Parser":
        saved = Path(path, "checksum")  # which format 1 lacks
        if saved.exists() and saved.read_bytes() != _checksum(Path(path)).encode():
            raise InputError("the saved Parser is damaged or cut short")
        return super().from_disk(path, exclude=exclude)

    def __call__(self, doc: Doc) -> Doc:
        self._parse([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        return annotated(docs, batch_size, self._parse, partial(self.get_error_handler(), self.name, self))

    def _arcs(self, sentences: VisibleSentences) -> Arcs:
        if not len(sentences):
            return Arcs(numpy.zeros(0, "int64"), numpy.zeros(0, "uint64"))
        if has_usual_shape(self):
            return greedy_arcs(self, sentences)
        copies = sentences.copies()
        for some_copies in minibatch(copies, SENTENCES_AT_ONCE):
            self.set_annotations(some_copies, self.predict(some_copies))
        return Arcs.of(copies)

    def _parse(self, docs: list[Doc]) -> None:
        sentences = VisibleSentences(docs)
        sentences.write_arcs(self._arcs(sentences))
        for doc in docs:
            if doc.user_data.pop(CHUNKED_ARCS, None) is not None:
                extensions.clear(doc, "chunk_rule")
            if doc.lang_ in _NOUN_CHUNKS:
                doc.noun_chunks_iterator = _NOUN_CHUNKS[doc.lang_]  # type: ignore[attr-defined]


@Language.factory(
    "alsel_parser",
    assigns=["token.dep", "token.head", "token.is_sent_start", "doc.sents"],
    default_config={
        "model": DEFAULT_PARSER_MODEL,
        "min_action_freq": 10,
        "scorer": {"@scorers": "spacy.parser_scorer.v1"},
    },
    default_score_weights={"dep_uas": 0.5, "dep_las": 0.5},
)
def make_parser(nlp: Language, name: str, model: Any, min_action_freq: int, scorer: Scorer | None) -> Parser:
    if nlp.lang in _NOUN_CHUNKS:
        noun_chunks.register(nlp.vocab, has_parser=True)
    return Parser(nlp.vocab, with_kernel_ops(model), name, min_action_freq=min_action_freq, scorer=scorer)
