"""Give the parser gold arcs over predicted tags, each from a tagger that has not seen the sentence."""

from collections.abc import Iterable, Sequence
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from alsel_spacy.formats.conllu_reader import read_conllu
from alsel_spacy.morphology.written_words import SPLIT
from alsel_spacy.pipeline.token_tagger import untagged
from alsel_spacy.util.workers import Workers

from . import FOLDER

FOLDS = 2


def analysed(gold: Iterable[Doc], tagger: Any, lemmatizer: Any) -> DocBin:
    docs, arcs = DocBin(), ["HEAD", "DEP"]
    for sentence in gold:
        doc = untagged(sentence)
        doc.user_data[SPLIT] = True
        docs.add(lemmatizer(tagger(doc)).from_array(arcs, sentence.to_array(arcs)))  # type: ignore[arg-type]
    return docs


def _fold(shared: tuple[Language, Sequence[Doc]], fold: int) -> bytes:
    """A fold is one stretch of the treebank, since neighbouring sentences share their names."""
    nlp, docs = shared
    start, end = (n * len(docs) // FOLDS for n in (fold, fold + 1))
    tagger: Any = nlp.get_pipe("tagger")
    tagger.training = nlp.config["initialize"]["components"]["tagger"].get("training", {})
    return analysed(
        docs[start:end], tagger.retrained([*docs[:start], *docs[end:]]), nlp.get_pipe("lemmatizer")
    ).to_bytes()


def main() -> None:
    nlp, train = spacy.load(FOLDER / "analyser"), DocBin()
    docs = list(read_conllu(FOLDER / "train.conllu", nlp.vocab))
    for part in Workers(FOLDS).processes(_fold, (nlp, docs), range(FOLDS)):
        train.merge(DocBin().from_bytes(part))
    train.to_disk(FOLDER / "train.spacy")
    dev = read_conllu(FOLDER / "dev.conllu", nlp.vocab)
    analysed(dev, nlp.get_pipe("tagger"), nlp.get_pipe("lemmatizer")).to_disk(FOLDER / "dev.spacy")


if __name__ == "__main__":
    main()
