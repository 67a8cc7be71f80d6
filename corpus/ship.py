"""Put a trained analyser into the package, with its licence, sources and scores in meta.json."""

import shutil
import sys
from pathlib import Path

import spacy

import alsel_spacy
from alsel_spacy.cli.printing import rounded
from alsel_spacy.pipeline.loading import SPACY_VERSIONS
from alsel_spacy.util.configs import portable

from .fetch import SOURCES

# Two sources come with a pipeline that spaCy installs, and are not fetched.
_TERMS = {name: source["terms"] for name, source in SOURCES.items()} | {
    "en-core-web-lg": "The tags of spaCy's en_core_web_lg 3.8.0 (Explosion), MIT",
    "wordnet": "WordNet 3.0, © 2006 Princeton University, WordNet 3.0 licence",
}


def main(trained: str, test_set: str, *sources: str) -> None:
    nlp = spacy.load(trained)
    scores = {name: x for name, x in alsel_spacy.evaluate(nlp, test_set).items() if not isinstance(x, dict)}
    nlp.meta.update(
        name="alsel",
        version="0.1.0",
        license="The terms listed under sources",
        spacy_version=SPACY_VERSIONS,
        sources=[{"name": _TERMS[source]} for source in sources],
        performance=rounded(scores),
    )
    nlp.config = portable(nlp.config)
    folder = Path("alsel_spacy/trained", nlp.meta["lang"])
    shutil.rmtree(folder, ignore_errors=True)
    # The vocabulary is only the strings met in training, and slows loading.
    nlp.to_disk(folder, exclude=["vocab"])
    print(folder, nlp.meta["performance"])


if __name__ == "__main__":
    main(*sys.argv[1:])
