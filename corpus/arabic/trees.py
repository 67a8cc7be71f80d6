"""Train the Arabic parser on an analyser's own output, and save the analyser with the parser in it."""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy
import spacy
from numpy import ndarray
from spacy.cli.train import train
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from alsel_spacy import normalize
from alsel_spacy.bitext.stages import run_in_batches
from alsel_spacy.morphology.written_words import SPLIT
from alsel_spacy.pipeline.token_tagger import untagged
from alsel_spacy.util.configs import portable

from ..fetch import BUILT
from . import everyday, pud_trees
from .rows import Sentence, doc_of, text_of

FOLDER = BUILT / "parser"
CONFIG = Path("configs/parser.cfg")
# A smaller network than a large treebank's. It reads no suffix, which diacritics would hide.
SETTINGS = {
    "size.width": 48,
    "size.depth": 4,
    "size.hidden": 64,
    "size.attrs": ["NORM", "LEMMA", "POS", "MORPH"],
    "size.rows": [2000, 2000, 64, 1000],
    "size.steps": 1400,
    "training.dropout": 0.15,
    "training.eval_frequency": 350,
}

# The tagger has learned these sentences, so it makes too few mistakes on them. Each copy gets mistakes of its own.
COPIES = 5
# The share of words that take the analysis that they get out of context, which is often the same one.
MISREAD_SHARE = 0.15
# The share of content words whose spelling and lemma become ones that the parser has never seen.
UNKNOWN_SHARE = 0.3
UNPUNCTUATED_SHARE = 0.35

_STAGES = ("tagger", "ner", "lemmatizer")
_ANALYSIS: Any = ["LEMMA", "POS", "TAG", "MORPH"]
_ARCS: Any = ["HEAD", "DEP"]
_CONTENT_POS = ("NOUN", "PROPN", "ADJ", "VERB", "NUM", "X")
_CLOSING_MARKS = frozenset(".,:!?)]،؛؟»")
_OPENING_MARKS = frozenset("([«")
_FINAL_MARKS = (".", "!", "؟")


def _as_typed(sentence: Sentence) -> Sentence:
    """Without diacritics, and with Arabic commas where PUD has Latin ones."""
    words = []
    for word in sentence:
        words.append([row._replace(text=normalize(row.text).replace(",", "،") or row.text) for row in word])
    return words


def gold_sets(held_out: bool) -> dict[str, list[Sentence]]:
    return {
        "everyday": list(map(_as_typed, everyday.sentences(held_out))),
        "PUD": list(map(_as_typed, pud_trees.sentences(held_out))),
    }


def raw_text(sentence: Sentence) -> str:
    text = ""
    for word in map(text_of, sentence):
        is_joined = not text or word in _CLOSING_MARKS or text[-1] in _OPENING_MARKS
        text += word if is_joined else f" {word}"
    return text


def _without_final_mark(sentence: Sentence) -> Sentence:
    has_mark = len(sentence) > 1 and text_of(sentence[-1]) in _FINAL_MARKS
    return sentence[:-1] if has_mark else sentence


def analysed(nlp: Language, sentences: Sequence[Sentence]) -> list[Doc]:
    """Gold tokens and arcs, with the analyser's tags, features and lemmas."""
    gold_docs = [doc_of(sentence, nlp.vocab) for sentence in sentences]
    docs = list(map(untagged, gold_docs))
    for doc in docs:
        doc.user_data[SPLIT] = True
    docs = run_in_batches([stage for name, stage in nlp.pipeline if name in _STAGES], docs)
    for doc, gold in zip(docs, gold_docs, strict=True):
        doc.from_array(_ARCS, gold.to_array(_ARCS))  # type: ignore[arg-type]
    return docs


