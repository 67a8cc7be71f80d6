"""Patterns for the ChainBank's lemmas among the tenth that `benchmarks.roots` holds out.

The table of roots and the model that guesses them are learned again without that tenth, by its letters, and no
lexicon of stems is asked. The rules were developed on the `dev` tenth.
"""

import argparse
import csv
import re
from collections import defaultdict

from alsel_spacy.morphology.patterns import NOUN, VERB, letters_of, pattern_spelling
from alsel_spacy.morphology.roots import Roots
from alsel_spacy.morphology.tables import headword
from alsel_spacy.morphology.traditional.sounds import sounds_of
from alsel_spacy.morphology.traditional.weighing import weights
from alsel_spacy.text.buckwalter import from_buckwalter
from alsel_spacy.text.spelling import normalize
from corpus.arabic.roots import read_entries
from corpus.fetch import downloaded

from .roots import PARTS, split

RADICALS = str.maketrans("1234", "fEll")


def comparable(pattern: str, kind: str) -> str:
    """A pattern's sounds. The ChainBank leaves out a verb's last vowel."""
    sounds = sounds_of(pattern)
    return sounds.removesuffix("a") if kind == VERB else sounds


def gold_pattern(abstract: str, kind: str) -> str:
    """The ChainBank's notation as ours. It writes most verbs of the fifth form without their second vowel."""
    abstract = re.sub(r"_.*|\+", "", abstract).replace("ta1a2~3", "ta1a2~a3")
    return comparable(from_buckwalter(abstract.translate(RADICALS)), kind)


def read_gold() -> dict[tuple[str, str], dict[str, set[str]]]:
    """For each vowelled lemma and its kind, the patterns under each of its roots."""
    gold: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    with downloaded("chainbank").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            # Some rows lack the lemma in Arabic letters, so that their later columns stand one place early.
            abstract = row["PATTERN_ABSTRACT"] if row["POS"] else row["LEMMA_ARA"]
            kind = VERB if (row["POS"] or row["FUNCTION"]) == "VERB" else NOUN
            lemma = from_buckwalter(headword(row["LEMMA"]))
            root = pattern_spelling(from_buckwalter(row["ROOT"].replace(".", "")))
            gold[lemma, kind][root].add(gold_pattern(abstract, kind))
    return gold


def our_pattern(lemma: str, root: str, kind: str) -> str:
    found = weights(lemma, root, kind)
    return comparable(found[0].pattern, kind) if found else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, default="test")
    parser.add_argument("--errors", action="store_true", help="List the misses with a guessed root.")
    arguments = parser.parse_args()
    training, held_out = split(read_entries(), arguments.part)
    model = Roots.learn(training)
    scored = {letters_of(entry.lemma) for entry in held_out}
    results = defaultdict(list)
    for (lemma, kind), by_root in read_gold().items():
        if letters_of(pattern_spelling(lemma)) not in scored:
            continue
        right = set().union(*by_root.values())
        given_root = next(iter(by_root))
        root = model.root(lemma, kind, is_vowelled=True)
        plain = normalize(lemma)
        plain_root = model.root(plain, kind, is_vowelled=False)
        pattern = our_pattern(lemma, root, kind)
        results["vowelled, root given"].append(our_pattern(lemma, given_root, kind) in by_root[given_root])
        results["vowelled, root guessed"].append(pattern in right)
        results["unvowelled, root guessed"].append(our_pattern(plain, plain_root, kind) in right)
        if arguments.errors and pattern not in right:
            print(lemma, root, pattern, given_root, *sorted(right), sep="\t")
    for name, rights in results.items():
        print(f"{name}\t{sum(rights) / len(rights):.3f}\t{len(rights):,}")


if __name__ == "__main__":
    main()
