"""Sentence alignment on two line-parallel files, after merging and dropping sentences of each at random."""

import argparse
import random
from itertools import product
from pathlib import Path

import alsel_spacy
from alsel_spacy.alignment.sentence_aligner import align_sentences
from alsel_spacy.pipeline.component import f_scores

DROPPED = 0.05
MERGED = 0.05

# For each new sentence, the numbers of the original sentences that make it up.
Groups = list[list[int]]


def drop_and_merge(count: int, rng: random.Random) -> Groups:
    groups = []
    i = 0
    while i < count:
        draw = rng.random()
        if draw < DROPPED:
            i += 1
        elif draw < DROPPED + MERGED and i + 1 < count:
            groups.append([i, i + 1])
            i += 2
        else:
            groups.append([i])
            i += 1
    return groups


def _joined(sentences: list[str], groups: Groups) -> list[str]:
    return [" ".join(sentences[i] for i in group) for group in groups]


def gold_links(source_groups: Groups, target_groups: Groups) -> set[tuple[int, int]]:
    """Two new sentences belong together if they share an original one."""
    target_of = {}
    for target, group in enumerate(target_groups):
        for original in group:
            target_of[original] = target
    links = set()
    for source, group in enumerate(source_groups):
        for original in group:
            if original in target_of:
                links.add((source, target_of[original]))
    return links


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arabic", type=Path)
    parser.add_argument("english", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    pairs = list(alsel_spacy.read_pairs(arguments.arabic, arguments.english))
    rng = random.Random(arguments.seed)
    source_groups = drop_and_merge(len(pairs), rng)
    target_groups = drop_and_merge(len(pairs), rng)
    sources = _joined([pair.source for pair in pairs], source_groups)
    targets = _joined([pair.target for pair in pairs], target_groups)

    predicted: set[tuple[int, int]] = set()
    for source_numbers, target_numbers in align_sentences(sources, targets, ("ar", "en")):
        predicted.update(product(source_numbers, target_numbers))
    gold = gold_links(source_groups, target_groups)
    print(f_scores(len(predicted & gold), len(predicted), len(gold)))


if __name__ == "__main__":
    main()
