"""The `alsel_parser` component: spaCy's own parser, to which white space and direction marks are invisible."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy
from spacy.attrs import LEMMA, MORPH, NORM, POS, SENT_START, TAG
from spacy.language import Language
from spacy.pipeline import DependencyParser
from spacy.pipeline.dep_parser import DEFAULT_PARSER_MODEL
from spacy.tokens import Doc
from spacy.util import minibatch

from ..ml.batch import Batch
from ..text.spelling import is_blank
from ..util.errors import InputError
from .component import GetExamples, Scorer

# What a parser may read of a token. The sentence boundary comes last.
GIVEN: Any = [NORM, LEMMA, POS, TAG, MORPH, SENT_START]


def _without_blanks(doc: Doc, kept: list[int]) -> Doc:
    if len(kept) == len(doc):
        return doc
    rows: Any = doc.to_array(GIVEN)
    sentences = (rows[:, -1] == 1).cumsum()[kept]
    rows = rows[kept]
    rows[numpy.diff(sentences, prepend=-1) > 0, -1] = 1  # a sentence may have opened with a blank
    return Doc(doc.vocab, [doc[i].text for i in kept]).from_array(GIVEN, rows)


def _carry_back(parsed: Doc, doc: Doc, kept: Sequence[int]) -> None:
    """A blank hangs from the word before it, or from the one after if it opens a sentence."""
    labels = numpy.full(len(doc), "dep", object)
    opened = numpy.array([bool(token.is_sent_start) for token in doc]).cumsum()
    heads, following = numpy.arange(len(doc)), numpy.searchsorted(kept, numpy.arange(len(doc)))
    for i, n in enumerate(following.tolist()):
        if n < len(kept) and kept[n] == i:
            heads[i], labels[i] = kept[parsed[n].head.i], parsed[n].dep_
        elif near := [kept[m] for m in (n - 1, n) if 0 <= m < len(kept) and opened[kept[m]] == opened[i]]:
            heads[i] = near[0]
        else:
            labels[i] = "ROOT"
    Batch([doc], "ORTH").write(HEAD=heads - numpy.arange(len(doc)), DEP=labels)


def _checksum(folder: Path) -> str:
    return " ".join(str(zlib.crc32((folder / name).read_bytes())) for name in ("cfg", "model", "moves"))


class Parser(DependencyParser):
    def initialize(self, get_examples: GetExamples, nlp: Language | None = None, labels: Any = None) -> None:
        """A trained parser stays as it is when the examples have no arcs, and so are meant for another component."""
        if not self.labels or labels or any(example.reference.has_annotation("DEP") for example in get_examples()):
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
            kept = [[token.i for token in doc if not is_blank(token.text)] for doc in batch]
            copies = list(map(_without_blanks, batch, kept))
            for _ in super().pipe([copy for copy in copies if len(copy)], batch_size=batch_size):
                pass
            for copy, doc, tokens in zip(copies, batch, kept, strict=True):
                if copy is not doc:
                    _carry_back(copy, doc, tokens)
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
