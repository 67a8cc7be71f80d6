"""Which words of the recognised entities are proper nouns, and how such a token is annotated."""

import numpy
from numpy import ndarray
from spacy.tokens import Token

from ..morphology.written_words import WrittenWords
from ..text.spelling import has_arabic
from .entity_model import Recognised

# How sure the recogniser must be to overrule the tagger.
MIN_CONFIDENCE = 0.8

_PERSON = "PER"
_NOUN_TAG = "NN"
# The thesis's tags that a name is mistaken for. A tagger with other tags is not corrected.
_MISTAKEN_TAGS = ("NN", "VV", "PREP", "PART", "DHUW", "UN")
_NOMINAL_POS = ("NOUN", "ADJ")
_NAME_FEATURES = "Number=Sing"


def name_words(words: WrittenWords, found: Recognised) -> ndarray:
    """Each word of a person's name, and any other name of one word. In البحر الأحمر the words keep their classes."""
    is_name = numpy.zeros(len(words), "bool")
    for start, end, label in found.entities:
        if label == _PERSON or end - start == 1:
            is_name[start:end] = True
    # A name takes no pronoun, so either the word is none, or its stem is only a part of it.
    has_pronoun = words.stems + 1 < words.ends
    return numpy.flatnonzero(is_name & ~has_pronoun & (found.confidence >= MIN_CONFIDENCE))


def make_proper_noun(token: Token) -> None:
    if token.tag_ not in _MISTAKEN_TAGS or not has_arabic(token.text):
        return
    if token.pos_ not in _NOMINAL_POS:
        token.set_morph(_NAME_FEATURES)  # type: ignore[attr-defined]
    token.tag_ = _NOUN_TAG
    token.pos_ = "PROPN"
    # What was the ل of purpose before a verb is the preposition before a name.
    if token.i and (before := token.nbor(-1)).tag_ == "COMP" and not before.whitespace_:
        before.tag_ = "PREP"
        before.pos_ = "ADP"
