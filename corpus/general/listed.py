"""Turn the dictionaries' listings into hints, terms and entries, for one direction."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from alsel_spacy import fold
from alsel_spacy.alignment.hints import LISTED, Hint, pack
from alsel_spacy.bitext.analysis import Analyser
from alsel_spacy.bitext.encoding import TokenType, key_function
from alsel_spacy.lexicon.citation import Citer
from alsel_spacy.lexicon.lexicon import TERM, Entry, Translation
from alsel_spacy.lexicon.token_roles import PARTICLES
from alsel_spacy.morphology.analyzer import candidates, frequency
from alsel_spacy.text.english import FUNCTION_WORDS
from alsel_spacy.text.negation import is_negator

from .dictionaries import Listing, zipf_frequencies

MAX_HINTS = 8
# The weight of a listing that several sources give first.
FULL_WEIGHT = 2.0
# On the Zipf scale: a word as common as this is not marked down, and a phrase needs its other side so common.
COMMON = 5.0
_MIN_FOR_PHRASE = 2.5
# A word's entry has the translations that are at least this part as strong as its first.
_MIN_PART = 0.5


class Headword(NamedTuple):
    """`commonness` is on the Zipf scale."""

    text: str
    key: str
    lexeme: str
    commonness: float


class Pair(NamedTuple):
    source: Headword
    target: Headword
    pos: str
    weight: float

    @property
    def strength(self) -> float:
        """A rare word is seldom the translation, whatever the dictionaries say."""
        strength = min(1, self.weight / FULL_WEIGHT) * min(1, max(self.target.commonness, 1) / COMMON) ** 2
        return strength / 2 if " " in self.target.key else strength

    def flipped(self) -> "Pair":
        return self._replace(source=self.target, target=self.source)


def _english(text: str) -> Headword | None:
    words = text.replace("-", " - ").lower().split()
    has_function_word = any(word in FUNCTION_WORDS and word not in PARTICLES for word in words)
    if has_function_word or words[0] in FUNCTION_WORDS:
        return None
    commonness = min(zipf_frequencies("en").get(word, 0) for word in words if word != "-")
    return Headword(text, " ".join(map(key_function("en"), words)), text.lower(), commonness)


def _commonness(word: str, lemma: str) -> float:
    """A lemma is several times as common as its bare form."""
    own = [found for form in (word, f"ال{word}") for found in candidates(form) if fold(found.lemma) == fold(lemma)]
    return 3.5 + math.log10(sum(map(frequency, own)) + 0.01)


def _is_noun_phrase(tokens: Sequence[TokenType]) -> bool:
    starts_well = tokens[0].pos in ("NOUN", "ADJ") or is_negator(tokens[0].lemma)
    return starts_well and all(token.pos in ("NOUN", "ADJ", "ADP") for token in tokens[1:]) and tokens[-1].content


def _arabic_headwords(texts: set[str], analyser: Analyser) -> dict[str, Headword]:
    headwords = {
        text: Headword(text, fold(text), fold(text), _commonness(text, text)) for text in texts if " " not in text
    }
    phrases = sorted(texts - headwords.keys())
    encoded = analyser.encode(phrases)
    citer = Citer(encoded, "ar")
    for n, text in enumerate(phrases):
        tokens = encoded.sentence(n)
        if _is_noun_phrase(tokens):
            key = " ".join([token.key for token in tokens])
            cited = citer.phrase(text, encoded.starts[n], encoded.starts[n + 1] - 1)
            headwords[text] = Headword(cited, key, key, COMMON - 1)
    return headwords


def arabic_english_pairs(listings: Mapping[Listing, float], analyser: Analyser) -> list[Pair]:
    english = {listing.english: _english(listing.english) for listing in listings}
    wanted = {}
    for listing in listings:
        headword = english[listing.english]
        is_phrase = " " in listing.arabic or " " in listing.english
        if headword and (not is_phrase or headword.commonness >= _MIN_FOR_PHRASE):
            wanted[listing] = headword
    arabic = _arabic_headwords({listing.arabic for listing in wanted}, analyser)
    return [
        Pair(arabic[listing.arabic], headword, listing.pos, listings[listing])
        for listing, headword in wanted.items()
        if listing.arabic in arabic
    ]


class Listed:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._by_word: dict[tuple[str, str], list[Pair]] = defaultdict(list)
        for pair in sorted(pairs, key=lambda pair: (-pair.strength, pair)):
            own = self._by_word[pair.source.lexeme, pair.pos]
            if len(own) < MAX_HINTS and all(other.target.key != pair.target.key for other in own):
                own.append(pair)

    def hints(self) -> dict[str, str]:
        """As `Hints.listed` has them."""
        return {
            f"{lexeme} {pos}": pack(Hint(pair.target.key, pair.target.text, LISTED, pair.strength) for pair in pairs)
            for (lexeme, pos), pairs in self._by_word.items()
            if " " not in pairs[0].source.key
        }

    def entries(self) -> Iterator[Entry]:
        """With no counts. A name that only the list of personal names has is left out."""
        for (_, pos), pairs in self._by_word.items():
            first = pairs[0]
            is_term = " " in first.source.key
            kept = [pair for pair in pairs if is_term or pair.strength >= _MIN_PART * first.strength]
            total = sum(pair.strength for pair in kept)
            translations = [Translation(pair.target.text, 0, pair.strength / total) for pair in kept]
            if pos != "PROPN" or first.weight >= 1:
                kind = TERM if is_term else pos
                yield Entry(first.source.text, kind, 0, False, translations, first.source.key)
