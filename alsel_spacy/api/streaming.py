"""Run a pipeline over a file of any length, in order, without holding it in memory."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from ..bitext.analysis import Analyser
from ..formats.text import lines, lines_with_ends
from ..util.progress import track
from ..util.workers import Workers

_BATCH_CHARS = 60_000
# Even an empty line costs as much as a few words.
_CHARS_PER_DOC = 20
_PROGRESS_FROM_BYTES = 1_000_000

T = TypeVar("T")
# Takes a Doc and the number of its line.
Work = Callable[[Doc, int], T]


class _Line(NamedTuple):
    number: int
    text: str


def _batches(texts: Iterable[str]) -> Iterator[list[_Line]]:
    batch = []
    size = 0
    for number, text in enumerate(texts, 1):
        batch.append(_Line(number, text))
        size += len(text) + _CHARS_PER_DOC
        if size > _BATCH_CHARS:
            yield batch
            batch = []
            size = 0
    if batch:
        yield batch


def _work_on(shared: tuple[Analyser, Work[T]], batch: list[_Line]) -> list[T]:
    analyser, work = shared
    with analyser.nlp.memory_zone():
        docs = analyser.pipe([line.text for line in batch])
        return [work(doc, line.number) for doc, line in zip(docs, batch, strict=True)]


def map_lines(
    nlp: Language,
    work: Work[T],
    file: Path | None,
    encoding: str | None,
    workers: Workers,
    *,
    syntax: bool = False,
    keep_ends: bool = False,
) -> Iterator[T]:
    """The result of `work` for each line of a file, or of standard input."""
    analyser = Analyser.of(nlp)
    if not syntax:
        analyser = analyser.without_syntax()
    batches = _batches(lines_with_ends(file, encoding) if keep_ends else lines(file, encoding))
    results: Iterable[list[T]] = workers.processes(_work_on, (analyser, work), batches)
    if file and file.stat().st_size > _PROGRESS_FROM_BYTES:
        results = track(results, "Analysing")
    return chain.from_iterable(results)
