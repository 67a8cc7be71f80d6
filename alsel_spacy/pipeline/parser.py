"""The `alsel_parser` component: spaCy's own parser, to which white space and direction marks are invisible."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import DependencyParser
from spacy.pipeline.dep_parser import DEFAULT_PARSER_MODEL
from spacy.tokens import Doc
from spacy.util import minibatch

from ..syntax.blanks import copy_arcs_back, visible_positions, without_blanks
from ..util.errors import InputError
from .component import GetExamples, Scorer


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
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            kept = [visible_positions(doc) for doc in batch]
            copies = list(map(without_blanks, batch, kept))
            for _ in super().pipe([copy for copy in copies if len(copy)], batch_size=batch_size):
                pass  # it annotates the copies in place
            for copy, doc, tokens in zip(copies, batch, kept, strict=True):
                if copy is not doc:
                    copy_arcs_back(copy, doc, tokens)
            yield from batch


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
    return Parser(nlp.vocab, model, name, min_action_freq=min_action_freq, scorer=scorer)
