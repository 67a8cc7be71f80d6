"""Show a few held-out verses glossed by each pipeline, and the pipelines' scores."""

import sys

import spacy

import alsel_spacy
from corpus.fetch import BUILT

from .tables import markdown

QURAN = BUILT / "quran"
LINES = (4, 24, 55)


def main(*folders: str) -> None:
    pipelines = {folder: spacy.load(folder) for folder in folders}
    verses = list(alsel_spacy.read_pairs(QURAN / "test.ar", QURAN / "test.en"))
    for arabic, english, _ in (verses[n] for n in LINES):
        print(f"\n{arabic}\nPickthall: {english}")
        for folder, nlp in pipelines.items():
            print(f"{folder}:", " | ".join(t._.translation for t in nlp(arabic) if t._.translation))
    rows = []
    for folder, nlp in pipelines.items():
        scores = alsel_spacy.evaluate(nlp, QURAN / "test.tsv") | alsel_spacy.evaluate(nlp, QURAN)
        rows.append([folder, *(scores[key] for key in ("tag_acc", "selection_p", "selection_r", "selection_f"))])
    print("\n" + markdown(["held-out suras", "tagging", "selection P", "R", "F"], rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
