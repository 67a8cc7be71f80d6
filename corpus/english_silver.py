"""More training text for the English tagger, whose treebank is too small to show it which words can be verbs.

A larger tagger gives each content word its class. Ours, trained on the treebank alone, adds the rest.
"""

import sys
from collections.abc import Iterator

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from .convert_english import coarse_tag
from .fetch import BUILT
from .general.corpora import pairs_of

TEACHER = "en_core_web_lg"
_CORPORA = ("written", "general-tatoeba", "flores", "medical", "news")
_OPEN_CLASSES = ("NN", "NP", "VV", "AJ", "AV")


def _bare(doc: Doc, nlp: Language) -> Doc:
    return Doc(nlp.vocab, [token.text for token in doc], [bool(token.whitespace_) for token in doc])


def _corrected(ours: Language, teacher: Language, texts: list[str]) -> Iterator[Doc]:
    """Each text, with only the tags on which the teacher has a say."""
    docs = list(ours.pipe(texts))
    for doc, taught in zip(docs, teacher.pipe(_bare(doc, teacher) for doc in docs), strict=True):
        corrected = _bare(doc, ours)
        for token, opinion in zip(doc, taught, strict=True):
            tag = coarse_tag(token.lemma_, token.pos_, opinion.tag_, {})
            if token.tag_ in _OPEN_CLASSES and tag in _OPEN_CLASSES:
                corrected[token.i].tag_ = tag
        yield corrected


def main(first_tagger: str) -> None:
    ours = spacy.load(first_tagger, exclude=["chunker"])
    teacher = spacy.load(TEACHER, enable=["tok2vec", "tagger"])
    texts = list(dict.fromkeys(english for name in _CORPORA for _, english in pairs_of(name)))
    silver = DocBin(["TAG", "POS", "MORPH"], docs=ours.pipe(_corrected(ours, teacher, texts)))
    silver.to_disk(BUILT / "english/silver.spacy")


if __name__ == "__main__":
    main(*sys.argv[1:])
