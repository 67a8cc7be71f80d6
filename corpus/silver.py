"""Tag the diacritized training verses by machine, as the Bayes tagger's training data (thesis, step 1.4)."""

import sys
from pathlib import Path

import spacy

from alsel_spacy.formats.tagged_words import read_tagged_words, write_tagged_words
from alsel_spacy.tagging.tagsets import UNKNOWN, readings


def main(pipeline: str, verses: str, output: str) -> None:
    """The tags in `verses` are not used. An ambiguous tag becomes its first reading, an unknown one no tag."""
    nlp = spacy.load(pipeline)
    sentences = read_tagged_words(Path(verses))
    docs = nlp.pipe(" ".join(word.written for word in words) for words in sentences)
    silver = [
        [w._replace(tag="" if t.tag_ == UNKNOWN else readings(t.tag_)[0]) for w, t in zip(words, doc, strict=True)]
        for words, doc in zip(sentences, docs, strict=True)
    ]
    write_tagged_words(Path(output), silver)


if __name__ == "__main__":
    main(*sys.argv[1:])
