"""What is known of a word's translations before any corpus: Buckwalter's glosses, and how names sound."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..bitext.encoding import TokenType, key_function
from ..ml.caching import cached
from ..morphology.analyzer import MISSPELT, analyze, candidates, vowelled_lemma
from ..text.english import FUNCTION_WORDS
from ..text.spelling import fold, has_arabic
from .transliteration import likeness, skeleton

# The gloss of the word's own lemma, of another reading of the same letters, and a name that sounds alike.
GLOSS, OTHER_GLOSS, NAME = range(3)
_MIN_LIKENESS = 0.6


class Hint(NamedTuple):
    key: str
    text: str
    source: int
    strength: float


@cached
def _gloss_words(gloss: str) -> list[tuple[str, float]]:
    """Each content word, stronger for an earlier sense and for a sense of fewer words."""
    found = []
    for rank, sense in enumerate(re.sub(r"\(.*?\)|\[.*?\]", "", gloss).split(";")):
        words = [word for word in re.findall("[A-Za-z]{2,}", sense) if word.lower() not in FUNCTION_WORDS]
        found += [(word, 1 / (1 + rank / 3) / len(words)) for word in words]
    return found


@cached
def _gloss_hints(own: tuple[str, ...], others: tuple[str, ...]) -> tuple[Hint, ...]:
    stem, hints = key_function("en"), dict[str, Hint]()
    for source, found in ((GLOSS, own), (OTHER_GLOSS, others)):
        for n, gloss in enumerate(found):
            for word, strength in _gloss_words(gloss):
                if (key := stem(word)) not in hints:
                    hints[key] = Hint(key, word, source, strength / (1 + n / 5))
    return tuple(sorted(hints.values(), key=lambda hint: (hint.source, -hint.strength)))


@cache
def _folded(identifier: str) -> str:
    return fold(vowelled_lemma(identifier))


@cached
def glosses(text: str, lemma: str, verb: bool) -> tuple[Hint, ...]:
    """English for an Arabic token, the strongest first."""
    key, found = fold(lemma), [a for a in candidates(text) if a.lapse != MISSPELT and not a.frame.classical]
    own = [stem.gloss for frame, stem, _ in found if _folded(stem.lemma) == key and ("VV" in frame.tag) == verb]
    own = own or [stem.gloss for _, stem, _ in candidates(lemma) if _folded(stem.lemma) == key]
    return _gloss_hints(tuple(dict.fromkeys(own)), tuple(dict.fromkeys([a.stem.gloss for a in found])))


def readings(word: str) -> list[str]:
    """The key of every lemma that an Arabic word may have."""
    return [fold(analysis.lemma) for analysis in analyze(word)]


def _may_be_name(kind: TokenType) -> bool:
    if has_arabic(kind.text):
        return kind.pos in ("PROPN", "X") or (kind.word_class == "NOUN" and not kind.root)
    return kind.lemma[:1].isupper() or (kind.text[:1].isupper() and kind.pos == "X")


@dataclass
class Hints:
    """Hints for source words. `names` are the target's by skeleton; `reverse` its words by English gloss."""

    use_glosses: bool
    names: dict[str, dict[str, str]]
    reverse: dict[str, dict[str, Hint]]

    @classmethod
    def learn(cls, languages: Sequence[str], targets: Iterable[TokenType], use_glosses: bool) -> "Hints":
        self = cls(use_glosses and list(languages) == ["ar", "en"], {}, {})
        for kind in (kind for kind in targets if kind.content):
            if _may_be_name(kind) and len(skeleton(kind.lemma)) > 1:
                self.names.setdefault(skeleton(kind.lemma), {}).setdefault(kind.key, kind.lemma)
            if use_glosses and list(languages) == ["en", "ar"]:
                for hint in glosses(kind.lemma, kind.lemma, kind.word_class == "VERB"):
                    self.reverse.setdefault(hint.key, {}).setdefault(kind.key, Hint(kind.key, kind.lemma, *hint[2:]))
        return self

    def __call__(self, kind: TokenType) -> list[Hint]:
        if not kind.content:
            return []
        found = list(map(Hint._make, self.reverse[kind.key].values())) if kind.key in self.reverse else []
        if self.use_glosses:
            found += glosses(kind.text, kind.lemma, kind.word_class == "VERB")
        if _may_be_name(kind):
            for key, text in self.names.get(skeleton(kind.lemma), {}).items():
                if (strength := likeness(kind.lemma, text)) >= _MIN_LIKENESS:
                    found.append(Hint(key, text, NAME, strength))
        return found
