"""Corpus-based stemming: strip an affix only where another word shares what is left (thesis, 6.3.2.3)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product


@dataclass(frozen=True)
class Affixes:
    prefixes: frozenset[str]
    suffixes: frozenset[str]


def _sequences(*slots: str) -> frozenset[str]:
    """Every way to take at most one affix from each slot, in order."""
    return frozenset(map("".join, product(*(["", *slot.split()] for slot in slots))))


_LONGEST_AFFIX = 10
_PRONOUNS = "ي ني نا ك كما كم كن ه ها هما هم هن"
AFFIXES = {
    "ar": Affixes(
        _sequences("أ", "و ف", "ب ل ك ال بال كال لل ي ت ن ا سي ست سن سأ لي لت لن"),
        _sequences("ة ان تان ون ين ات ت تا تما تم تن ن ا وا و", _PRONOUNS),
    ),
    "en": Affixes(_sequences(), _sequences("s es 's ed ing en er est e eth")),
}


def _remainders(word: str, affixes: Affixes, min_length: int) -> list[str]:
    starts = [n for n in range(min(len(word), _LONGEST_AFFIX + 1)) if word[:n] in affixes.prefixes]
    ends = [
        len(word) - n for n in range(min(len(word), _LONGEST_AFFIX + 1)) if word[len(word) - n :] in affixes.suffixes
    ]
    return list(dict.fromkeys([word, *(word[a:b] for a in starts for b in ends if b - a >= min_length)]))


@dataclass
class Clusters:
    """`support` counts the corpus's distinct words that can be cut down to each stem."""

    affixes: Affixes
    min_length: int
    support: dict[str, int]

    @classmethod
    def learn(cls, words: Iterable[str], affixes: Affixes, min_length: int = 3) -> "Clusters":
        known = dict.fromkeys(words)
        counts = Counter(stem for word in known for stem in _remainders(word, affixes, min_length))
        return cls(affixes, min_length, {stem: n for stem, n in counts.items() if n > 1 or stem in known})

    def stem(self, word: str) -> str:
        """The remainder that most words share, the longer on a tie; the word itself if it has no kin."""
        stems = _remainders(word, self.affixes, self.min_length)
        return max(stems, key=lambda stem: (self.support.get(stem, 0), len(stem)))
