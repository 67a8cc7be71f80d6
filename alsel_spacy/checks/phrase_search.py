"""Look for a phrase in a translation, with any inflections, articles and clitics."""

from collections.abc import Sequence

from ..bitext.analysis import Analyser
from ..bitext.encoding import TokenType
from ..lexicon.prefixes import possible_stems
from ..ml.caching import Memo
from ..morphology.verbal_nouns import verb_of
from ..text.spelling import fold, has_arabic

_ARTICLES = ("a", "an", "the", "The")


def _is_significant(token: TokenType) -> bool:
    is_clitic = token.pos == "PRON" and has_arabic(token.text)
    return not (token.pos == "PUNCT" or is_clitic or token.text in _ARTICLES)


def _is_same_word(found: TokenType, wanted: TokenType) -> bool:
    if wanted.text.isupper():  # WHO is not "who"
        return found.text.removesuffix("s") == wanted.text
    return found.key == wanted.key or wanted.text.lower() in (found.text.lower(), found.lemma.lower())


def _is_behind_a_prefix(found: TokenType, wanted: TokenType) -> bool:
    stems = possible_stems(found.text)
    return bool(stems) and fold(wanted.text) in map(fold, stems)


class PhraseSearch:
    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        self._words = Memo(self._analyse)

    def _analyse(self, phrase: str) -> list[TokenType]:
        tokens = self.analyser.encode([phrase]).sentence(0)
        return [token for token in tokens if _is_significant(token)] or tokens

    def contains_derivative(self, sentence: Sequence[TokenType], word: str) -> bool:
        """Whether the sentence has the verbal noun of an Arabic verb, which an entry lists as that verb."""
        return any(token.pos == "NOUN" and verb_of(token.lemma) == word for token in sentence)

    def contains(self, sentence: Sequence[TokenType], phrase: str) -> bool:
        """Whether the phrase's words stand together in the sentence."""
        wanted = self._words[phrase]
        if not wanted:
            return True
        words = [token for token in sentence if _is_significant(token) or token in wanted]
        for start in range(len(words) - len(wanted) + 1):
            starts_here = _is_same_word(words[start], wanted[0]) or _is_behind_a_prefix(words[start], wanted[0])
            if starts_here and all(map(_is_same_word, words[start + 1 :], wanted[1:])):
                return True
        return False
