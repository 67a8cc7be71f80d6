"""Selection and alignment beside eflomal and fast_align, with what each part of ours adds.

A set is a folder with train.ar, train.en, test.ar, test.en and test.gold.jsonl.
"""

import argparse
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy

import alsel_spacy
from alsel_spacy.alignment.aligner import Aligner
from alsel_spacy.alignment.hints import Hints
from alsel_spacy.alignment.links import Link, sentence_links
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
from alsel_spacy.util.workers import Workers

from . import peers
from .tables import markdown

WORKERS = Workers(2)
ABLATIONS = {"without context": "context", "without back-off": "backoff", "without dictionary glosses": "glosses"}


class Benchmark:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.train, self.test = (
            [p[:2] for p in alsel_spacy.read_pairs(folder / f"{s}.ar", folder / f"{s}.en")] for s in ("train", "test")
        )
        self.gold = [json.loads(line) for line in read_lines(folder / "test.gold.jsonl")]
        self.nlp = alsel_spacy.load()
        self.corpus = ParallelCorpus(
            self.train, Analyser.of(self.nlp), Analyser.of(alsel_spacy.load_english()), WORKERS
        )
        analysers = [self.corpus.source.without_syntax(), self.corpus.target.without_syntax()]
        self.sides, self.test_sides = (encode_pairs(analysers, pairs, WORKERS) for pairs in (self.train, self.test))

    def selection(self, translate: Callable[[str], str | None]) -> dict[str, float]:
        words = [
            (text[w["start"] : w["end"]], w["accept"])
            for (text, _), gold in zip(self.test, self.gold, strict=True)
            for w in gold["words"]
        ]
        credits = [credit(answer, accept) for word, accept in words if (answer := translate(word))]
        return f_scores(sum(credits), len(credits), len(words))

    def alignment(self, found: Iterable[Sequence[Link]]) -> list[float]:
        """F over links between written words: all of them, and those to English content words."""
        totals = numpy.zeros((2, 3), int)
        for links, gold, pair in zip(found, self.gold, self.test, strict=True):
            a, b = ([match.span() for match in peers.WORD.finditer(text)] for text in pair)
            for n, targets in enumerate((b, [span for span in b if content_words(pair[1][slice(*span)])])):
                ours, theirs = (
                    {
                        (i, j)
                        for s0, s1, t0, t1 in x
                        for i in a
                        if i[0] < s1 and i[1] > s0
                        for j in targets
                        if j[0] < t1 and j[1] > t0
                    }
                    for x in (links, gold["links"])
                )
                totals[n] += len(ours & theirs), len(ours), len(theirs)
        return [f_scores(*row)["f"] for row in totals.tolist()]

    def peer(self, name: str) -> list[object]:
        directions = peers.PEERS[name](*peers.stemmed(self.train))
        ways: list[Callable] = [set.intersection, peers.grow_diag_final_and]
        scores = [self.selection(peers.most_linked(self.train, [way(*both) for both in directions])) for way in ways]
        best = max(scores, key=lambda score: score["f"])
        row: list[object] = [f"{name}, stemmed", best["f"], best["r"], None]
        if "links" in self.gold[0]:
            directions = peers.PEERS[name](*peers.stemmed(self.test + self.train))[: len(self.test)]
            row += self.alignment(
                map(peers.as_links, self.test, (peers.grow_diag_final_and(*both) for both in directions))
            )
        return row

    def learned(self, model: ContextModel, hints: Hints, aligner: Aligner) -> list[object]:
        model.learn_from(self.corpus, self.sides, hints, aligner, examples=0)
        self.nlp.add_pipe("alsel_proposer").model = model  # type: ignore[attr-defined]
        scores = alsel_spacy.evaluate(self.nlp, self.folder)
        self.nlp.remove_pipe("alsel_proposer")
        return [scores[f"selection_{name}"] for name in ("f", "r", "ece")]

    def _cut_at_seeds(self) -> list[EncodedText]:
        """The corpus after a round of the thesis's bootstrapping. Its pieces have no punctuation."""
        segments, _ = bootstrap(analyse_pairs(self.corpus), "split_and_remove", rounds=1)

        def pieces(side: EncodedText, sentences: list[Sequence[AnalysedWord]]) -> EncodedText:
            tokens = [
                side.starts[s.pair]
                + side.spans[side.starts[s.pair] : side.starts[s.pair + 1], 0].searchsorted([w.start for w in words])
                for s, words in zip(segments, sentences, strict=True)
            ]
            return side.select(tokens)

        return [
            pieces(self.sides[0], [s.source for s in segments]),
            pieces(self.sides[1], [s.target for s in segments]),
        ]

    def ours(self, ablate: bool) -> Iterator[list[object]]:
        hints, bare = (Hints.learn(("ar", "en"), self.sides[1].types, glosses) for glosses in (True, False))
        aligner, model = Aligner.train(self.sides, hints, WORKERS), make_context_model()
        row = ["**alsel**", *self.learned(model, hints, aligner)]
        if "links" in self.gold[0]:
            both = concatenate([self.sides, self.test_sides])
            all_hints = Hints.learn(("ar", "en"), both[1].types, True)
            links = Aligner.train(both, all_hints, WORKERS).align(self.test_sides, all_hints, WORKERS)
            row += self.alignment(sentence_links(self.test_sides, links, ("ar", "en")))
        yield row
        for name, setting in ABLATIONS.items() if ablate else ():
            used = (bare, Aligner.train(self.sides, bare, WORKERS)) if setting == "glosses" else (hints, aligner)
            yield [name, *self.learned(make_context_model(**{setting: False}), *used)]
        if ablate:
            yield [
                "with seed bootstrapping",
                *self.learned(model, hints, Aligner.train(self._cut_at_seeds(), hints, WORKERS)),
            ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--ablate", action="store_true", help="also take each part away, and try bootstrapping")
    arguments = parser.parse_args()
    for folder in arguments.sets:
        benchmark = Benchmark(folder)
        rows = [*map(benchmark.peer, peers.PEERS), *benchmark.ours(arguments.ablate)]
        header = [folder.name, "selection F", "recall", "calibration error", "alignment F", "content words"][
            : len(rows[0])
        ]
        print(markdown(header, [[*row, None, None][: len(header)] for row in rows]), flush=True)


if __name__ == "__main__":
    main()
