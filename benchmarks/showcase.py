"""Show a few held-out verses glossed by each pipeline, and the pipelines' scores."""

import sys

import spacy

import alsel_spacy
from corpus.fetch import BUILT

from .tables import markdown

QURAN = BUILT / "quran"
SHOWN_VERSES = (4, 24, 55)


def main(*folders: str) -> None:
    pipelines = {folder: spacy.load(folder) for folder in folders}
    verses = list(alsel_spacy.read_pairs(QURAN / "test.ar", QURAN / "test.en"))
    for number in SHOWN_VERSES:
        verse = verses[number]
        print(f"\n{verse.source}\nPickthall: {verse.target}")
        for folder, nlp in pipelines.items():
            translations = [token._.translation for token in nlp(verse.source) if token._.translation]
            print(f"{folder}:", " | ".join(translations))

    rows = []
    for folder, nlp in pipelines.items():
        tagging = alsel_spacy.evaluate(nlp, QURAN / "test.tsv")
        selection = alsel_spacy.evaluate(nlp, QURAN)
        selection_scores = [selection["selection_p"], selection["selection_r"], selection["selection_f"]]
        rows.append([folder, tagging["tag_acc"], *selection_scores])
    print("\n" + markdown(["held-out suras", "tagging", "selection P", "R", "F"], rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
