"""Undo segmentation by a table of the words seen, then by rule, and put reduced spellings back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log
from pathlib import Path

from spacy.tokens import Doc

from ..ml.caching import cached
from ..morphology.analyzer import Analysis, candidates
from ..morphology.lemma_counts import lemma_count
from ..text.spelling import has_arabic
from ..util.errors import InputError
from ..util.files import write_file
from ..util.state import State, Stateful
from . import moses
from .joining import grouped, joined, spaced
from .schemes import Scheme, reduced, word_segments

# Each spelling keeps at most this many of its neighbours, the commonest.
_NEIGHBOURS = 2000

_FACTORED = re.compile(r"[^|]+\|[^|]+\|[A-Z_][A-Z_+]*")

# A word's segments parted by spaces, and the word.
Word = tuple[str, str]


def _clues(keys: Sequence[str], n: int) -> list[str]:
    before, after = keys[n - 1] if n else "", keys[n + 1] if n + 1 < len(keys) else ""
    stem = next((segment for segment in after.split() if not segment.endswith("+")), "")
    return [f"<{before}", f">{after}", f"<<{before.partition(' +')[0].rpartition(' ')[2]}", f">>{after[:2]}{stem[:1]}"]


class SegmentTable(Stateful):
    """For each word's segments: its spellings with their counts, and for an ambiguous one their neighbours."""

    def __init__(self, scheme: Scheme = "TB", *, reduce: bool = False) -> None:
        self.scheme, self.reduce = scheme, reduce
        self.words: dict[str, dict[str, int]] = {}
        self.clues: dict[str, dict[str, int]] = {}

    def words_of(self, doc: Doc) -> list[Word]:
        """What `add` takes. It is apart so that other processes can work it out."""
        found = ((" ".join(x.text for x in segments), word) for word, segments in word_segments(doc, self.scheme))
        return [(reduced(key) if self.reduce else key, word) for key, word in found]

    def add(self, sentence: Sequence[Word]) -> None:
        keys = [key for key, _ in sentence]
        for n, (key, word) in enumerate(sentence):
            if has_arabic(key) and (self.reduce or " " in key):
                spellings = self.words.setdefault(key, {})
                spellings[word] = spellings.get(word, 0) + 1
                if self.reduce and ("ا" in key or "ي" in key):
                    self._add_clues(self.clues.setdefault(word, {}), _clues(keys, n))

    @staticmethod
    def _add_clues(seen: dict[str, int], clues: Iterable[str]) -> None:
        for clue in clues:
            seen[clue] = seen.get(clue, 0) + 1
        if len(seen) > 2 * _NEIGHBOURS:
            kept = Counter(seen).most_common(_NEIGHBOURS)
            seen.clear()
            seen.update(kept)

    def choose(self, spellings: dict[str, int], clues: Sequence[str]) -> str:
        total = sum(spellings.values())

        def score(word: str) -> float:
            prior, value = spellings[word] / total, log(spellings[word] / total)
            for clue in clues:
                all_seen = sum(self.clues.get(other, {}).get(clue, 0) for other in spellings)
                value += log((self.clues.get(word, {}).get(clue, 0) + prior) / (all_seen + 1) / prior) / 2
            return value

        return max(spellings, key=score) if len(spellings) > 1 else next(iter(spellings))

    def state(self) -> State:
        ambiguous = {word for spellings in self.words.values() if len(spellings) > 1 for word in spellings}
        clues = {word: seen for word, seen in self.clues.items() if word in ambiguous}
        return {"scheme": self.scheme, "reduced": self.reduce, "words": self.words, "clues": clues}

    def restore(self, state: State) -> None:
        self.scheme, self.reduce = state["scheme"], state["reduced"]
        self.words, self.clues = state["words"], state["clues"]

    def save(self, path: str | Path) -> None:
        write_file(Path(path), self.to_bytes())

    @classmethod
    def load(cls, path: str | Path) -> "SegmentTable":
        try:
            return cls().from_bytes(Path(path).read_bytes())
        except InputError as error:
            raise InputError(f"{path} is not a table that `alsel segment --table` wrote: {error}") from error


class Desegmenter:
    """`reduce` says that the text's spelling is reduced. A table knows that for itself."""

    def __init__(self, table: SegmentTable | None = None, *, reduce: bool = False) -> None:
        self.table = table or SegmentTable()
        self.reduce = reduce or self.table.reduce
        self._unseen = cached(self._respelt)
        self._by_reduced: dict[str, Counter[str]] = defaultdict(Counter)
        if self.reduce:
            for key, spellings in self.table.words.items():
                self._learn_stems(key.split(), spellings)

    def _learn_stems(self, segments: list[str], spellings: dict[str, int]) -> None:
        """So that a word that was seen only with other proclitics is spelt alike."""
        for word, n in spellings.items():
            for rest in _without_proclitics(word, segments):
                self._by_reduced[reduced(rest)][rest] += n

    def _respelt(self, key: str) -> str:
        segments = key.split()
        word = joined(segments)
        if not (self.reduce and has_arabic(word)):
            return word
        for rest in _without_proclitics(word, segments):
            if seen := self._by_reduced.get(rest):
                return word.removesuffix(rest) + seen.most_common(1)[0][0]
        return _listed(segments)

    def __call__(self, line: str) -> str:
        segments = line.split()
        if all(map(_FACTORED.fullmatch, segments)):
            segments = [moses.unescape(segment.partition("|")[0]) for segment in segments]
        keys = [" ".join(word) for word in grouped(segments)]
        known = (self.table.words.get(key) for key in keys)
        return spaced(
            [
                self.table.choose(spellings, _clues(keys, n)) if spellings else self._unseen(keys[n])
                for n, spellings in enumerate(known)
            ]
        )


def _listed(segments: Sequence[str]) -> str:
    """The spelling of the commonest lemma that fits. Each unsplit clitic makes a reading far less likely."""
    word = joined(segments)
    # A final ي may be a reduced ى, which is an alef before a pronoun.
    texts = dict.fromkeys([word, joined(" ".join(segments).replace("ي +", "ى +").split())])
    found = [a for text in texts for a in candidates(text) if reduced(a.spelling) == text]

    def fit(a: Analysis) -> tuple[float, bool]:
        doubts = max(a.tag.count("+") - sum("+" in x and x != "ال+" for x in segments), 0) + a.classical
        return (min(lemma_count(a), 1000) + 1) * 0.01**doubts, a.spelling == word

    return max(found, key=fit).spelling if found else word


def _without_proclitics(word: str, segments: Sequence[str]) -> Iterator[str]:
    """The word, and then less each proclitic in turn; and less the article, split or not."""
    clitics = "".join(segment.replace("+", "") for segment in segments if segment.endswith("+"))
    for n in range(len(clitics) + 1):
        if reduced(word[:n]) == clitics[:n]:
            yield word[n:]
    if article := re.match("[وف]?(?:[بك]?ال|لل)(?=...)", word):
        yield word[article.end() :]
