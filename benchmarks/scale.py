"""Time and memory as the input grows, on generated text. Memory is the peak of all of a command's processes."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import psutil

import alsel_spacy

from . import generated
from .tables import markdown

Row = tuple[object, ...]


def _run(*arguments: object) -> tuple[str, str]:
    """Seconds and megabytes, with a page that processes share counted once."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "alsel_spacy", *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_full_info().pss for p in [process, *process.children(recursive=True)]))
        time.sleep(0.5)
    if process.returncode:
        raise SystemExit(f"alsel {arguments[0]} failed")
    return f"{time.perf_counter() - start:,.0f}", f"{peak / 1e6:,.0f}"


def _write(folder: Path, pairs: Iterable[tuple[str, str]]) -> tuple[Path, Path]:
    paths = folder / "text.ar", folder / "text.en"
    with paths[0].open("w", encoding="utf-8") as arabic, paths[1].open("w", encoding="utf-8") as english:
        for source, target in pairs:
            print(source, file=arabic)
            print(target, file=english)
    return paths


def learning(folder: Path, pairs: int) -> Iterator[Row]:
    yield "pairs", "distinct Arabic words", "seconds", "memory, MB", "saved, MB"
    for count in (pairs // 10, pairs):
        files = _write(folder, generated.pairs(count))
        with files[0].open(encoding="utf-8") as lines:
            words = len({word for line in lines for word in line.rstrip(".\n").split()})
        measured = _run("learn", *files, "-o", folder / "model")
        size = sum(path.stat().st_size for path in (folder / "model").rglob("*"))
        yield f"{count:,}", f"{words:,}", *measured, f"{size / 1e6:,.0f}"


def streaming(folder: Path, pairs: int) -> Iterator[Row]:
    yield "command", "words", "memory, MB"
    _run("learn", *_write(folder, generated.pairs(20_000)), "-o", folder / "model")
    for count in (pairs // 5, pairs):
        files = _write(folder, generated.pairs(count))
        for command in (["tag", files[0]], ["select", folder / "model", files[0]], ["align", folder / "model", *files]):
            yield f"`{command[0]}`", f"{14 * count:,}", _run(*command)[1]


def long_inputs(folder: Path, pairs: int) -> Iterator[Row]:
    yield "input", "size", "seconds"
    nlp, fresh = alsel_spacy.learn(generated.pairs(2000)), islice(generated.pairs(10**9), 2000, None)
    list(alsel_spacy.align(nlp, [next(fresh)]))
    nlp(next(fresh)[0])
    for size in (100_000, 1_000_000):
        text, start = " ".join(a for a, _ in islice(fresh, size // 50))[:size], time.perf_counter()
        nlp(text)
        yield "one document, selection included", f"{size:,} characters", f"{time.perf_counter() - start:.1f}"
    for size in (1000, 2000):
        pair = [" ".join(" ".join(side).split()[:size]) for side in zip(*islice(fresh, size), strict=True)]
        start = time.perf_counter()
        list(alsel_spacy.align(nlp, [pair]))
        yield "one pair, aligned", f"{size:,} words a side", f"{time.perf_counter() - start:.1f}"


PARTS = {"learning": (learning, 1_000_000), "streaming": (streaming, 715_000), "long": (long_inputs, 0)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--pairs", type=int, help="the larger corpus's size")
    arguments = parser.parse_args()
    measure, pairs = PARTS[arguments.part]
    with tempfile.TemporaryDirectory() as folder:
        header, *rows = measure(Path(folder), arguments.pairs or pairs)
    print(markdown(list(map(str, header)), rows))


if __name__ == "__main__":
    main()
