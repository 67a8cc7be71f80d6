"""A lemma's root: from the lexicons' table, or else by pattern. `corpus/arabic/roots.py` writes the table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import srsly

from ..ml.caching import cached
from ..util.shipped import FOLDER
from .patterns import NAME, Entry, Patterns, letters_of, pattern_spelling

FILE = FOLDER / "lexicon/roots.msgpack"


@dataclass
class Roots:
    # The entries that have each string of letters, one a line. They are parsed on demand, which keeps loading quick.
    table: dict[str, str]
    patterns: Patterns

    @classmethod
    def learn(cls, entries: Sequence[Entry]) -> "Roots":
        lines = defaultdict(list)
        for entry in entries:
            lines[letters_of(entry.lemma)].append(" ".join(entry))
        table = {letters: "\n".join(found) for letters, found in lines.items()}
        return cls(table, Patterns.learn(entries))

    def homographs(self, spelling: str, kind: str) -> list[Entry]:
        """The entries of this kind that have the same letters."""
        lines = self.table.get(letters_of(spelling), "").splitlines()
        entries = [Entry(*line.split(" ")) for line in lines]
        return [entry for entry in entries if entry.kind == kind]

    def root(self, lemma: str, kind: str, *, is_vowelled: bool) -> str:
        """A vowelled lemma takes no root from an entry with other vowels. A name's root is never guessed."""
        spelling = pattern_spelling(lemma)
        entries = self.homographs(spelling, kind)
        alike = [entry for entry in entries if entry.lemma == spelling]
        if not is_vowelled or (kind == NAME and not alike):
            alike = entries
        if alike:
            return self._commonest_root(alike)
        return "" if kind == NAME else self.patterns.guess_root(spelling, kind)

    def is_homographs_root(self, root: str, lemma: str, kind: str) -> bool:
        """Whether the table gives this root only to another word with the letters of this vowelled lemma."""
        spelling = pattern_spelling(lemma)
        entries = self.homographs(spelling, kind)
        own_roots = {entry.root for entry in entries if entry.lemma == spelling}
        other_roots = {entry.root for entry in entries} - own_roots
        return bool(own_roots) and root in other_roots

    def _commonest_root(self, entries: list[Entry]) -> str:
        """The root that most entries have, and of those the one with most lemmas."""
        votes = Counter(entry.root for entry in entries)
        return max(votes, key=lambda root: (votes[root], self.patterns.roots.get(root, 0)))


@cache
def shipped_roots() -> Roots:
    saved = srsly.read_msgpack(FILE)
    return Roots(saved["table"], Patterns(**saved["patterns"]))


@cached
def root_of(lemma: str, kind: str) -> str:
    """The root of a lemma with or without its vowels, or nothing. `kind` is `NOUN`, `VERB` or `NAME`."""
    return shipped_roots().root(lemma, kind, is_vowelled=letters_of(lemma) != lemma)
