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
_ARCS: list[int | str] = ["HEAD", "DEP"]


def analysed(gold: Iterable[Doc], tagger: Any, lemmatizer: Any) -> DocBin:
    """The sentences with their gold tokens and arcs, and with predicted tags and lemmas."""
    docs = DocBin()
    for sentence in gold:
        doc = untagged(sentence)
        doc.user_data[SPLIT] = True
        doc = lemmatizer(tagger(doc))
        doc.from_array(_ARCS, sentence.to_array(_ARCS))
        docs.add(doc)
    return docs


def _analyse_fold(shared: tuple[Language, Sequence[Doc]], fold: int) -> bytes:
    """A fold is one stretch of the treebank, since neighbouring sentences share their names."""
    nlp, docs = shared
    start = fold * len(docs) // FOLDS
    end = (fold + 1) * len(docs) // FOLDS
    tagger: Any = nlp.get_pipe("tagger")
    tagger.training = nlp.config["initialize"]["components"]["tagger"].get("training", {})
    fold_tagger = tagger.retrained([*docs[:start], *docs[end:]])
    return analysed(docs[start:end], fold_tagger, nlp.get_pipe("lemmatizer")).to_bytes()


def main() -> None:
    nlp = spacy.load(FOLDER / "analyser")
    docs = list(read_conllu(FOLDER / "train.conllu", nlp.vocab))
    train = DocBin()
    for fold_bytes in Workers(FOLDS).processes(_analyse_fold, (nlp, docs), range(FOLDS)):
        train.merge(DocBin().from_bytes(fold_bytes))
    train.to_disk(FOLDER / "train.spacy")

    dev_docs = read_conllu(FOLDER / "dev.conllu", nlp.vocab)
    dev = analysed(dev_docs, nlp.get_pipe("tagger"), nlp.get_pipe("lemmatizer"))
    dev.to_disk(FOLDER / "dev.spacy")


if __name__ == "__main__":
    main()
