"""Selection and alignment beside eflomal and fast_align, with what each part of ours adds.

A set is a folder with train.ar, train.en, test.ar, test.en and test.gold.jsonl.
"""

import argparse
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

from numpy import ndarray

import alsel_spacy
from alsel_spacy.alignment.links import Link
from alsel_spacy.bitext.analysis import Analyser, encode_pairs
from alsel_spacy.bitext.corpus import ParallelCorpus
from alsel_spacy.bitext.encoding import EncodedText, concatenate
from alsel_spacy.formats.text import read_lines
from alsel_spacy.pipeline.component import f_scores
from alsel_spacy.pipeline.scorers.selection import credit
from alsel_spacy.selection.context_model import ContextModel, make_context_model
from alsel_spacy.selection.thesis.seeds import bootstrap
from alsel_spacy.selection.thesis.words import AnalysedWord, analyse_pairs
from alsel_spacy.text.english import content_words
from alsel_spacy.util.shipped import analyser_for
from alsel_spacy.util.workers import Workers

from . import peers
from .tables import markdown

WORKERS = Workers(2)

# The character offsets of a word's start and end.
Offsets = tuple[int, int]


class SelectionScores(NamedTuple):
    f: float
    recall: float
    calibration_error: float | None = None


class AlignmentScores(NamedTuple):
    """F over the links between written words: all of them, and those to English content words."""

    all_words: float | None = None
    content_words: float | None = None


class Result(NamedTuple):
    system: str
    selection: SelectionScores
    alignment: AlignmentScores = AlignmentScores()


def _linked_words(
    links: Iterable[Link], source_words: list[Offsets], target_words: list[Offsets]
) -> set[tuple[Offsets, Offsets]]:
    """The pairs of words that the links overlap."""
    linked: set[tuple[Offsets, Offsets]] = set()
    for source_start, source_end, target_start, target_end in links:
        sources = [(start, end) for start, end in source_words if start < source_end and end > source_start]
        targets = [(start, end) for start, end in target_words if start < target_end and end > target_start]
        linked.update(product(sources, targets))
    return linked


@dataclass
class LinkCounts:
    correct: int = 0
    predicted: int = 0
    gold: int = 0

    def add(
        self, predicted: Sequence[Link], gold: Sequence[Link], source_words: list[Offsets], target_words: list[Offsets]
    ) -> None:
        predicted_pairs = _linked_words(predicted, source_words, target_words)
        gold_pairs = _linked_words(gold, source_words, target_words)
        self.correct += len(predicted_pairs & gold_pairs)
        self.predicted += len(predicted_pairs)
        self.gold += len(gold_pairs)

    @property
    def f(self) -> float:
        return f_scores(self.correct, self.predicted, self.gold)["f"]


def _read_split(folder: Path, split: str) -> list[tuple[str, str]]:
    pairs = alsel_spacy.read_pairs(folder / f"{split}.ar", folder / f"{split}.en")
    return [(pair.source, pair.target) for pair in pairs]


def _token_indices(side: EncodedText, sentence: int, words: Sequence[AnalysedWord]) -> ndarray:
    """Where some words of one sentence are among all of a side's tokens."""
    first = side.starts[sentence]
    end = side.starts[sentence + 1]
    offsets = side.spans[first:end, 0]
    return first + offsets.searchsorted([word.start for word in words])


