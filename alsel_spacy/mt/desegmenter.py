"""Undo segmentation by a table of the words seen, then by rule, and put reduced spellings back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log
from pathlib import Path
from typing import NamedTuple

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
# A lemma's count speaks for a reading up to this number.
_MAX_LEMMA_COUNT = 1000
# A reading is this much as likely for each clitic that was not split from it, and if it is classical.
_DOUBT = 0.01

_FACTORED = re.compile(r"[^|]+\|[^|]+\|[A-Z_][A-Z_+]*")
_THROUGH_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)(?=...)")


class SegmentedWord(NamedTuple):
    """`key` is the word's segments with spaces between them."""

    key: str
    spelling: str


def _clues(keys: Sequence[str], n: int) -> list[str]:
    """The neighbours of word `n`, whole and in part."""
    before = keys[n - 1] if n > 0 else ""
    after = keys[n + 1] if n + 1 < len(keys) else ""
    without_enclitics, _, _ = before.partition(" +")
    _, _, stem_before = without_enclitics.rpartition(" ")
    stem_after = next((segment for segment in after.split() if not segment.endswith("+")), "")
    return [f"<{before}", f">{after}", f"<<{stem_before}", f">>{after[:2]}{stem_after[:1]}"]


class SegmentTable(Stateful):
    """For each word's segments: its spellings with their counts, and for an ambiguous one their neighbours."""

    def __init__(self, scheme: Scheme = "TB", *, reduce: bool = False) -> None:
        self.scheme = scheme
        self.reduce = reduce
        self.words: dict[str, dict[str, int]] = {}
        self.clues: dict[str, dict[str, int]] = {}

    def words_of(self, doc: Doc) -> list[SegmentedWord]:
        """What `add` takes. It is a separate step so that other processes can do it."""
        words = []
        for spelling, segments in word_segments(doc, self.scheme):
            key = " ".join(segment.text for segment in segments)
            words.append(SegmentedWord(reduced(key) if self.reduce else key, spelling))
        return words

    def add(self, sentence: Sequence[SegmentedWord]) -> None:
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
        """The likeliest spelling by naive Bayes. Clues overlap, so each has half its weight."""
        if len(spellings) == 1:
            return next(iter(spellings))
        total = sum(spellings.values())

        def score(word: str) -> float:
            prior = spellings[word] / total
            value = log(prior)
            for clue in clues:
                with_any = sum(self._clue_count(other, clue) for other in spellings)
                given_clue = (self._clue_count(word, clue) + prior) / (with_any + 1)
                value += log(given_clue / prior) / 2
            return value

        return max(spellings, key=score)

    def _clue_count(self, word: str, clue: str) -> int:
        return self.clues.get(word, {}).get(clue, 0)

    def state(self) -> State:
        ambiguous = {word for spellings in self.words.values() if len(spellings) > 1 for word in spellings}
        clues = {word: seen for word, seen in self.clues.items() if word in ambiguous}
        return {"scheme": self.scheme, "reduced": self.reduce, "words": self.words, "clues": clues}

    def restore(self, state: State) -> None:
        self.scheme = state["scheme"]
        self.reduce = state["reduced"]
        self.words = state["words"]
        self.clues = state["clues"]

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
        words = []
        for n, key in enumerate(keys):
            if spellings := self.table.words.get(key):
                words.append(self.table.choose(spellings, _clues(keys, n)))
            else:
                words.append(self._unseen(key))
        return spaced(words)


def _listed(segments: Sequence[str]) -> str:
    """The spelling of the commonest lemma that fits. Each unsplit clitic makes a reading far less likely."""
    word = joined(segments)
    # A final ي may be a reduced ى, which is an alef before a pronoun.
    with_alef = joined(" ".join(segments).replace("ي +", "ى +").split())
    readings = []
    for text in dict.fromkeys([word, with_alef]):
        readings += [analysis for analysis in candidates(text) if reduced(analysis.spelling) == text]
    if not readings:
        return word
    split_clitics = sum("+" in segment and segment != "ال+" for segment in segments)

    def fit(analysis: Analysis) -> tuple[float, bool]:
        unsplit_clitics = max(analysis.tag.count("+") - split_clitics, 0)
        doubts = unsplit_clitics + analysis.classical
        count = min(lemma_count(analysis), _MAX_LEMMA_COUNT) + 1
        return count * _DOUBT**doubts, analysis.spelling == word

    return max(readings, key=fit).spelling


def _without_proclitics(word: str, segments: Sequence[str]) -> Iterator[str]:
    """The word, then what is left after each proclitic, then what is left after the article, split or not."""
    clitics = "".join(segment.replace("+", "") for segment in segments if segment.endswith("+"))
    for n in range(len(clitics) + 1):
        if reduced(word[:n]) == clitics[:n]:
            yield word[n:]
    if article := _THROUGH_ARTICLE.match(word):
        yield word[article.end() :]
