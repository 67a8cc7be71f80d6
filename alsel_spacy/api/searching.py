"""Frequency lists, and keywords in context (Zeroual, 2018, chapter 5)."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Literal, NamedTuple

from spacy.tokens import Doc, Token

from ..morphology.analyzer import analyze, candidates
from ..morphology.written_words import written_words
from ..text.spelling import fold, has_arabic, normalize
from ..util import extensions
from ..util.errors import InputError

Unit = Literal["word", "lemma", "root", "tag"]


class Hit(NamedTuple):
    """A written word with the text around it."""

    before: str
    word: str
    after: str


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


def _roots(text: str) -> set[str]:
    """A bare alef may be a hamza or a weak radical, and a doubled radical is often written once."""
    letters = re.sub(r"\W", "", normalize(text))
    letters = re.sub("[ءآأؤإئ]", "أ", letters).replace("ى", "ي")
    if len(letters) == 2:
        letters += letters[-1]
    if not (has_arabic(letters) and 3 <= len(letters) <= 5):
        raise InputError(f"'{text}' is not a root: write its three or four letters, as in كتب")
    choices = ["أوي" if letter == "ا" else letter for letter in letters]
    return {"".join(radicals) for radicals in product(*choices)}


def _lemmas(text: str) -> set[str]:
    """The lemmas that `text` spells, or if there are none, those that it is a form of."""
    text = text.strip()
    word = normalize(text).strip()
    if len(word.split()) != 1:
        raise InputError(f"'{text}' is not a lemma: give one word")
    possible = {normalize(analysis.lemma) for analysis in candidates(text)}
    spelt = set()
    for lemma in possible:
        without_hamza = re.sub("[أإآ]", "ا", lemma)
        is_loose_spelling = word not in possible and fold(lemma) == fold(word)
        if word in (lemma, without_hamza) or is_loose_spelling:
            spelt.add(lemma)
    if spelt:
        return {word} | spelt
    return {word} | {normalize(analysis.lemma) for analysis in analyze(text)}


class SearchQuery:
    """A lemma, with or without its hamza, or else any form of one; or a root, with or without spaces."""

    def __init__(self, text: str, by: Literal["lemma", "root"] = "lemma") -> None:
        self.by = by
        self.keys = _roots(text) if by == "root" else _lemmas(text)

    def _matches(self, token: Token) -> bool:
        if self.by == "root":
            return extensions.get(token, "root") in self.keys
        return normalize(token.lemma_) in self.keys

    def hits(self, doc: Doc, width: int = 5) -> Iterator[Hit]:
        """With `width` words or marks on each side, from the same Doc."""
        words = written_words(doc)
        text = doc.text
        starts = [doc[word.start].idx for word in words]
        ends = [start + len(word.text) for start, word in zip(starts, words, strict=True)]
        for position, word in enumerate(words):
            tokens = doc[word.start : word.start + len(word.pieces)]
            if not any(map(self._matches, tokens)):
                continue
            first = max(position - width, 0)
            last = min(position + width, len(words) - 1)
            before = text[starts[first] : starts[position]]
            after = text[ends[position] : ends[last]]
            yield Hit(before.strip(), word.text, after.strip())


def concordance(
    docs: Iterable[Doc], query: str, by: Literal["lemma", "root"] = "lemma", width: int = 5
) -> Iterator[tuple[int, Hit]]:
    """Each hit, with its Doc's number from 1."""
    wanted = SearchQuery(query, by)
    return ((number, hit) for number, doc in enumerate(docs, 1) for hit in wanted.hits(doc, width))
