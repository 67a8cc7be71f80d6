"""The capitals that an English word has by its nature, and not by its place."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from itertools import groupby

import numpy
from numpy import ndarray

from ..bitext.encoding import EncodedText, TokenType
from ..text.english import FUNCTION_WORDS
from ..util.counting import counts_of
from ..util.parts import places_in, positions_of

# A word with capitals is a common one if the corpus has it without them this share as often.
_MIN_LOWER_CASE_SHARE = 0.1
# Fewer capitals than this in running text may be slips, or the start of a quoted label.
_ENOUGH_CAPITALS = 2
# A shorter word in capitals is an acronym, whatever it spells.
_SHORTEST_SHOUTED = 4
# After any other punctuation, a capital may only start a sentence or a label.
_INNER_MARKS = frozenset(",(-/")
_WORD = re.compile(r"[^\W\d_]{2,}")


def written_lemma(token: TokenType) -> str:
    """The lemma with the token's capitals: API for "APIs"."""
    if token.text.lower().startswith(token.lemma.lower()):
        return token.text[: len(token.lemma)]
    return token.lemma.capitalize() if token.text.istitle() else token.lemma


def _is_shouted(word: str) -> bool:
    return word.isupper() and word.isalpha() and len(word) >= _SHORTEST_SHOUTED


def _is_heading(sentence: str) -> bool:
    return not any(word.islower() and word not in FUNCTION_WORDS for word in _WORD.findall(sentence))


class Casing:
    """`common_words` are those that a dictionary has only in lower case."""

    def __init__(self, text: EncodedText, common_words: Container[str]) -> None:
        self._common_words = common_words
        self._counts: Counter[str] = Counter()
        counts = counts_of(text.ids[self._telling_tokens(text)], len(text.types)).tolist()
        for token, count in zip(text.types, counts, strict=True):
            if token.content:
                self._counts[written_lemma(token)] += count
        # A noun that the dictionary lacks may be a name, whatever its tag.
        name_tags = ("PROPN", "NOUN") if common_words else ("PROPN",)
        names = {token.lemma.lower() for token in text.types if token.pos in name_tags}
        self._never_names = {token.lemma for token in text.types if token.lemma.islower()} - names

    @staticmethod
    def _telling_tokens(text: EncodedText) -> ndarray:
        """Those whose case is their own: in running text, and not at its start."""
        is_lower = text.column(lambda token: token.content and token.text.islower(), "bool")
        lower_counts = numpy.diff(places_in(positions_of(is_lower), text.starts))
        is_running_text = (lower_counts > 0).repeat(numpy.diff(text.starts))
        opens = numpy.zeros(len(text.ids) + 1, "bool")
        opens[1:] = text.column(lambda token: token.pos == "PUNCT" and token.text not in _INNER_MARKS, "bool")
        opens[text.starts] = True
        is_shouted = text.column(lambda token: _is_shouted(token.text), "bool")
        is_in_shout = is_shouted & (numpy.roll(is_shouted, 1) | numpy.roll(is_shouted, -1))
        return is_lower | (is_running_text & ~opens[:-1] & ~is_in_shout)

    def usual(self, word: str) -> str:
        lower = word.lower()
        is_common = lower in self._common_words
        if word.istitle() and word.isalpha():
            # Words are counted under their lemmas, so a heading's "Fonts" goes by "font".
            if word.endswith("s") and not self._counts[word] and self._counts[lower.removesuffix("s")]:
                return lower
            is_lower = self._counts[lower] > _MIN_LOWER_CASE_SHARE * self._counts[word]
            may_be_by_place = self._counts[word] < _ENOUGH_CAPITALS
            return lower if is_lower or (may_be_by_place and (is_common or lower in self._never_names)) else word
        if _is_shouted(word) and not self._counts[word] and (is_common or self._counts[lower]):
            return self.usual(word.capitalize())
        return word

    def in_phrase(self, words: Sequence[str], sentence: str) -> list[str]:
        """Several words with capitals are a name, unless the sentence is a heading."""
        cased = list(map(self.usual, words))
        places = [n for n, word in enumerate(words) if word.lower() not in FUNCTION_WORDS and word[0].isalpha()]
        for has_capitals, group in groupby(places, key=lambda n: words[n][0].isupper()):
            run = [n for n in group if words[n].istitle()]
            if has_capitals and len(run) > 1 and (cased[run[-1]].istitle() or not _is_heading(sentence)):
                for n in run:
                    cased[n] = words[n]
        return cased
