"""Run a pipeline over lines of any number, in order, in flat memory."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..formats.text import lines
from ..progress import track
from ..translation.analysis import Analyser
from ..workers import Workers

_BATCH_CHARS = 60_000

# Takes a Doc and the number of its line.
Printer = Callable[[Doc, int], str]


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


def _print_batch(shared: tuple[Analyser, Printer], batch: list[tuple[int, str]]) -> str:
    analyser, printer = shared
    with analyser.nlp.memory_zone():
        numbers, texts = zip(*batch, strict=True)
        return "".join(map(printer, analyser.pipe(texts), numbers))


def printed(nlp: Language, file: Path | None, printer: Printer, workers: Workers, syntax: bool) -> Iterable[str]:
    analyser = Analyser.of(nlp) if syntax else Analyser.of(nlp).without_syntax()
    parts = workers.processes(_print_batch, (analyser, printer), _batches(lines(file)))
    return track(parts, "Analysing") if file and file.stat().st_size > 1_000_000 else parts
