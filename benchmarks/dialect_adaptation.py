"""How many of the analyser's errors on a dialect adaptation removes.

A word is right when its conjunction and preposition clitics are, and its stem's class: noun or adjective, verb, other.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Token

import alsel_spacy
from alsel_spacy.dialect.lexicon import shipped_rows
from alsel_spacy.formats.conllu_reader import read_conllu
from alsel_spacy.morphology.written_words import written_words
from corpus import qcri
from corpus.fetch import downloaded

from .tables import markdown

_UNSCORED = {"MENTION", "HASH", "EMOT", "URL", "PUNC"}
_CLASSES = {"NOUN": "nominal", "ADJ": "nominal", "V": "verb"}
_ENDINGS = {"PRON", "NSUFF", "CASE", "NEG_PART"}
_CLITICS = {"CONJ", "PREP"}
_FROM_UPOS = {
    "NOUN": "NOUN",
    "PROPN": "NOUN",
    "ADJ": "ADJ",
    "VERB": "V",
    "CCONJ": "CONJ",
    "ADP": "PREP",
    "PRON": "PRON",
    "PUNCT": "PUNC",
}
# These are verbs to QCRI, whatever their use.
_VERBAL_AUXILIARIES = {"كَان"}


class Sentence(NamedTuple):
    """Written words, and the parts of each in QCRI's tags."""

    words: list[str]
    parts: list[list[str]]


class Outline(NamedTuple):
    """What must match for a word to be right."""

    clitics: list[str]
    stem_class: str


def _stem_index(parts: Sequence[str]) -> int:
    """The stem is the noun, adjective or verb, or else the last part that is not an ending."""
    for i, part in enumerate(parts):
        if part in _CLASSES:
            return i
    for i in reversed(range(len(parts))):
        if parts[i] not in _ENDINGS:
            return i
    return len(parts) - 1


def outline(parts: Sequence[str]) -> Outline:
    stem = _stem_index(parts)
    clitics = [part for i, part in enumerate(parts) if part in _CLITICS and i != stem]
    return Outline(clitics, _CLASSES.get(parts[stem], "other"))


def _qcri_tag(token: Token) -> str:
    has_verbal_tag = token.tag_ in ("VV", "AUX")
    if has_verbal_tag:
        return "V"
    return _FROM_UPOS.get(token.pos_, "PART")


def _treebank_qcri_tag(token: Token) -> str:
    if token.pos_ == "AUX" and token.lemma_ in _VERBAL_AUXILIARIES:
        return "V"
    return _qcri_tag(token)


def judge_words(nlp: Language, sentences: Sequence[Sentence]) -> list[bool]:
    """Whether each scored word is right."""
    docs = nlp.pipe(" ".join(sentence.words) for sentence in sentences)
    verdicts = []
    for doc, sentence in zip(docs, sentences, strict=True):
        start = 0
        for word, gold in zip(sentence.words, sentence.parts, strict=True):
            end = start + len(word)
            if _UNSCORED.isdisjoint(gold):
                predicted = [_qcri_tag(token) for token in doc if start <= token.idx < end]
                verdicts.append(outline(predicted) == outline(gold))
            start = end + 1
    return verdicts


def tweets(dialect: str, folds: Container[int]) -> list[Sentence]:
    sentences = []
    for tweet in qcri.tweets(dialect):
        if tweet.fold in folds:
            parts = [tag.split("+") for tag in tweet.tags]
            sentences.append(Sentence(tweet.words, parts))
    return sentences


def south_levantine() -> list[Sentence]:
    sentences = []
    for doc in read_conllu(downloaded("madar"), spacy.blank("ar").vocab):
        sentence = Sentence(words=[], parts=[])
        for word in written_words(doc):
            tokens = doc[word.start : word.start + len(word.pieces)]
            sentence.words.append(word.text)
            sentence.parts.append([_treebank_qcri_tag(token) for token in tokens])
        sentences.append(sentence)
    return sentences


def _accuracy(verdicts: Sequence[bool]) -> float:
    return sum(verdicts) / len(verdicts)


def table_row(name: str, dialect: str, sentences: Sequence[Sentence]) -> list[object]:
    verdicts = judge_words(alsel_spacy.load(), sentences)
    unadapted = _accuracy(verdicts)

    nlp = alsel_spacy.load_dialect(dialect)
    nlp.tokenizer.use(shipped_rows(dialect, learned=False))  # type: ignore[union-attr]
    adapted = _accuracy(judge_words(nlp, sentences))

    with_learned = _accuracy(judge_words(alsel_spacy.load_dialect(dialect), sentences))
    errors_removed = (with_learned - unadapted) / (1 - unadapted)
    return [name, f"{len(verdicts):,}", unadapted, adapted, with_learned, f"{errors_removed:.0%}"]


def main() -> None:
    folds = [fold for fold in qcri.FOLDS if fold != qcri.DEVELOPMENT]
    rows = [
        table_row("QCRI, Levantine", "levantine", tweets("Levantine", folds)),
        table_row("QCRI, Egyptian", "egyptian", tweets("Egyptian", folds)),
        table_row("UD South Levantine", "levantine", south_levantine()),
    ]
    header = ["text", "words", "unadapted", "adapted", "with learned words", "errors removed"]
    print(markdown(header, rows))


if __name__ == "__main__":
    main()
