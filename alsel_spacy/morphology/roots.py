"""A lemma's root: from the lexicons' table, or else by pattern. `corpus/arabic/roots.py` writes the table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import srsly

from ..ml.caching import cached_large
from ..text.buckwalter import from_buckwalter
from ..util.shipped import FOLDER
from .patterns import HAMZA, NAME, Entry, Patterns, letters_of, pattern_spelling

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

    def root(self, lemma: str, kind: str, *, is_vowelled: bool, heading: str = "") -> str:
        """A vowelled lemma takes no root from an entry with other vowels. A name's root is never guessed."""
        spelling = pattern_spelling(lemma)
        entries = self.homographs(spelling, kind)
        alike = [entry for entry in entries if entry.lemma == spelling]
        if not is_vowelled or (kind == NAME and not alike):
            alike = entries
        if alike:
            return self._commonest_root(alike)
        if kind == NAME:
            return ""
        return self._fitting_heading(spelling, kind, heading) or self.patterns.guess_root(spelling, kind)

    def _fitting_heading(self, spelling: str, kind: str, heading: str) -> str:
        """Buckwalter files many words under a neighbour's heading, and loans under their first letters.

        So a heading counts only if it is a known root that fits. It has a doubled radical once, and alef for hamza.
        """
        root = from_buckwalter(heading.split("/")[0]).replace("ا", HAMZA)
        if len(root) == 2:
            root += root[-1]
        fits = root in self.patterns.roots and root in self.patterns.fitting_roots(letters_of(spelling), kind)
        return root if fits else ""

    def contradicts(self, root: str, lemma: str, kind: str) -> bool:
        """Whether the table lists this vowelled lemma, and `root` is a homograph's or cannot make it."""
        spelling = pattern_spelling(lemma)
        entries = self.homographs(spelling, kind)
        own_roots = {entry.root for entry in entries if entry.lemma == spelling}
        if not own_roots or root in own_roots:
            return False
        is_homographs = any(entry.root == root for entry in entries)
        return is_homographs or root not in self.patterns.fitting_roots(spelling, kind)

    def _commonest_root(self, entries: list[Entry]) -> str:
        """The root that most entries have, and of those the one with most lemmas."""
        votes = Counter(entry.root for entry in entries)
        return max(votes, key=lambda root: (votes[root], self.patterns.roots.get(root, 0)))


@cache
def shipped_roots() -> Roots:
    saved = srsly.read_msgpack(FILE)
    return Roots(saved["table"], Patterns(**saved["patterns"]))


@cached_large
def is_contradicted(root: str, lemma: str, kind: str) -> bool:
    return shipped_roots().contradicts(root, lemma, kind)


@cached_large
def root_of(lemma: str, kind: str, heading: str = "") -> str:
    """The root of a lemma with or without its vowels, or nothing.

    `kind` is `NOUN`, `VERB` or `NAME`, and `heading` is what Buckwalter files the lemma under.
    """
    return shipped_roots().root(lemma, kind, is_vowelled=letters_of(lemma) != lemma, heading=heading)
