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


def _time_python(*arguments: object, stdin: str = "") -> float:
    command = [sys.executable, *map(str, arguments)]
    return _seconds(lambda: subprocess.run(command, input=stdin.encode(), capture_output=True, check=True))


def _best_of_three(*arguments: object, stdin: str = "") -> float:
    return min(_time_python(*arguments, stdin=stdin) for _ in range(3))


def _time_pipeline(pipeline: str, file: str, *excluded: str) -> float:
    nlp = spacy.load(pipeline, exclude=list(excluded))
    lines = Path(file).read_text("utf-8").splitlines()
    nlp("كتاب")  # part of loading waits for the first text
    return _seconds(lambda: sum(1 for _ in nlp.pipe(lines)))


def _time_pipeline_afresh(pipeline: str, file: Path, *excluded: str) -> float:
    """One pass over the text in a new process, so that no cache has seen it."""
    code = "import sys; from benchmarks.speed import _time_pipeline; print(_time_pipeline(*sys.argv[1:]))"
    return float(subprocess.check_output([sys.executable, "-c", code, pipeline, file, *excluded]))


def _row(work: str, seconds: float, baseline: str, baseline_seconds: float) -> list[str]:
    ratio = seconds / baseline_seconds
    return [work, f"{seconds:.1f}", baseline, f"{baseline_seconds:.1f}", f"{ratio:.1f}"]


def speed_table(arabic: Path, english: Path) -> str:
    pairs = [(pair.source, pair.target) for pair in alsel_spacy.read_pairs(arabic, english)]
    source_stems, target_stems = peers.stemmed(pairs)
    sentence, _ = pairs[0]
    word = max(sentence.split(), key=len)
    with tempfile.TemporaryDirectory() as model:
        learn = _time_python("-m", "alsel_spacy", "learn", arabic, english, "-o", model)
        eflomal = _seconds(lambda: peers.eflomal(source_stems, target_stems))
        blank = _time_pipeline_afresh("blank:ar", arabic)
        import_spacy = _best_of_three("-c", "import spacy")
        lemmas = _time_pipeline_afresh("alsel_spacy", arabic, "ner", "parser", "diacritizer")
        analyser = _time_pipeline_afresh("alsel_spacy", arabic)
        selection = _time_pipeline_afresh(model, arabic)
        lookup = _best_of_three("-m", "alsel_spacy", "lookup", model, word)
        select = _best_of_three("-m", "alsel_spacy", "select", model, stdin=sentence)
    rows = [
        _row("tokeniser, tagger and lemmatizer, one core", lemmas, "`spacy.blank` tokenising", blank),
        _row("the whole analyser, one core", analyser, "the same", blank),
        _row("a learned pipeline, one core", selection, "the same", blank),
        _row("`alsel learn`", learn, "eflomal aligning", eflomal),
        _row("`alsel lookup`", lookup, "`import spacy`", import_spacy),
        _row("`alsel select`, one sentence", select, "the same", import_spacy),
    ]
    return markdown(["work", "seconds", "against", "seconds", "times as long"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arabic", type=Path)
    parser.add_argument("english", type=Path)
    arguments = parser.parse_args()
    print(speed_table(arguments.arabic, arguments.english))


if __name__ == "__main__":
    main()
