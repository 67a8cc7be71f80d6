"""Whether the shipped parser's arcs help selection: a word's head takes the place of its two nearest content words."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy
from numpy import ndarray
from spacy.tokens import Doc

import alsel_spacy
from alsel_spacy.alignment.aligner import Aligner
from alsel_spacy.alignment.hints import Hints
from alsel_spacy.bitext.encoding import EncodedText
from alsel_spacy.ml.caching import mixed
from alsel_spacy.selection import columns, features
from alsel_spacy.selection.context_keys import ContextKeys, TokenKeys
from alsel_spacy.selection.context_model import make_context_model
from alsel_spacy.selection.link_counts import KEY_MASK

from .accuracy import WORKERS, Benchmark
from .tables import markdown


def _sentence_key(side: EncodedText, n: int) -> tuple[str, ...]:
    return tuple(kind.text for kind in side.sentence(n))


def _heads(docs: Sequence[Doc], side: EncodedText) -> Iterable[tuple[tuple[str, ...], list[int]]]:
    """For each sentence, how far each token is from its head."""
    for n, doc in enumerate(docs):
        places = {offset: i for i, offset in enumerate(side.spans[side.starts[n] : side.starts[n + 1], 0].tolist())}
        yield (
            _sentence_key(side, n),
            [places.get(t.head.idx, places[t.idx]) - places[t.idx] for t in doc if t.idx in places],
        )


def keys_with(heads: dict[tuple[str, ...], list[int]]) -> type[ContextKeys]:
    class WithHeads(ContextKeys):
        def __init__(self, side: EncodedText, *arguments: Any) -> None:
            super().__init__(side, *arguments)
            self.steps = numpy.array([step for n in range(len(side)) for step in heads[_sentence_key(side, n)]])

        def of(self, tokens: ndarray) -> TokenKeys:
            found = super().of(tokens)
            head_hashes = self.neighbour_hashes[self.source.ids[tokens + self.steps[tokens]]]
            found.keys[:, columns.BOTH_CONTENT] = mixed(head_hashes, found.keys[:, columns.LEMMA]) & KEY_MASK
            return found

    return WithHeads


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    nlp, rows = alsel_spacy.load(), []
    nlp.enable_pipe("parser")
    for folder in parser.parse_args().sets:
        benchmark, heads = Benchmark(folder), dict[tuple[str, ...], list[int]]()
        for pairs, sides in ((benchmark.train, benchmark.sides), (benchmark.test, benchmark.test_sides)):
            heads.update(_heads(list(nlp.pipe(source for source, _ in pairs)), sides[0]))
        hints = Hints.learn(("ar", "en"), benchmark.sides[1].types, True)
        aligner = Aligner.train(benchmark.sides, hints, WORKERS)
        without = benchmark.learned(make_context_model(), hints, aligner)[0]
        with patch.object(features, "ContextKeys", keys_with(heads)):
            rows.append([folder.name, without, benchmark.learned(make_context_model(), hints, aligner)[0]])
    print(markdown(["selection F", "without arcs", "with arcs"], rows))


if __name__ == "__main__":
    main()