class Benchmark:
    """One set, analysed once for all the systems."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.train = _read_split(folder, "train")
        self.test = _read_split(folder, "test")
        self.gold = [json.loads(line) for line in read_lines(folder / "test.gold.jsonl")]
        self.has_gold_links = "links" in self.gold[0]
        self.nlp = analyser_for("ar")
        english = alsel_spacy.load_english()
        self.corpus = ParallelCorpus(self.train, Analyser.of(self.nlp), Analyser.of(english), WORKERS)
        analysers = [self.corpus.source.without_syntax(), self.corpus.target.without_syntax()]
        self.train_sides = encode_pairs(analysers, self.train, WORKERS)
        self.test_sides = encode_pairs(analysers, self.test, WORKERS)

    def score_translator(self, translate: Callable[[str], str | None]) -> SelectionScores:
        credits = []
        word_count = 0
        for (source, _), gold in zip(self.test, self.gold, strict=True):
            for word in gold["words"]:
                word_count += 1
                answer = translate(source[word["start"] : word["end"]])
                if answer:
                    credits.append(credit(answer, word["accept"]))
        scores = f_scores(sum(credits), len(credits), word_count)
        return SelectionScores(scores["f"], scores["r"])

    def score_model(self, model: ContextModel, aligner_sides: list[EncodedText] | None = None) -> SelectionScores:
        """Train a selection model, and score it on the test set."""
        model.learn_from(self.corpus, self.train_sides, examples=0, aligner_sides=aligner_sides)
        self.nlp.add_pipe("alsel_proposer").model = model  # type: ignore[attr-defined]
        scores = alsel_spacy.evaluate(self.nlp, self.folder)
        self.nlp.remove_pipe("alsel_proposer")
        return SelectionScores(scores["selection_f"], scores["selection_r"], scores["selection_ece"])

    def score_links(self, predicted: Iterable[Sequence[Link]]) -> AlignmentScores:
        all_counts = LinkCounts()
        content_counts = LinkCounts()
        for links, gold, (source, target) in zip(predicted, self.gold, self.test, strict=True):
            source_words = peers.word_spans(source)
            target_words = peers.word_spans(target)
            content = [(start, end) for start, end in target_words if content_words(target[start:end])]
            all_counts.add(links, gold["links"], source_words, target_words)
            content_counts.add(links, gold["links"], source_words, content)
        return AlignmentScores(all_counts.f, content_counts.f)

    def peer(self, name: str) -> Result:
        """A peer selects with whichever symmetrisation serves it better."""
        align = peers.PEERS[name]
        alignments = align(*peers.stemmed(self.train))
        selections = []
        for symmetrise in (peers.intersection, peers.grow_diag_final_and):
            points = [symmetrise(directions) for directions in alignments]
            selections.append(self.score_translator(peers.most_linked(self.train, points)))
        result = Result(f"{name}, stemmed", max(selections, key=lambda scores: scores.f))
        if not self.has_gold_links:
            return result

        alignments = align(*peers.stemmed(self.test + self.train))
        links = []
        for (source, target), directions in zip(self.test, alignments[: len(self.test)], strict=True):
            links.append(peers.as_links(source, target, peers.grow_diag_final_and(directions)))
        return result._replace(alignment=self.score_links(links))

    def _our_alignment(self, general: bool) -> AlignmentScores:
        """Like the peers, our aligner also trains on the text that it is to align."""
        if not self.has_gold_links:
            return AlignmentScores()
        model = make_context_model(general=general)
        corpus = self.corpus._replace(pairs=self.train + self.test)
        model.learn_from(corpus, concatenate([self.train_sides, self.test_sides]), examples=0)
        return self.score_links(model.align(self.test_sides))

    def _cut_at_seeds(self) -> list[EncodedText]:
        """The corpus after a round of the thesis's bootstrapping. Its pieces have no punctuation."""
        segments, _ = bootstrap(analyse_pairs(self.corpus), "split_and_remove", rounds=1)
        source, target = self.train_sides
        source_tokens = [_token_indices(source, segment.pair, segment.source) for segment in segments]
        target_tokens = [_token_indices(target, segment.pair, segment.target) for segment in segments]
        return [source.select(source_tokens), target.select(target_tokens)]

    def ours(self, ablate: bool) -> Iterator[Result]:
        yield Result("**alsel**", self.score_model(make_context_model()), self._our_alignment(general=True))
        alone = self.score_model(make_context_model(general=False))
        yield Result("without the general lexicon", alone, self._our_alignment(general=False))
        if not ablate:
            return
        for name, setting in (("context", "context"), ("back-off", "backoff"), ("dictionary glosses", "glosses")):
            model = make_context_model(general=False, **{setting: False})
            yield Result(f"and without {name}", self.score_model(model))
        seeded = self.score_model(make_context_model(general=False), self._cut_at_seeds())
        yield Result("and with seed bootstrapping", seeded)


def results_table(benchmark: Benchmark, ablate: bool) -> str:
    results = [benchmark.peer(name) for name in peers.PEERS]
    results.extend(benchmark.ours(ablate))
    header = [benchmark.folder.name, "selection F", "recall", "calibration error"]
    if benchmark.has_gold_links:
        header += ["alignment F", "content words"]
    rows = []
    for result in results:
        row = [result.system, *result.selection]
        if benchmark.has_gold_links:
            row.extend(result.alignment)
        rows.append(row)
    return markdown(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--ablate", action="store_true", help="also take each part away, and try bootstrapping")
    arguments = parser.parse_args()
    for folder in arguments.sets:
        print(results_table(Benchmark(folder), arguments.ablate), flush=True)


if __name__ == "__main__":
    main()
