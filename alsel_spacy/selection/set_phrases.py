"""Find set phrases, such as "on purpose" and عن ظهر قلب. Unlike a term, one has a single form, articles included."""

from collections.abc import Iterable, Mapping, Sequence

import numpy

from ..bitext.encoding import EncodedText, TokenType
from ..lexicon.matcher import Match, longest
from ..text.spelling import fold

# A phrase's last word belongs to what follows in "in general elections", "as a result of" and في الواقع الافتراضي.
_GOES_ON = ("NOUN", "PROPN", "ADJ")
_OF = ("of", "من")


def set_phrase_key(tokens: Iterable[TokenType]) -> str:
    return " ".join([fold(token.text) for token in tokens])


def _is_complete(last: TokenType, following: Sequence[TokenType]) -> bool:
    if last.pos == "ADP" or not following or following[0].pos == "PUNCT":
        return True
    # "Look at all the books" has no "at all".
    return last.pos != "DET" and following[0].pos not in _GOES_ON and following[0].key not in _OF


class SetPhrases:
    """`translations` are by `set_phrase_key`. Each has two tokens or more."""

    def __init__(self, translations: Mapping[str, str]) -> None:
        self._translations = translations
        phrases = [key.split() for key in translations]
        self._firsts = {words[0] for words in phrases}
        self._seconds = {words[1] for words in phrases}
        self._longest = max(map(len, phrases), default=0)

    def matches(self, source: EncodedText) -> list[Match[str]]:
        """Their tokens are numbered through the whole text."""
        may_be_first = source.column(lambda token: fold(token.text) in self._firsts, "bool")
        may_be_second = source.column(lambda token: fold(token.text) in self._seconds, "bool")
        starts = numpy.flatnonzero(may_be_first[:-1] & may_be_second[1:])
        sentence_ends = source.starts[source.sentence_of(starts) + 1]
        found = []
        for start, sentence_end in zip(starts.tolist(), sentence_ends.tolist(), strict=True):
            tokens = source.types_of(start, min(start + self._longest + 1, sentence_end))
            for size in range(2, len(tokens) + 1):
                translation = self._translations.get(set_phrase_key(tokens[:size]))
                if translation and _is_complete(tokens[size - 1], tokens[size:]):
                    found.append(Match(start, start + size, translation))
        return longest(found)