def _out_of_context(nlp: Language, sentences: Sequence[Sentence], chance: random.Random) -> Iterator[list[ndarray]]:
    """For each word of each sentence, the analysis of its tokens when the sentence's words are shuffled."""
    orders = [chance.sample(range(len(sentence)), len(sentence)) for sentence in sentences]
    shuffled = []
    for sentence, order in zip(sentences, orders, strict=True):
        shuffled.append([[row._replace(head=None) for row in sentence[n]] for n in order])
    for doc, words, order in zip(analysed(nlp, shuffled), shuffled, orders, strict=True):
        ends = numpy.cumsum([len(word) for word in words])
        analyses = numpy.split(doc.to_array(_ANALYSIS), ends[:-1])
        yield [analyses[place] for place in numpy.argsort(order)]


def _misread(doc: Doc, other_analyses: list[ndarray], chance: random.Random) -> None:
    rows = doc.to_array(_ANALYSIS)
    start = 0
    for analysis in other_analyses:
        if chance.random() < MISREAD_SHARE:
            rows[start : start + len(analysis)] = analysis
        start += len(analysis)
    doc.from_array(_ANALYSIS, rows)  # type: ignore[arg-type]


def hide_words(doc: Doc, chance: random.Random) -> None:
    for token in doc:
        if token.pos_ in _CONTENT_POS and chance.random() < UNKNOWN_SHARE:
            unknown = str(chance.getrandbits(16))
            token.norm_ = unknown
            token.lemma_ = unknown


def noisy_copy(nlp: Language, sentences: Sequence[Sentence], chance: random.Random) -> list[Doc]:
    varied = []
    for sentence in sentences:
        is_unpunctuated = chance.random() < UNPUNCTUATED_SHARE
        varied.append(_without_final_mark(sentence) if is_unpunctuated else sentence)
    docs = analysed(nlp, varied)
    for doc, other_analyses in zip(docs, _out_of_context(nlp, varied, chance), strict=True):
        _misread(doc, other_analyses, chance)
        hide_words(doc, chance)
    return docs


def _joined(sets: dict[str, list[Sentence]]) -> list[Sentence]:
    return [sentence for sentences in sets.values() for sentence in sentences]


def write_data(nlp: Language) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    sentences = _joined(gold_sets(held_out=False))
    chance = random.Random(0)
    copies = (doc for _ in range(COPIES) for doc in noisy_copy(nlp, sentences, chance))
    DocBin(docs=copies).to_disk(FOLDER / "train.spacy")
    DocBin(docs=analysed(nlp, _joined(gold_sets(held_out=True)))).to_disk(FOLDER / "dev.spacy")


def train_parser() -> Language:
    paths = {"paths.train": str(FOLDER / "train.spacy"), "paths.dev": str(FOLDER / "dev.spacy")}
    train(CONFIG, FOLDER, overrides=SETTINGS | paths)
    return spacy.load(FOLDER / "model-last")


def add_parser(nlp: Language, trained: Language) -> None:
    """The parser follows the lemmatizer. The chunker stays after it, disabled, for `learn` and the dialects."""
    for name in ("parser", "chunker"):
        if name in nlp.component_names:
            nlp.remove_pipe(name)
    nlp.add_pipe("parser", source=trained, after="lemmatizer")
    nlp.add_pipe("alsel_chunker", "chunker", after="parser", config={"overwrite": False})
    nlp.disable_pipe("chunker")


def print_scores(nlp: Language) -> None:
    """On the held-out sentences, from raw text, without punctuation."""
    parser: Any = nlp.get_pipe("parser")
    for name, sentences in gold_sets(held_out=True).items():
        docs = nlp.pipe(map(raw_text, sentences))
        examples = [Example(doc, doc_of(gold, nlp.vocab)) for doc, gold in zip(docs, sentences, strict=True)]
        scores = parser.score(examples)
        print(f"{name}: {len(examples)} sentences, UAS {scores['dep_uas']:.3f}, LAS {scores['dep_las']:.3f}")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("analyser", type=Path)
    options.add_argument("output", type=Path)
    arguments = options.parse_args()
    nlp = spacy.load(arguments.analyser, exclude=["parser"])
    write_data(nlp)
    add_parser(nlp, train_parser())
    nlp.config = portable(nlp.config)
    nlp.to_disk(arguments.output, exclude=["vocab"])
    print_scores(nlp)


if __name__ == "__main__":
    main()
