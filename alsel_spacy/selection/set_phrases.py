"""Find set phrases, such as "on purpose" and عن ظهر قلب. Unlike a term, one has a single form, articles included."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

import numpy

from ..bitext.encoding import EncodedText, TokenType
from ..lexicon.matcher import Match, longest
from ..text.spelling import fold

# Before and after the key of a phrase that is meant literally unless it opens its clause, or ends it.
OPENS = "^"
ENDS = "$"
# A phrase's last word belongs to what follows in "in general elections", "as a result of" and في الواقع الافتراضي.
_GOES_ON = ("NOUN", "PROPN", "ADJ")
_LINKING_WORDS = ("of", "الذي", "التي")
# A corpus that has a phrase's translation in less of its occurrences has another way to say it.
_MIN_SHARE = 0.25


def set_phrase_key(tokens: Iterable[TokenType]) -> str:
    return " ".join([fold(token.text) for token in tokens])


def _beginnings(words: Iterable[str]) -> Iterator[str]:
    return accumulate(words, lambda beginning, word: f"{beginning} {word}")


def _possible_keys(key: str, before: Sequence[TokenType], last: TokenType, after: Sequence[TokenType]) -> list[str]:
    """How some words may be listed, given the token on each side of them, if any."""
    goes_on = any(token.pos in _GOES_ON or token.key in _LINKING_WORDS for token in after)
    if goes_on and last.pos != "ADP":
        return []
    keys = [key]
    if all(token.pos in ("PUNCT", "CCONJ") for token in before):
        keys.append(OPENS + key)
    if all(token.pos in ("PUNCT", "CCONJ") for token in after):
        keys.append(key + ENDS)
    return keys


class SetPhrases:
    """`translations` are by `set_phrase_key`. Each has two tokens or more."""

    def __init__(self, translations: Mapping[str, str]) -> None:
        self._translations = translations
        phrases = [key.strip(OPENS + ENDS).split() for key in translations]
        self._firsts = {words[0] for words in phrases}
        self._seconds = {words[1] for words in phrases}
        self._beginnings = {beginning for words in phrases for beginning in _beginnings(words)}

    def _matches_at(self, source: EncodedText, start: int) -> Iterator[Match[str]]:
        sentence = source.sentence_around(start)
        before = source.types_of(max(start - 1, sentence.start), start)
        words = (fold(source.types[source.ids[token]].text) for token in range(start, sentence.stop))
        for end, beginning in enumerate(_beginnings(words), start + 1):
            if beginning not in self._beginnings:
                return
            last, *after = source.types_of(end - 1, min(end + 1, sentence.stop))
            for key in _possible_keys(beginning, before, last, after):
                if key in self._translations:
                    yield Match(start, end, key)

    def _keyed_matches(self, source: EncodedText) -> list[Match[str]]:
        may_be_first = source.column(lambda token: fold(token.text) in self._firsts, "bool")
        may_be_second = source.column(lambda token: fold(token.text) in self._seconds, "bool")
        starts = numpy.flatnonzero(may_be_first[:-1] & may_be_second[1:])
        found: list[Match[str]] = []
        for start in starts.tolist():
            found += self._matches_at(source, start)
        return longest(found)

    def matches(self, source: EncodedText) -> list[Match[str]]:
        """With their translations. Their tokens are numbered through the whole text."""
        return [match._replace(value=self._translations[match.value]) for match in self._keyed_matches(source)]

    def agreeing_with(self, source: EncodedText, target: EncodedText) -> dict[str, str]:
        """The translations, less those of the phrases that this corpus translates otherwise."""
        occurrences: Counter[str] = Counter()
        agreements: Counter[str] = Counter()
        for start, _, key, _ in self._keyed_matches(source):
            translated = set_phrase_key(target.sentence(int(source.sentence_of(numpy.array(start)))))
            occurrences[key] += 1
            # With no spaces, since a clitic is a token.
            agreements[key] += fold(self._translations[key]).replace(" ", "") in translated.replace(" ", "")
        contradicted = {key for key, count in occurrences.items() if agreements[key] < _MIN_SHARE * count}
        return {key: text for key, text in self._translations.items() if key not in contradicted}
