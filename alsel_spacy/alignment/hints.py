"""What is known of a word's translations before any corpus: dictionaries, and how names sound."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from ..bitext.encoding import TokenType, key_function
from ..ml.caching import cached, cached_large
from ..morphology.affix_search import MISSPELT
from ..morphology.analyzer import candidates, search_ahead, vowelled_lemma
from ..text.english import FUNCTION_WORDS, MEANINGFUL_ADVERBS
from ..text.spelling import fold, has_arabic
from .near_words import near_words
from .transliteration import likeness, skeleton

# The gloss of the word's own lemma, of another reading of the same letters, a name that sounds alike, and what the
# general lexicon's dictionaries list.
GLOSS, OTHER_GLOSS, NAME, LISTED = range(4)
# For the aligner, a hint counts as this many links.
_LINKS = {GLOSS: 1.0, OTHER_GLOSS: 0.2, NAME: 1.0, LISTED: 1.0}
_MIN_LIKENESS = 0.6
_KEY_AND_TEXT = re.compile("^(.+)\t(.*)\t", re.MULTILINE)


class Hint(NamedTuple):
    """A target word. `source` is one of the four above, and `strength` is at most 1."""

    key: str
    text: str
    source: int
    strength: float


# Several times quicker than the constructor, which is written in Python.
_hint = partial(tuple.__new__, Hint)


@cached_large
def _gloss_words(gloss: str) -> tuple[tuple[str, float], ...]:
    """Each content word, stronger for an earlier sense and for a sense of fewer words."""
    found = []
    without_notes = re.sub(r"\(.*?\)|\[.*?\]", "", gloss)
    for rank, sense in enumerate(without_notes.split(";")):
        words = [word for word in re.findall("[A-Za-z]{2,}", sense) if word.lower() not in FUNCTION_WORDS]
        if sense.strip() in MEANINGFUL_ADVERBS:
            words = [sense.strip()]
        for word in words:
            found.append((word, 1 / (1 + rank / 3) / len(words)))
    return tuple(found)


@cached_large
def _gloss_hints(own: tuple[str, ...], others: tuple[str, ...]) -> tuple[Hint, ...]:
    stem = key_function("en")
    hints: dict[str, Hint] = {}
    for source, listed in ((GLOSS, own), (OTHER_GLOSS, others)):
        for rank, gloss in enumerate(listed):
            for word, strength in _gloss_words(gloss):
                key = stem(word)
                if key not in hints:
                    hints[key] = _hint((key, word, source, strength / (1 + rank / 5)))
    return tuple(sorted(hints.values(), key=lambda hint: (hint.source, -hint.strength)))


@cached
def _lemma_key(identifier: str) -> str:
    return fold(vowelled_lemma(identifier))


@cached_large
def glosses(text: str, lemma: str, verb: bool) -> tuple[Hint, ...]:
    """English for an Arabic token, the strongest first."""
    key = fold(lemma)
    own = []
    others = []
    identifiers = set()
    for frame, stem, lapse, _ in candidates(text):
        if lapse == MISSPELT or frame.classical:
            continue
        others.append(stem.gloss)
        if frame.outline.is_verb == verb and _lemma_key(stem.lemma) == key:
            own.append(stem.gloss)
            identifiers.add(stem.lemma)
    if not own or not verb:
        of_lemma = [stem for _, stem, _, _ in candidates(lemma) if _lemma_key(stem.lemma) == key]
        if own:
            of_lemma = [stem for stem in of_lemma if stem.lemma in identifiers]
        # A plural has a gloss in the plural, so the singular's comes first.
        own = [stem.gloss for stem in of_lemma] + own
    return _gloss_hints(tuple(dict.fromkeys(own)), tuple(dict.fromkeys(others)))


def _may_be_name(word: TokenType) -> bool:
    if has_arabic(word.text):
        return word.pos in ("PROPN", "X") or (word.word_class == "NOUN" and not word.root)
    return word.lemma[:1].isupper() or (word.text[:1].isupper() and word.pos == "X")


def pack(hints: Iterable[Hint]) -> str:
    """One string, which loads far more quickly than a list does."""
    return "\n".join([f"{key}\t{text if text != key else ''}\t{strength:.2f}" for key, text, _, strength in hints])


def _unpack(packed: str, source: int) -> list[Hint]:
    rows = [line.split("\t") for line in packed.splitlines()]
    return [_hint((key, text or key, source, float(strength))) for key, text, strength in rows]


@dataclass
class Hints:
    """Hints for source words. `names` are the target's by skeleton, and `reverse` its words by English gloss.

    `listed` and `priors` come from the general lexicon, as `pack` writes them. The first is by lexeme and word class,
    and the second has what only the aligner takes, by key.
    """

    use_glosses: bool
    names: dict[str, dict[str, str]]
    reverse: dict[str, dict[str, Hint]]
    listed: dict[str, str] = field(default_factory=dict)
    priors: dict[str, str] = field(default_factory=dict)

    @classmethod
    def learn(cls, languages: Sequence[str], targets: Iterable[TokenType], use_glosses: bool) -> "Hints":
        from_arabic = use_glosses and list(languages) == ["ar", "en"]
        into_arabic = use_glosses and list(languages) == ["en", "ar"]
        hints = cls(use_glosses=from_arabic, names={}, reverse={})
        for word in targets:
            if not word.content:
                continue
            if _may_be_name(word) and len(skeleton(word.lemma)) > 1:
                alike = hints.names.setdefault(skeleton(word.lemma), {})
                alike.setdefault(word.key, word.lemma)
            if into_arabic:
                for gloss in glosses(word.lemma, word.lemma, word.word_class == "VERB"):
                    translations = hints.reverse.setdefault(gloss.key, {})
                    translations.setdefault(word.key, Hint(word.key, word.lemma, gloss.source, gloss.strength))
        return hints

    def without_glosses(self) -> "Hints":
        return replace(self, use_glosses=False, reverse={})

    def listed_for(self, word: TokenType) -> list[Hint]:
        return _unpack(self.listed.get(f"{word.lexeme} {word.word_class}", ""), LISTED)

    def _listed_for_near_word(self, word: TokenType) -> list[Hint]:
        if not self.listed or word.pos == "PROPN" or not word.lexeme.isascii():
            return []
        listings = (self.listed.get(" ".join(near), "") for near in near_words(word.lexeme, word.word_class))
        return _unpack(next(filter(None, listings), ""), LISTED)

    def listed_as_name(self, word: TokenType) -> list[Hint]:
        return _unpack(self.listed.get(f"{word.lexeme} PROPN", ""), NAME)

    def look_ahead(self, words: Iterable[TokenType]) -> None:
        """For a caller that will soon ask for their hints."""
        if self.use_glosses:
            search_ahead([text for word in words if word.content for text in (word.text, word.lemma)])

    def __call__(self, word: TokenType) -> list[Hint]:
        if not word.content:
            return []
        # Saved hints come back as plain sequences.
        found = [Hint(*hint) for hint in self.reverse.get(word.key, {}).values()]
        if self.use_glosses:
            found += glosses(word.text, word.lemma, word.word_class == "VERB")
        found += self.listed_for(word) or self._listed_for_near_word(word)
        if _may_be_name(word):
            found += self.listed_as_name(word)
            for key, name in self.names.get(skeleton(word.lemma), {}).items():
                strength = likeness(word.lemma, name)
                if strength >= _MIN_LIKENESS:
                    found.append(Hint(key, name, NAME, strength))
        return found

    def expected_links(self, word: TokenType) -> list[tuple[str, float]]:
        """Target keys, each with the links that it counts as having to this word before any are seen."""
        expected = [(key, hint.strength * _LINKS[hint.source]) for hint in self(word) for key in hint.key.split()]
        expected += [(hint.key, hint.strength) for hint in _unpack(self.priors.get(word.key, ""), LISTED)]
        # Numbers and some names are spelt alike on both sides.
        return [*expected, (word.key, _LINKS[NAME])]

    def own(self, word: TokenType) -> list[Hint]:
        """What the dictionaries give for this word itself, and not for another that is spelt like it."""
        return [hint for hint in self(word) if hint.source in (GLOSS, NAME)] + self.listed_for(word)

    def common_english_words(self) -> set[str]:
        """Those that the dictionaries list, on either side, and never as a name."""
        common: set[str] = set()
        names: set[str] = set()
        for headword, packed in self.listed.items():
            lexeme, _, word_class = headword.rpartition(" ")
            words = [lexeme] if lexeme.isascii() else [text or key for key, text in _KEY_AND_TEXT.findall(packed)]
            for word in words:
                (names if word_class == "PROPN" or word[0].isupper() else common).add(word.lower())
        return common - names

    def listed_keys(self) -> list[str]:
        return [hint.key for packed in self.listed.values() for hint in _unpack(packed, LISTED)]
