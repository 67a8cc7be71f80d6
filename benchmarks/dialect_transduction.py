"""Compare no adaptation, sentence transduction, treebank transduction, and both.

The treebank cuts words otherwise than we do, so trees are scored on written words. The token of a word that is nearest
the root stands for it. Punctuation and the subtypes of relations are left out.
"""

import argparse
from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc, Token

import alsel_spacy
from alsel_spacy.dialect.lexicon import shipped_rows
from alsel_spacy.dialect.segmentation import Segmenter
from alsel_spacy.morphology.written_words import written_words
from alsel_spacy.pipeline.loading import add_dialect_parser
from alsel_spacy.util.shipped import DIALECT_FOLDER
from corpus import qcri
from corpus.fetch import downloaded
from corpus.transduction.files import read_treebank
from corpus.transduction.tokenizer import TaggingTokenizer

from .dialect_adaptation import judge_words, south_levantine, tweets
from .tables import markdown


class Attachment(NamedTuple):
    """`head` is the number of a written word, or None for the root."""

    pos: str
    head: int | None
    relation: str


def _depth(token: Token) -> int:
    return len(list(token.ancestors))


def attachments(doc: Doc, words: Sequence[str]) -> list[Attachment]:
    """One for each of the written `words`, which spell the Doc but for its spaces."""
    word_of_letter = [n for n, word in enumerate(words) for _ in word]
    word_of_token = []
    start = 0
    for token in doc:
        word_of_token.append(word_of_letter[start])
        start += len(token)
    found = []
    for n in range(len(words)):
        top = min((token for token in doc if word_of_token[token.i] == n), key=_depth)
        head = None if top.head.i == top.i else word_of_token[top.head.i]
        found.append(Attachment(top.pos_, head, top.dep_.partition(":")[0]))
    return found


def tree_scores(nlp: Language, treebank: Sequence[Doc]) -> list[float]:
    """The shares of right parts of speech, heads, and heads with their relations."""
    pairs = []
    for gold in treebank:
        words = [word.text for word in written_words(gold)]
        predicted = attachments(nlp(" ".join(words)), words)
        pairs += [pair for pair in zip(attachments(gold, words), predicted, strict=True) if pair[0].pos != "PUNCT"]
    return [
        mean(float(gold.pos == found.pos) for gold, found in pairs),
        mean(float(gold.head == found.head) for gold, found in pairs),
        mean(float((gold.head, gold.relation) == (found.head, found.relation)) for gold, found in pairs),
    ]


def _unadapted(dialect: str) -> Language:
    return alsel_spacy.load(exclude=["diacritizer"])


def _sentence_transduction(dialect: str) -> Language:
    nlp = alsel_spacy.load_dialect(parser=True)
    nlp.tokenizer.use(shipped_rows(dialect))  # type: ignore[union-attr]
    return nlp


def _treebank_transduction(dialect: str) -> Language:
    nlp = spacy.blank("ar")
    segmenter = Segmenter(srsly.read_msgpack(DIALECT_FOLDER / "segmenter.msgpack"))
    nlp.tokenizer = TaggingTokenizer(nlp.vocab, segmenter, dialect)
    nlp.add_pipe("alsel_sentencizer")
    add_dialect_parser(nlp)
    return nlp


def _both(dialect: str) -> Language:
    return alsel_spacy.load_dialect(dialect, parser=True)


SYSTEMS = {
    "no adaptation": _unadapted,
    "sentence transduction": _sentence_transduction,
    "treebank transduction": _treebank_transduction,
    "both": _both,
}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--dev", action="store_true", help="score QCRI's development fold, and no test set")
    is_dev = options.parse_args().dev
    folds = [fold for fold in qcri.FOLDS if (fold == qcri.DEVELOPMENT) == is_dev]
    rows = []
    for name, load in SYSTEMS.items():
        levantine = load("levantine")
        scores = [
            mean(map(float, judge_words(levantine, tweets("Levantine", folds)))),
            mean(map(float, judge_words(load("egyptian"), tweets("Egyptian", folds)))),
        ]
        if not is_dev:
            scores.append(mean(map(float, judge_words(levantine, south_levantine()))))
            scores += tree_scores(levantine, read_treebank(downloaded("madar")))
        rows.append([name, *scores])
    header = ["system", "QCRI, Levantine", "QCRI, Egyptian", "UD, words", "UD, UPOS", "UD, UAS", "UD, LAS"]
    print(markdown(header[: len(rows[0])], rows))


if __name__ == "__main__":
    main()
