"""How a target key is written when it translates a source word: "believe" for a verb, and "believer" for a noun."""

from dataclasses import dataclass

from ..bitext.encoding import TokenType
from ..ml.caching import LIMIT_OF_RARE, Memo
from ..text.english import uninflected
from .features import FeatureExtractor


@dataclass
class Speller:
    """`words` has each target key's usual spelling, and `spellings` any other that an entry gives it."""

    extractor: FeatureExtractor
    words: dict[str, str]
    spellings: dict[str, str]

    def __post_init__(self) -> None:
        self._hinted = Memo(self._texts_of_hints, LIMIT_OF_RARE)

    def _texts_of_hints(self, token_type: TokenType) -> dict[str, str]:
        return {hint.key: hint.text for hint in reversed(self.extractor.hints(token_type))}

    def _in_entry(self, token_type: TokenType, key: str) -> str | None:
        return self.spellings.get(f"{self.extractor.lexeme_of(token_type)} {token_type.word_class} {key}")

    def linked(self, token_type: TokenType, key: str) -> str:
        """For a key that the corpus links to this word."""
        return self._in_entry(token_type, key) or self.words[key]

    def unlinked(self, token_type: TokenType, key: str) -> str:
        """For any key. A dictionary's spelling for this word is better than the corpus's for another."""
        if in_entry := self._in_entry(token_type, key):
            return in_entry
        usual = self.words.get(key, "")
        hinted = self._hinted[token_type].get(key, usual or key)
        is_inflection = hinted not in (usual, usual.lower()) and uninflected(hinted) == uninflected(usual)
        return usual if is_inflection else hinted
