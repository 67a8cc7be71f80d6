"""How many of the analyser's errors on a dialect adaptation removes.

A word is right when its conjunction and preposition clitics are, and its stem's class: noun or adjective, verb, other.
"""

from collections.abc import Iterable, Iterator, Sequence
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
_FROM_UPOS = {"NOUN": "NOUN", "PROPN": "NOUN", "ADJ": "ADJ", "VERB": "V", "CCONJ": "CONJ", "ADP": "PREP"}
_FROM_UPOS |= {"PRON": "PRON", "PUNCT": "PUNC"}


class Sentence(NamedTuple):
    """Written words, and the parts of each in QCRI's tags."""

    words: list[str]
    parts: list[list[str]]


def outline(parts: Sequence[str]) -> tuple[list[str], str]:
    """The stem is the noun, adjective or verb, or else the last part that is no ending."""
    others = [n for n, part in enumerate(parts) if part not in _ENDINGS] or [len(parts) - 1]
    stem = next((n for n, part in enumerate(parts) if part in _CLASSES), others[-1])
    clitics = [part for n, part in enumerate(parts) if part in ("CONJ", "PREP") and n != stem]
    return clitics, _CLASSES.get(parts[stem], "other")


def _part(token: Token) -> str:
    """كان is a verb to QCRI, whatever its use."""
    return "V" if token.tag_ in ("VV", "AUX") else _FROM_UPOS.get(token.pos_, "PART")


def judged(nlp: Language, sentences: Sequence[Sentence]) -> Iterator[tuple[bool, str, list[str], list[Token]]]:
    """Each scored word: whether it is right, its text, its gold parts and our tokens."""
    for doc, (words, gold) in zip(nlp.pipe(" ".join(s.words) for s in sentences), sentences, strict=True):
        start = 0
        for word, parts in zip(words, gold, strict=True):
            tokens = [token for token in doc if start <= token.idx < start + len(word)]
            start += len(word) + 1
            if not _UNSCORED.intersection(parts):
                yield outline([_part(token) for token in tokens]) == outline(parts), word, parts, tokens


def tweets(dialect: str, folds: Iterable[int]) -> list[Sentence]:
    return [Sentence(t.words, [tag.split("+") for tag in t.tags]) for t in qcri.tweets(dialect) if t.fold in folds]


def south_levantine() -> Iterator[Sentence]:
    for doc in read_conllu(downloaded("madar"), spacy.blank("ar").vocab):
        words = written_words(doc)
        parts = [
            ["V" if t.pos_ == "AUX" and t.lemma_ == "كَان" else _part(t) for t in doc[i : i + len(pieces)]]
            for i, _, pieces, _ in words
        ]
        yield Sentence([word.text for word in words], parts)


def row(name: str, dialect: str, sentences: Sequence[Sentence]) -> list[object]:
    listed = alsel_spacy.load_dialect(dialect)
    listed.tokenizer.use(shipped_rows(dialect, learned=False))  # type: ignore[union-attr]
    found = [
        [x[0] for x in judged(nlp, sentences)]
        for nlp in (alsel_spacy.load(), listed, alsel_spacy.load_dialect(dialect))
    ]
    before, unextended, after = (sum(right) / len(right) for right in found)
    return [name, f"{len(found[0]):,}", before, unextended, after, f"{(after - before) / (1 - before):.0%}"]


def main() -> None:
    folds = [fold for fold in qcri.FOLDS if fold != qcri.DEVELOPMENT]
    rows = [row(f"QCRI, {name}", name.lower(), tweets(name, folds)) for name in ("Levantine", "Egyptian")]
    rows.append(row("UD South Levantine", "levantine", list(south_levantine())))
    print(markdown(["text", "words", "unadapted", "adapted", "with learned words", "errors removed"], rows))


if __name__ == "__main__":
    main()
