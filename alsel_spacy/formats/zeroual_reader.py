"""Read Zeroual's XML format for corpora into Docs that have a token for each `Word`."""

from collections.abc import Iterator
from pathlib import Path

from spacy.parts_of_speech import IDS
from spacy.tokens import Doc, Token
from spacy.vocab import Vocab

from ..morphology.traditional.hierarchy import lineages, path_through
from ..morphology.traditional.tokens import register_attributes, set_path, set_pattern
from ..text.forms import norm_of
from ..util import extensions
from ..util.errors import InputError
from .files import one_file
from .xml import Element, attribute, descendants, elements
from .zeroual_tags import PARTS_OF_SPEECH, basic_tag

# His mark for a root or a pattern that a word lacks.
_NOTHING = "#"
_TAGS = {tag.upper(): tag for tag in PARTS_OF_SPEECH}


def _value(word: Element, name: str) -> str:
    return attribute(word, name).strip()


def _surface_form(word: Element, place: str) -> str:
    if not _value(word, "surfaceform"):
        raise InputError(f"{place}, line {word.sourceline}: a Word has no Surfaceform")
    return _value(word, "surfaceform")


def _class_names(word: Element, place: str) -> list[str]:
    english = _value(word, "traditional").rpartition("/")[2]
    names = english.split("_") if english else []
    for name in names:
        if name not in lineages():
            raise InputError(
                f"{place}, line {word.sourceline}: {name!r} is not the English name of a traditional class"
            )
    return names


def _part_of_speech(word: Element, classes: list[str], place: str) -> str:
    """UPOS is finer than PoS, but gives way to a PoS that someone has corrected."""
    written = _value(word, "pos")
    if not written:
        return ""
    tag = _TAGS.get(written.upper())
    if not tag:
        known = ", ".join(PARTS_OF_SPEECH)
        raise InputError(f"{place}, line {word.sourceline}: the PoS {written!r} is not one of {known}")
    universal = _value(word, "upos")
    agrees = universal in IDS and basic_tag(universal, classes) == tag
    return universal if universal and agrees else PARTS_OF_SPEECH[tag][0]


def _annotate(token: Token, word: Element, place: str) -> None:
    classes = _class_names(word, place)
    token.norm_ = norm_of(token.text)
    token.pos_ = _part_of_speech(word, classes, place)
    token.tag_ = _value(word, "tag")
    token.lemma_ = _value(word, "lemma")
    extensions.put(token, "stem", _value(word, "stem"))
    extensions.put(token, "root", _value(word, "root").strip(_NOTHING))
    # Stored even when empty, so that the analyser's own values never pass for the file's.
    set_pattern(token, _value(word, "lemmapattern").strip(_NOTHING))
    set_path(token, path_through(classes))


def _doc(words: list[Element], vocab: Vocab, place: str) -> Doc:
    forms = [_surface_form(word, place) for word in words]
    spaces = [_value(word, "spaceafter").lower() != "no" for word in words]
    spaces[-1] = False
    starts: list[bool | int | None] = [number == 0 for number in range(len(words))]
    doc = Doc(vocab, forms, spaces, sent_starts=starts)
    for token, word in zip(doc, words, strict=True):
        _annotate(token, word, place)
    return doc


def read_zeroual(path: Path, vocab: Vocab) -> Iterator[Doc]:
    """One Doc for each `Sentence` that has words."""
    extensions.register("token._.root", "token._.stem")
    register_attributes()
    file = one_file(path)
    is_corpus = False
    for element in elements(file, ("sentence", "annotation")):
        is_corpus = True
        if words := descendants(element, "word"):
            yield _doc(words, vocab, file.name)
    if not is_corpus:
        raise InputError(f"{file.name} has no Sentence elements, so it is not in Zeroual's format")
