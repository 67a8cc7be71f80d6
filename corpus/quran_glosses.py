"""Selection gold: a word's gloss, where the verse's translation uses that word too."""

import re
from collections import defaultdict
from collections.abc import Iterable

import Stemmer

from alsel_spacy.morphology.english_irregular import IRREGULAR
from alsel_spacy.text.english import content_words, modernize


class WordFamilies:
    """English words grouped by the Snowball stem of their lemma."""

    def __init__(self, texts: Iterable[str]) -> None:
        words = sorted(set().union(*map(content_words, texts)))
        stem = Stemmer.Stemmer("english").stemWord
        self.stems = {word: stem(self._lemma(word)) for word in words}
        # Only the vocabulary tells knowest from forest.
        third_persons = {word[:-3] for word in words if word.endswith("eth")}
        self.stems |= {w: self.stems[f"{w[:-3]}eth"] for w in words if w.endswith("est") and w[:-3] in third_persons}
        self.members = defaultdict(list)
        for word in words:
            self.members[self.stems[word]].append(word)

    @staticmethod
    def _lemma(word: str) -> str:
        word = modernize(word)
        return IRREGULAR["VERB"].get(word) or IRREGULAR["NOUN"].get(word) or word

    def accepted(self, gloss: str, translation: str) -> list[str]:
        """Every relative of the gloss's words that the translation confirms."""
        used = {self.stems[word] for word in content_words(translation)}
        stems = {self.stems[word] for word in content_words(re.sub(r"\(.*?\)|\[.*?\]", " ", gloss))}
        return sorted(word for stem in stems & used for word in self.members[stem])
