"""What a concordance looks for: a word or phrase in any inflection, or a root."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Literal

from ..morphology.analyzer import analyze, candidates
from ..text.spelling import fold, has_arabic, normalize
from ..text.words import split_words
from ..util.errors import InputError
from .matcher import Pattern, TermMatcher, longest
from .passages import PassageReader
from .term_patterns import written_patterns
from .term_words import Word, lemma_name, spelling_name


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


def needs_analysis(text: str, by: str) -> bool:
    """All but one Arabic word does."""
    words, _ = split_words(text.strip())
    return by != "root" and not (len(words) == 1 and has_arabic(text))


class SearchQuery:
    """`reader` is for a query that `needs_analysis`."""

    def __init__(self, text: str, by: Literal["lemma", "root"], reader: PassageReader | None) -> None:
        if not any(map(str.isalnum, text)):
            raise InputError(f"'{text}' is not a lemma: give a word or a phrase")
        self._roots = _roots(text) if by == "root" else set()
        # Folding would lose the difference between أمن and آمن.
        self._lemmas: set[str] = set()
        if reader and needs_analysis(text, by):
            (term,) = reader.read([text])
            patterns = list(written_patterns(term, is_verb=True))
        else:
            lemmas = _lemmas(text)
            self._lemmas = lemmas if candidates(text.strip()) else set()
            patterns = [Pattern((frozenset([*map(lemma_name, lemmas), spelling_name(text.strip())]),))]
        self._matcher = TermMatcher((pattern, None) for pattern in patterns)

    def places(self, words: Sequence[Word]) -> list[tuple[int, int]]:
        """The first and end tokens of each use."""
        if self._roots:
            return [(word.position, word.position + 1) for word in words if word.token.root in self._roots]
        if self._lemmas:
            found = [word for word in words if normalize(word.token.lemma) in self._lemmas]
            return [(word.position, word.position + 1) for word in found]
        return [(match.start, match.end) for match in longest(self._matcher.matches(words, lenient=True))]
