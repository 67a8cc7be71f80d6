"""Run a pipeline over lines of any number, in order, in flat memory."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from ..bitext.analysis import Analyser
from ..formats.text import lines
from ..util.progress import track
from ..util.workers import Workers

_BATCH_CHARS = 60_000

T = TypeVar("T")
# Takes a Doc and the number of its line.
Work = Callable[[Doc, int], T]


def _batches(texts: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    batch, size = [], 0
    for number, text in enumerate(texts, 1):
        batch.append((number, text))
        size += len(text) + 20
        if size > _BATCH_CHARS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _work_on(shared: tuple[Analyser, Work[T]], batch: list[tuple[int, str]]) -> list[T]:
    analyser, work = shared
    with analyser.nlp.memory_zone():
        numbers, texts = zip(*batch, strict=True)
        return list(map(work, analyser.pipe(texts), numbers))


def results(
    nlp: Language, file: Path | None, encoding: str | None, work: Work[T], workers: Workers, syntax: bool
) -> Iterator[T]:
    analyser = Analyser.of(nlp) if syntax else Analyser.of(nlp).without_syntax()
    parts = workers.processes(_work_on, (analyser, work), _batches(lines(file, encoding)))
    return chain.from_iterable(track(parts, "Analysing") if file and file.stat().st_size > 1_000_000 else parts)
