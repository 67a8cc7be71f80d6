"""Write Docs in Zeroual's XML format for corpora, with a `Word` for each written word."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from xml.sax.saxutils import quoteattr

from spacy.tokens import Doc, Token

from ..morphology.clitics import split_of
from ..morphology.traditional.tokens import token_path, token_pattern
from ..tagging.tagsets import word_tag
from ..util import extensions
from ..util.errors import InputError
from .written_sentences import WordTokens, spaces_after, text_of, written_sentences
from .xml import NOT_XML
from .zeroual_tags import basic_tag

_START = '<?xml version="1.0" encoding="UTF-8"?>\n<Article num="1">\n  <Annotation>\n'
_END = "  </Annotation>\n</Article>\n"
_REPLACEMENT = "\ufffd"


def _stem(word: WordTokens) -> Token:
    return word[len(split_of([token.text for token in word]).before)]


def _word_element(word: WordTokens, has_space: bool) -> str:
    stem = _stem(word)
    path = token_path(stem)
    english = [each.english for each in path]
    arabic = [each.arabic for each in path]
    attributes = {
        "Surfaceform": text_of(word),
        "PoS": basic_tag(stem.pos_, english),
        "Lemma": stem.lemma_,
        "Stem": extensions.get(stem, "stem"),
        "Root": extensions.get(stem, "root"),
        "LemmaPattern": token_pattern(stem),
        "Traditional": f"{'_'.join(arabic)}/{'_'.join(english)}" if path else "",
        "UPOS": stem.pos_,
        "Tag": word_tag([token.tag_ for token in word]),
    }
    if not has_space:
        attributes["SpaceAfter"] = "No"
    written = [f"{name}={quoteattr(NOT_XML.sub(_REPLACEMENT, value))}" for name, value in attributes.items()]
    return f"      <Word {' '.join(written)} />\n"


def write_sentences(doc: Doc, number: int) -> str:
    """The sentences of `doc`, numbered `number`-1, `number`-2 and so on."""
    text = doc.text
    lines = []
    for position, words in enumerate(written_sentences(doc), 1):
        lines.append(f'    <Sentence id="{number}-{position}">\n')
        lines += map(_word_element, words, spaces_after(words, text))
        lines.append("    </Sentence>\n")
    return "".join(lines)


def corpus_xml(sentences: Iterable[str]) -> Iterator[str]:
    """A whole file around some sentences. It is closed even where their text turns out to be damaged."""
    sentences = iter(sentences)
    first = list(islice(sentences, 1))  # so that bad input is refused before anything is written
    yield _START
    try:
        yield from chain(first, sentences)
    except InputError:
        yield _END
        raise
    yield _END
