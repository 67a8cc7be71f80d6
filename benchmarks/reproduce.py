"""Measure the thesis's tables on our data, and write them into docs/thesis.md."""

import spacy

from .tables import publish
from .thesis_analysis import chunker_table, stemmer_table, tagger_table
from .thesis_proposer import Experiment

PAGE = "docs/thesis.md"


def main() -> None:
    thesis = spacy.load("training/thesis")
    publish(PAGE, "tagger", tagger_table(thesis))
    publish(PAGE, "stemmer", stemmer_table(thesis))
    publish(PAGE, "chunker", chunker_table(thesis))
    experiment = Experiment(thesis)
    publish(PAGE, "raw", experiment.variants_table(tagged=False))
    publish(PAGE, "tagged", experiment.variants_table(tagged=True))
    publish(PAGE, "bootstrapping", experiment.bootstrapping_table())
    publish(PAGE, "ambiguity", experiment.ambiguity_table())


if __name__ == "__main__":
    main()
