"""Find set phrases, such as "on purpose" and عن ظهر قلب. Unlike a term, one has a single form, articles included."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, takewhile

import numpy

from ..bitext.encoding import EncodedText, TokenType
from ..lexicon.matcher import Match, longest
from ..morphology.inflection import ARTICLE
from ..text.negation import is_negator
from ..text.spelling import fold

# Before and after the key of a phrase that is meant literally unless it opens its clause, or ends it.
OPENS = "^"
ENDS = "$"
# Before the key of one that has this meaning only after a negation.
NEGATED = "!"
MARKS = OPENS + ENDS + NEGATED
# A phrase's last word belongs to what follows in "in general elections", "as a result of" and في الواقع الافتراضي.
_GOES_ON = ("NOUN", "PROPN", "ADJ")
_LINKING_WORDS = ("of", "الذي", "التي")
# The nouns that can still belong to a word with the article, as in مساء اليوم نفسه.
_EMPHATICS = ("نفس", "ذات", "عين", "كل")
# How far before a phrase a negation may stand.
_LONGEST_CLAUSE = 12
# A corpus that has a phrase's translation in less of its occurrences has another way to say it.
_MIN_SHARE = 0.25


def set_phrase_key(tokens: Iterable[TokenType]) -> str:
    return " ".join([fold(token.text) for token in tokens])


def _beginnings(words: Iterable[str]) -> Iterator[str]:
    return accumulate(words, lambda beginning, word: f"{beginning} {word}")


def _goes_on(last: TokenType, following: TokenType) -> bool:
    if last.pos == "ADP":
        return False
    if following.key in _LINKING_WORDS:
        return True
    if not last.text.startswith(ARTICLE):
        return following.pos in _GOES_ON
    # A word with the article has no genitive after it, and its adjective has the article too.
    return following.key in _EMPHATICS or (following.pos == "ADJ" and following.text.startswith(ARTICLE))


def _possible_keys(key: str, before: Sequence[TokenType], last: TokenType, after: Sequence[TokenType]) -> list[str]:
    """How some words may be listed, narrowest first, given some tokens before them and the one after, if any."""
    if any(_goes_on(last, token) for token in after):
        return []
    keys = []
    clause = takewhile(lambda token: token.pos != "PUNCT", reversed(before))
    if any(is_negator(token.lemma) for token in clause):
        keys.append(NEGATED + key)
    if all(token.pos in ("PUNCT", "CCONJ") for token in before[-1:]):
        keys.append(OPENS + key)
    if all(token.pos in ("PUNCT", "CCONJ") for token in after):
        keys.append(key + ENDS)
    return [*keys, key]


class SetPhrases:
    """`translations` are by `set_phrase_key`. Each has two tokens or more."""

    def __init__(self, translations: Mapping[str, str]) -> None:
        self._translations = translations
        phrases = [key.strip(MARKS).split() for key in translations]
        self._firsts = {words[0] for words in phrases}
        self._seconds = {words[1] for words in phrases}
        self._beginnings = {beginning for words in phrases for beginning in _beginnings(words)}

    def _matches_at(self, source: EncodedText, start: int) -> Iterator[Match[str]]:
        sentence = source.sentence_around(start)
        before = source.types_of(max(start - _LONGEST_CLAUSE, sentence.start), start)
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
