"""Sentence alignment on two line-parallel files, after merging and dropping sentences of each at random."""

import argparse
import random
from pathlib import Path

import alsel_spacy
from alsel_spacy.alignment.sentence_aligner import align_sentences
from alsel_spacy.pipeline.component import f_scores

DROPPED = MERGED = 0.05


def damaged(count: int, chance: random.Random) -> list[list[int]]:
    """The original sentences that make up each new one."""
    groups, at = [], 0
    while at < count:
        draw = chance.random()
        size = 2 if DROPPED <= draw < DROPPED + MERGED and at + 1 < count else 1
        if draw >= DROPPED:
            groups.append(list(range(at, at + size)))
        at += size
    return groups


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arabic", type=Path)
    parser.add_argument("english", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    pairs, chance = list(alsel_spacy.read_pairs(arguments.arabic, arguments.english)), random.Random(arguments.seed)
    sides = [damaged(len(pairs), chance) for _ in range(2)]
    source, target = ([" ".join(str(pairs[i][n]) for i in group) for group in side] for n, side in enumerate(sides))
    found = {(i, j) for left, right in align_sentences(source, target, ("ar", "en")) for i in left for j in right}
    place = {i: n for n, group in enumerate(sides[1]) for i in group}
    gold = {(n, place[i]) for n, group in enumerate(sides[0]) for i in group if i in place}
    print(f_scores(len(found & gold), len(found), len(gold)))


if __name__ == "__main__":
    main()
