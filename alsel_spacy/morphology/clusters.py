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
    choices = [["", *slot.split()] for slot in slots]
    return frozenset("".join(sequence) for sequence in product(*choices))


_LONGEST_AFFIX = 10
_PRONOUNS = "ي ني نا ك كما كم كن ه ها هما هم هن"
NO_AFFIXES = Affixes(_sequences(), _sequences())
AFFIXES = {
    "ar": Affixes(
        _sequences("أ", "و ف", "ب ل ك ال بال كال لل ي ت ن ا سي ست سن سأ لي لت لن"),
        _sequences("ة ان تان ون ين ات ت تا تما تم تن ن ا وا و", _PRONOUNS),
    ),
    "en": Affixes(_sequences(), _sequences("s es 's ed ing en er est e eth")),
}


def _remainders(word: str, affixes: Affixes, min_length: int) -> list[str]:
    """The word, and all that is left of it when affixes are taken off."""
    lengths = range(min(len(word), _LONGEST_AFFIX + 1))
    starts = [n for n in lengths if word[:n] in affixes.prefixes]
    ends = [len(word) - n for n in lengths if word[len(word) - n :] in affixes.suffixes]
    remainders = [word]
    for start in starts:
        for end in ends:
            if end - start >= min_length:
                remainders.append(word[start:end])
    return list(dict.fromkeys(remainders))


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
        support = {stem: count for stem, count in counts.items() if count > 1 or stem in known}
        return cls(affixes, min_length, support)

    def stem(self, word: str) -> str:
        """The remainder that most words share, the longer on a tie; the word itself if it has no kin."""
        stems = _remainders(word, self.affixes, self.min_length)
        return max(stems, key=lambda stem: (self.support.get(stem, 0), len(stem)))
