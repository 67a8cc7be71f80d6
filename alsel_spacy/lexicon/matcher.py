"""Find terms among a sentence's words. Every command that looks for a term does it here."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from ..text.spelling import normalize
from .term_words import Names, Word

T = TypeVar("T")

# How a match knew its first word, the surest first.
WHOLE, SPELT, LEMMA, GUESS, READING = range(5)
# These end a compound and leave its start a word of its own, as in "vaccine-induced".
_LOOSE_ENDS = ("ed", "like", "free", "specific", "borne", "wide", "driven", "positive", "negative")


class Pattern(NamedTuple):
    """For each word of a term, the names that match there. `text` is the term as it was written."""

    words: tuple[Names, ...]
    text: str = ""


class Match(NamedTuple, Generic[T]):
    """The tokens from `start` to `end` of a sentence are the term that has this `value`."""

    start: int
    end: int
    value: T
    doubt: int = WHOLE


class _Node(Generic[T]):
    """Of a trie. A child is listed under each of its names."""

    __slots__ = ("by_name", "children", "ends")

    def __init__(self) -> None:
        self.children: dict[Names, _Node[T]] = {}
        self.by_name: dict[str, list[_Node[T]]] = {}
        self.ends: list[tuple[str, T]] = []

    def child(self, names: Names) -> "_Node[T]":
        if names not in self.children:
            self.children[names] = _Node()
            for name in names:
                self.by_name.setdefault(name, []).append(self.children[names])
        return self.children[names]


class _Step(NamedTuple):
    """`end` is the number of the word after those that were taken."""

    node: _Node
    end: int
    doubt: int


def _closed_compound(words: Sequence[Word], start: int) -> tuple[list[str], int]:
    """The names that "e-mails" has as "email", and where it ends."""
    last = start
    while words[last].joins_next:
        last += 1
    beginning = "".join(normalize(word.naming.text) for word in words[start:last])
    naming = words[last].naming
    endings = [name[1:] for name in naming.spelt | naming.lemmas | naming.guesses if name.startswith("=")]
    return [f"={beginning}{ending}" for ending in endings], last + 1


def _steps(node: _Node, words: Sequence[Word], n: int) -> list[_Step]:
    """The children that the word numbered `n` leads to."""
    word = words[n]
    _, spelt, lemmas, guesses, readings = word.naming
    steps: dict[_Node, _Step] = {}
    for doubt, names in enumerate((word.whole, spelt, lemmas, guesses, readings)):
        for name in names:
            for child in node.by_name.get(name, ()):
                steps.setdefault(child, _Step(child, n + 1, doubt))
    if word.joins_next:
        closed_names, end = _closed_compound(words, n)
        for name in closed_names:
            for child in node.by_name.get(name, ()):
                steps[child] = _Step(child, end, SPELT)
    return list(steps.values())


def _paths(first: _Step, words: Sequence[Word]) -> Iterator[_Step]:
    """Every node that the following words lead to."""
    waiting = [first]
    while waiting:
        step = waiting.pop()
        yield step
        if not step.node.by_name:
            continue
        for n in range(step.end, len(words)):
            waiting += _steps(step.node, words, n)
            if not words[n].is_optional:
                break


def _cuts_a_compound(words: Sequence[Word], start: int, end: int, lenient: bool) -> bool:
    """There is no "mail" in "e-mail", and سارس-كوف-2 is another term than سارس-كوف."""
    if words[end - 1].joins_next:
        following = words[end].naming.text.lower()
        if following.isdigit() or not (lenient or following.endswith(_LOOSE_ENDS)):
            return True
    return start > 0 and words[start - 1].joins_next and not lenient


def _is_the_word(word: Word, text: str, doubt: int, lenient: bool) -> bool:
    """One word alone must be analysed as the term, and a function word spelt as it: على is not علي."""
    if not word.token.content and normalize(word.naming.text) != normalize(text):
        return lenient and word.token.pos == "AUX"
    return lenient or doubt < READING


class TermMatcher(Generic[T]):
    def __init__(self, terms: Iterable[tuple[Pattern, T]]) -> None:
        self._root: _Node[T] = _Node()
        for pattern, value in terms:
            node = self._root
            for names in pattern.words:
                node = node.child(names)
            node.ends.append((pattern.text, value))

    def _matches_at(self, words: Sequence[Word], start: int, lenient: bool) -> Iterator[Match[T]]:
        for first in _steps(self._root, words, start):
            for node, end, _ in _paths(first, words):
                if not node.ends or _cuts_a_compound(words, start, end, lenient):
                    continue
                for text, value in node.ends:
                    if end - start > 1 or _is_the_word(words[start], text, first.doubt, lenient):
                        yield Match(words[start].position, words[end - 1].position + 1, value, first.doubt)

    def matches(self, words: Sequence[Word], *, lenient: bool = False) -> list[Match[T]]:
        """Every match, from left to right. They may overlap.

        A `lenient` search is for a term that is expected, so any reading of a word will do, and a part of a compound.
        """
        found: dict[tuple[int, int, int], Match[T]] = {}
        for start in range(len(words)):
            for match in self._matches_at(words, start, lenient):
                place = (match.start, match.end, id(match.value))
                if place not in found or match.doubt < found[place].doubt:
                    found[place] = match
        return [found[place] for place in sorted(found, key=lambda place: place[:2])]


def longest(matches: Iterable[Match[T]], taken: Iterable[int] = ()) -> list[Match[T]]:
    """Those that overlap no longer or earlier match, nor any token that is `taken`, from left to right."""
    covered = set(taken)
    kept = []
    for match in sorted(matches, key=lambda match: (match.start - match.end, match.start, match.doubt)):
        tokens = range(match.start, match.end)
        if covered.isdisjoint(tokens):
            covered.update(tokens)
            kept.append(match)
    return sorted(kept, key=lambda match: match.start)
