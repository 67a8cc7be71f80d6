"""Frequency lists, and keywords in context (Zeroual, 2018, chapter 5)."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Literal, NamedTuple

from spacy.tokens import Doc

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
    elif by in ("lemma", "root"):
        found = [token.lemma_ if by == "lemma" else extensions.get(token, "root") for token in doc]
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
    letters = re.sub("[ءآأؤإئ]", "أ", re.sub(r"\W", "", normalize(text))).replace("ى", "ي")
    letters += letters[-1:] * (len(letters) == 2)
    if not (has_arabic(letters) and 3 <= len(letters) <= 5):
        raise InputError(f"'{text}' is not a root: write its three or four letters, as in كتب")
    return set(map("".join, product(*("أوي" if letter == "ا" else letter for letter in letters))))


class Query:
    """A lemma, with or without its hamza, or else any form of one; or a root, with or without spaces."""

    def __init__(self, text: str, by: Literal["lemma", "root"] = "lemma") -> None:
        self.by, word = by, normalize(text).strip()
        if by == "root":
            self.keys = _roots(text)
            return
        if len(word.split()) != 1:
            raise InputError(f"'{text}' is not a lemma: give one word")
        lemmas = {normalize(analysis.lemma) for analysis in analyze(text.strip())}
        spelt = {normalize(analysis.lemma) for analysis in candidates(text.strip())}
        alike = {
            x
            for x in spelt
            if word == re.sub("[أإآ]", "ا", x) or x == word or (word not in spelt and fold(x) == fold(word))
        }
        self.keys = {word, *(alike or lemmas)}

    def hits(self, doc: Doc, width: int = 5) -> Iterator[Hit]:
        """With `width` words or marks on each side, from the same Doc."""
        words, text = written_words(doc), doc.text
        starts = [doc[word.start].idx for word in words]
        ends = [start + len(word.text) for start, word in zip(starts, words, strict=True)]
        for n, (first, word, pieces, _) in enumerate(words):
            tokens = doc[first : first + len(pieces)]
            if not self.keys.isdisjoint(
                extensions.get(t, "root") if self.by == "root" else normalize(t.lemma_) for t in tokens
            ):
                before, after = (
                    text[starts[max(n - width, 0)] : starts[n]],
                    text[ends[n] : ends[min(n + width, len(words) - 1)]],
                )
                yield Hit(before.strip(), word, after.strip())


def concordance(
    docs: Iterable[Doc], query: str, by: Literal["lemma", "root"] = "lemma", width: int = 5
) -> Iterator[tuple[int, Hit]]:
    """Each hit, with its Doc's number from 1."""
    wanted = Query(query, by)
    return ((number, hit) for number, doc in enumerate(docs, 1) for hit in wanted.hits(doc, width))
