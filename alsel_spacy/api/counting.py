"""Frequency lists (Zeroual, 2018, chapter 5)."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from spacy.tokens import Doc

from ..morphology.written_words import written_words
from ..text.spelling import normalize
from ..util import extensions
from ..util.errors import InputError

Unit = Literal["word", "lemma", "root", "tag"]


def units(doc: Doc, by: Unit) -> list[str]:
    """Written words in their standard spelling, or their tokens' lemmas, roots or tags. Only tags count punctuation."""
    if by == "word":
        found = [normalize(word.text) for word in written_words(doc)]
    elif by == "lemma":
        found = [token.lemma_ for token in doc]
    elif by == "root":
        found = [extensions.get(token, "root") for token in doc]
    elif by == "tag":
        return [token.tag_ for token in doc if token.pos_ != "SPACE"]
    else:
        raise InputError(f"cannot count by '{by}': choose word, lemma, root or tag")
    return [text for text in found if any(map(str.isalnum, normalize(text)))]


def ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def frequencies(docs: Iterable[Doc], by: Unit = "word") -> list[tuple[str, int]]:
    """The commonest first, and equals in alphabetical order."""
    return ranked(Counter(unit for doc in docs for unit in units(doc, by)))
