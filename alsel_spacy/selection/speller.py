"""How a target key is written when it translates a source word: "believe" for a verb, and "believer" for a noun."""

from dataclasses import dataclass

from ..bitext.encoding import TokenType
from ..text.english import uninflected
from .features import FeatureExtractor


@dataclass
class Speller:
    """`words` has each target key's usual spelling, and `spellings` any other that an entry gives it."""

    extractor: FeatureExtractor
    words: dict[str, str]
    spellings: dict[str, str]

    def _in_entry(self, token_type: TokenType, key: str) -> str | None:
        return self.spellings.get(f"{self.extractor.lexeme_of(token_type)} {token_type.word_class} {key}")

    def linked(self, token_type: TokenType, key: str) -> str:
        """For a key that the corpus links to this word."""
        return self._in_entry(token_type, key) or self.words[key]

    def unlinked(self, token_type: TokenType, key: str) -> str:
        """For any key. A dictionary's spelling for this word is better than the corpus's for another."""
        usual = self.words.get(key, "")
        hinted = next((hint.text for hint in self.extractor.hints(token_type) if hint.key == key), usual or key)
        is_inflection = hinted != usual.lower() and uninflected(hinted) == uninflected(usual)
        return self._in_entry(token_type, key) or (usual if is_inflection else hinted)
