"""The `usual` check: a word or term that the corpus nearly always translates in one way should be translated so."""

from collections.abc import Iterable, Iterator, Sequence

from ..bitext.encoding import TokenType
from ..lexicon.lexicon import Entry
from ..lexicon.term_index import TermIndex
from ..morphology.clitics import VERBAL
from ..text.spelling import fold
from .expectation import Expectation

REASON = "usual"
# A translation is the usual one if the corpus has it this often, and in this share of cases.
USUAL_COUNT = 4
USUAL_SHARE = 0.8


class UsualTranslations:
    def __init__(self, lexicon: Iterable[Entry]) -> None:
        # By key, headword, and whether the word is a verb.
        self._words: dict[tuple[str, str, bool], str] = {}
        terms = {}
        for entry in lexicon:
            best = entry.translations[0]
            if best.count < max(USUAL_COUNT, USUAL_SHARE * entry.count):
                continue
            if " " in entry.key:
                terms[entry.key] = best.text
            else:
                self._words[entry.key, fold(entry.headword.lower()), entry.pos in VERBAL] = best.text
        self._terms = TermIndex(terms)

    def expectations(self, tokens: Sequence[TokenType]) -> Iterator[Expectation]:
        """Those for a sentence's terms, and then those for its words."""
        for start, end, translation in self._terms.matches([token.key for token in tokens]):
            yield Expectation(start, end, [translation], REASON)
        for n, token in enumerate(tokens):
            text = self._words.get((token.key, fold(token.lemma.lower()), token.pos in VERBAL))
            if text and token.content:
                yield Expectation(n, n + 1, [text], REASON)
