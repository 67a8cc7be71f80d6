"""Write the standard treebank: the everyday sentences, PUD, and Tatoeba's sentences as the analyser parses them."""

from collections.abc import Iterator

from spacy.language import Language
from spacy.tokens import Doc

import alsel_spacy
from alsel_spacy.text.words import split_words

from ..arabic import everyday, pud_trees
from ..arabic.rows import doc_of
from ..arabic.trees import analysed
from ..fetch import downloaded
from . import STANDARD, treebank_path
from .files import write_treebank


def everyday_trees(nlp: Language, held_out: bool) -> Iterator[Doc]:
    """The analyser supplies the features that their labels leave open, such as a demonstrative's gender."""
    sentences = list(everyday.sentences(held_out))
    for sentence, guess in zip(sentences, analysed(nlp, sentences), strict=True):
        doc = doc_of(sentence, nlp.vocab)
        for token in doc:
            if not token.has_morph():
                token.set_morph(guess[token.i].morph)  # type: ignore[attr-defined]
        yield doc


def pud_with_lemmas(nlp: Language, held_out: bool) -> list[Doc]:
    return analysed(nlp, list(pud_trees.sentences(held_out)))


def parsed_tatoeba(nlp: Language) -> list[Doc]:
    """Short conversational sentences, which is what a dialect is mostly written for."""
    texts = [alsel_spacy.normalize(pair.source) for pair in alsel_spacy.read_pairs(downloaded("tatoeba"))]
    spaced = [" ".join(" ".join(split_words(text)[0]).split()) for text in dict.fromkeys(texts)]
    return [doc for doc in nlp.pipe(spaced) if len(list(doc.sents)) == 1]


def main() -> None:
    nlp = alsel_spacy.load(exclude=["diacritizer"])
    train = [*everyday_trees(nlp, held_out=False), *pud_with_lemmas(nlp, held_out=False), *parsed_tatoeba(nlp)]
    dev = [*everyday_trees(nlp, held_out=True), *pud_with_lemmas(nlp, held_out=True)]
    write_treebank(treebank_path(STANDARD, "train"), train)
    write_treebank(treebank_path(STANDARD, "dev"), dev)


if __name__ == "__main__":
    main()
