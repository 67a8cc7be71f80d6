"""Selection gold: a word's gloss, where the verse's translation uses that word too."""

import re
from collections import defaultdict
from collections.abc import Iterable

import Stemmer

from alsel_spacy.morphology.english_irregular import IRREGULAR
from alsel_spacy.text.english import content_words, modernize

# A gloss brackets the words that it adds to the Arabic.
_BRACKETED = re.compile(r"\(.*?\)|\[.*?\]")


def _lemma(word: str) -> str:
    word = modernize(word)
    return IRREGULAR["VERB"].get(word) or IRREGULAR["NOUN"].get(word) or word


class WordFamilies:
    """English words grouped by the Snowball stem of their lemma."""

    def __init__(self, texts: Iterable[str]) -> None:
        vocabulary: set[str] = set()
        for text in texts:
            vocabulary.update(content_words(text))
        stemmer = Stemmer.Stemmer("english")
        self.stems = {word: stemmer.stemWord(_lemma(word)) for word in vocabulary}

        # "Knowest" is a verb and "forest" is not: only the first has a form in -eth.
        for word in vocabulary:
            third_person = word.removesuffix("est") + "eth"
            if word.endswith("est") and third_person in vocabulary:
                self.stems[word] = self.stems[third_person]

        self.members = defaultdict(list)
        for word, stem in self.stems.items():
            self.members[stem].append(word)

    def _stems_in(self, text: str) -> set[str]:
        return {self.stems[word] for word in content_words(text)}

    def accepted(self, gloss: str, translation: str) -> list[str]:
        """Every relative of the gloss's words that the translation confirms."""
        confirmed = self._stems_in(_BRACKETED.sub(" ", gloss)) & self._stems_in(translation)
        return sorted(word for stem in confirmed for word in self.members[stem])
