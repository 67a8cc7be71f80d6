"""Tag the diacritized training verses by machine, as the Bayes tagger's training data (thesis, step 1.4)."""

import sys
from pathlib import Path

import spacy

from alsel_spacy.formats.tagged_words import read_tagged_words, write_tagged_words
from alsel_spacy.tagging.tagsets import UNKNOWN, readings


def _single_tag(tag: str) -> str:
    """An ambiguous tag becomes its first reading, and an unknown one becomes no tag."""
    if tag == UNKNOWN:
        return ""
    return readings(tag)[0]


def main(pipeline: str, verses: str, output: str) -> None:
    """The tags in `verses` are not used."""
    nlp = spacy.load(pipeline)
    sentences = read_tagged_words(Path(verses))
    texts = [" ".join(word.written for word in words) for words in sentences]
    silver = []
    for words, doc in zip(sentences, nlp.pipe(texts), strict=True):
        retagged = []
        for word, token in zip(words, doc, strict=True):
            retagged.append(word._replace(tag=_single_tag(token.tag_)))
        silver.append(retagged)
    write_tagged_words(Path(output), silver)


if __name__ == "__main__":
    main(*sys.argv[1:])
