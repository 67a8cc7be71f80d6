"""Our speed beside spaCy's bare tokeniser and eflomal, as ratios from one run. Run it twice: the first compiles."""

import argparse
import gc
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from unittest.mock import patch

import spacy
from spacy.language import Language
from spacy.util import minibatch

import alsel_spacy
from alsel_spacy.bitext.cleaning import clean_corpus
from alsel_spacy.ml import caching
from alsel_spacy.morphology import analyzer, features
from alsel_spacy.morphology.arabic_lemmas import ArabicLemmas
from alsel_spacy.morphology.lemma_types import Answer, Query
from alsel_spacy.pipeline import lemmatizer
from alsel_spacy.pipeline.proposer import proposer_of
from alsel_spacy.util.shipped import OPTIONAL_COMPONENTS
from alsel_spacy.util.workers import Workers, default_jobs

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


def _time_pipe(nlp: Language, lines: list[str]) -> float:
    return _seconds(lambda: sum(1 for _ in nlp.pipe(lines)))


def _time_pipeline(pipeline: str, file: str, *excluded: str) -> float:
    nlp = spacy.load(pipeline, exclude=list(excluded))
    lines = Path(file).read_text("utf-8").splitlines()
    nlp("كتاب")  # part of loading waits for the first text
    return _time_pipe(nlp, lines)


def _time_with_no_new_word(pipeline: str, file: str, *excluded: str) -> float:
    """Each batch is run twice, and only the second run counts. No work on new words could beat this."""
    nlp = spacy.load(pipeline, exclude=list(excluded))
    seconds = 0.0
    for batch in minibatch(Path(file).read_text("utf-8").splitlines(), nlp.batch_size):
        _time_pipe(nlp, batch)
        seconds += _time_pipe(nlp, batch)
    return seconds


def _time_with_free_analysis(pipeline: str, file: str, *excluded: str) -> float:
    """A second pipeline is handed the first's analyses, features and lemmas. No faster kernels could beat this."""
    lemmas: dict[Query, Answer] = {}
    choose = ArabicLemmas.answers

    def answers(model: ArabicLemmas, queries: Iterable[Query]) -> Iterator[Answer]:
        queries = list(queries)
        new = [query for query in queries if query not in lemmas]
        lemmas.update(zip(new, choose(model, new), strict=True))
        return map(lemmas.__getitem__, queries)

    with (
        patch.object(analyzer._CANDIDATES, "limit", sys.maxsize),
        patch.object(features._ARABIC_FEATURES, "limit", sys.maxsize),
        patch.object(ArabicLemmas, "answers", answers),
    ):
        _time_pipeline(pipeline, file, *excluded)
        gc.collect()  # or the second would share the first's vectors
        return _time_pipeline(pipeline, file, *excluded)


def _learn(nlp: Language, arabic: Path, english: Path, jobs: int) -> None:
    """What `alsel learn` does, with the analysers that a learned pipeline already holds."""
    proposer = proposer_of(nlp)
    pairs = clean_corpus(alsel_spacy.read_pairs(arabic, english))
    proposer.learn(nlp, pairs, proposer.target.nlp, Workers(jobs))
    with tempfile.TemporaryDirectory() as folder:
        nlp.to_disk(folder)


def _time_learning_with_no_new_word(model: str, arabic: Path, english: Path) -> float:
    """A second run, whose workers inherit every word from the first. Starting Python and loading are not timed."""
    with (
        patch.multiple(caching, LIMIT=sys.maxsize, LIMIT_OF_LARGE=sys.maxsize),
        patch.object(lemmatizer, "LIMIT_OF_LARGE", sys.maxsize),
    ):
        nlp = spacy.load(model)
        _learn(nlp, arabic, english, jobs=1)
        return _seconds(lambda: _learn(nlp, arabic, english, default_jobs()))


def _afresh(time_it: Callable[..., float], pipeline: str, file: Path, *excluded: str) -> float:
    """In a new process, so that no cache has seen the text."""
    code = f"import sys; from benchmarks import speed; print(speed.{time_it.__name__}(*sys.argv[1:]))"
    return float(subprocess.check_output([sys.executable, "-c", code, pipeline, file, *excluded]))


def _row(work: str, seconds: float, baseline: str, baseline_seconds: float) -> list[str]:
    ratio = seconds / baseline_seconds
    return [work, f"{seconds:.1f}", baseline, f"{baseline_seconds:.1f}", f"{ratio:.1f}"]


def _pipeline_row(work: str, time_it: Callable[..., float], pipeline: str, file: Path, *excluded: str) -> list[str]:
    """The baseline is timed before and after, since a shared machine's speed drifts."""
    before = _afresh(_time_pipeline, "blank:ar", file)
    seconds = _afresh(time_it, pipeline, file, *excluded)
    after = _afresh(_time_pipeline, "blank:ar", file)
    return _row(work, seconds, "`spacy.blank` tokenising", (before + after) / 2)


def _pipeline_rows(arabic: Path, model: str) -> Iterator[list[str]]:
    pipelines = {
        "tokeniser, tagger and lemmatizer": ("alsel_spacy", OPTIONAL_COMPONENTS),
        "the whole analyser": ("alsel_spacy", ()),
        "a learned pipeline": (model, ()),
    }
    for work, (pipeline, excluded) in pipelines.items():
        yield _pipeline_row(f"{work}, one core", _time_pipeline, pipeline, arabic, *excluded)
        yield _pipeline_row("the same, with analysis for free", _time_with_free_analysis, pipeline, arabic, *excluded)
        yield _pipeline_row("the same, with no new word", _time_with_no_new_word, pipeline, arabic, *excluded)


def speed_table(arabic: Path, english: Path) -> str:
    pairs = [(pair.source, pair.target) for pair in alsel_spacy.read_pairs(arabic, english)]
    source_stems, target_stems = peers.stemmed(pairs)
    sentence, _ = pairs[0]
    word = max(sentence.split(), key=len)
    with tempfile.TemporaryDirectory() as model:
        learn = _time_python("-m", "alsel_spacy", "learn", arabic, english, "-o", model)
        eflomal = _seconds(lambda: peers.eflomal(source_stems, target_stems))
        learn_again = _time_learning_with_no_new_word(model, arabic, english)
        pipeline_rows = list(_pipeline_rows(arabic, model))
        import_spacy = _best_of_three("-c", "import spacy")
        lookup = _best_of_three("-m", "alsel_spacy", "lookup", model, word)
        select = _best_of_three("-m", "alsel_spacy", "select", model, stdin=sentence)
    rows = [
        *pipeline_rows,
        _row("`alsel learn`", learn, "eflomal aligning", eflomal),
        _row("the same, with no new word", learn_again, "the same", eflomal),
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
