"""Our speed beside spaCy's bare tokeniser and eflomal, as ratios from one run. Run it twice: the first compiles."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import spacy

import alsel_spacy

from . import peers
from .tables import markdown


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _process(*arguments: object, text: str = "") -> float:
    command = [sys.executable, *map(str, arguments)]
    return _seconds(lambda: subprocess.run(command, input=text.encode(), capture_output=True, check=True))


def _pass(pipeline: str, file: Path) -> float:
    """One pass over the text in a new process, so that no cache has seen it."""
    code = "import sys; from benchmarks.speed import _timed_pass; print(_timed_pass(*sys.argv[1:]))"
    return float(subprocess.check_output([sys.executable, "-c", code, pipeline, file]))


def _timed_pass(pipeline: str, file: str) -> float:
    nlp, lines = spacy.load(pipeline), Path(file).read_text("utf-8").splitlines()
    nlp("كتاب")  # part of loading waits for the first text
    return _seconds(lambda: sum(1 for _ in nlp.pipe(lines)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arabic", type=Path)
    parser.add_argument("english", type=Path)
    arguments = parser.parse_args()
    pairs = [pair[:2] for pair in alsel_spacy.read_pairs(arguments.arabic, arguments.english)]
    with tempfile.TemporaryDirectory() as folder:
        learn = _process("-m", "alsel_spacy", "learn", arguments.arabic, arguments.english, "-o", folder)
        stems = peers.stemmed(pairs)
        eflomal, bare = _seconds(lambda: peers.eflomal(*stems)), _pass("blank:ar", arguments.arabic)
        word = max(pairs[0][0].split(), key=len)
        importing = min(_process("-c", "import spacy") for _ in range(3))

        def quickest(*arguments: object, text: str = "") -> float:
            return min(_process("-m", "alsel_spacy", *arguments, text=text) for _ in range(3))

        rows = [
            ("analyser, one core", _pass("alsel_spacy", arguments.arabic), "`spacy.blank` tokenising", bare),
            ("analyser and selection, one core", _pass(folder, arguments.arabic), "the same", bare),
            ("`alsel learn`", learn, "eflomal aligning", eflomal),
            ("`alsel lookup`", quickest("lookup", folder, word), "`import spacy`", importing),
            (
                "`alsel select`, one sentence",
                quickest("select", folder, text=pairs[0][0]),
                "the same",
                importing,
            ),
        ]
    header = ["work", "seconds", "against", "seconds", "times as long"]
    print(markdown(header, [(a, f"{x:.1f}", b, f"{y:.1f}", f"{x / y:.1f}") for a, x, b, y in rows]))


if __name__ == "__main__":
    main()
