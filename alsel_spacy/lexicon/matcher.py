"""Find terms among a sentence's words. Every command that looks for a term does it here."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from ..ml.caching import cached_large
from ..morphology.affix_search import STANDARD
from ..morphology.analyzer import analyze
from ..text.english import ACRONYMS_LIKE_PRONOUNS, content_words
from ..text.spelling import fold, normalize
from .term_words import Names, Word

T = TypeVar("T")

# How a match knew its first word, the surest first.
WHOLE, SPELT, LEMMA, GUESS, READING = range(5)
# These end a compound and leave its start a word of its own, as in "vaccine-induced".
_LOOSE_ENDS = ("ed", "like", "free", "friendly", "specific", "borne", "wide", "driven", "positive", "negative")
# A term passes over so many optional words in a row.
_MOST_PASSED = 3
_NEGATIVE_STARTS = ("non", "anti", "un", "ex")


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


class _Term(NamedTuple):
    """`number` is its place among the matcher's terms."""

    number: int
    text: str
    value: Any


class _Node:
    """Of a trie. A child is listed under each of its names."""

    __slots__ = ("by_name", "children", "ends")

    def __init__(self) -> None:
        self.children: dict[Names, _Node] = {}
        self.by_name: dict[str, list[_Node]] = {}
        self.ends: list[_Term] = []

    def child(self, names: Names) -> "_Node":
        if names not in self.children:
            self.children[names] = _Node()
            for name in names:
                self.by_name.setdefault(name, []).append(self.children[names])
        return self.children[names]


# A child, the number of the word after those that lead to it, and the name by which one word does.
_Step = tuple[_Node, int, str]


def _closed_compound(words: Sequence[Word], start: int) -> tuple[list[str], int]:
    """The names that "e-mails" has as "email", and where it ends."""
    last = start
    while words[last].joins_next:
        last += 1
    beginning = "".join(normalize(word.naming.text) for word in words[start:last])
    naming = words[last].naming
    endings = [name[1:] for name in naming.spelt | naming.lemmas | naming.guesses if name.startswith("=")]
    return [f"={beginning}{ending}" for ending in endings], last + 1


def _doubt(word: Word, name: str) -> int:
    naming = word.naming
    tiers = (word.whole, naming.spelt, naming.lemmas, naming.guesses, naming.readings)
    return next(doubt for doubt, names in enumerate(tiers) if name in names)


def _steps(node: _Node, words: Sequence[Word], n: int) -> list[_Step]:
    """The children that the word numbered `n` leads to. One may come twice, by two names."""
    word = words[n]
    by_name = node.by_name
    steps = []
    for name in word.naming.names | word.whole if word.whole else word.naming.names:
        if name in by_name:
            for child in by_name[name]:
                steps.append((child, n + 1, name))
    if word.joins_next:
        closed_names, end = _closed_compound(words, n)
        steps += [(child, end, "") for name in closed_names for child in by_name.get(name, ())]
    return steps


def _is_dead_end(node: _Node, words: Sequence[Word], n: int) -> bool:
    """Whether the word numbered `n` plainly leads nowhere from this node, as most do."""
    if n == len(words):
        return True
    word = words[n]
    if word.is_optional or word.joins_next:
        return False
    names = node.by_name.keys()
    return names.isdisjoint(word.naming.names) and names.isdisjoint(word.whole)


def _ends(node: _Node, words: Sequence[Word], start: int) -> list[tuple[_Node, int]]:
    """Where a term ends, at this node or after the words from `start` on, with the number of the next word."""
    ends = [(node, start)] if node.ends else []
    for n in range(start, min(start + _MOST_PASSED + 1, len(words)) if node.by_name else start):
        if steps := _steps(node, words, n):
            for child, end in {step[:2] for step in steps}:
                ends += _ends(child, words, end)
        if not words[n].is_optional:
            break
    return ends


def _cuts_a_compound(words: Sequence[Word], start: int, end: int, lenient: bool) -> bool:
    """There is no "mail" in "e-mail", and سارس-كوف-2 is another term than سارس-كوف."""
    if words[end - 1].joins_next:
        following = words[end].naming.text.lower()
        if following.isdigit() or not (lenient or following.endswith(_LOOSE_ENDS)):
            return True
    if start > 0 and words[start - 1].joins_next:
        return not lenient or words[start - 1].naming.text.lower() in _NEGATIVE_STARTS
    return False


def _senses(noun: str) -> set[str]:
    own = [analysis for analysis in analyze(noun) if normalize(analysis.lemma) == noun and "VV" not in analysis.tag]
    return set().union(*(content_words(analysis.gloss) for analysis in own))


@cached_large
def _only_folds_alike(text: str, written: str, lemma: str) -> bool:
    """Whether two words of the dictionary differ in a hamza or in ى and ي, as أمن and آمن do."""
    term = normalize(text).removeprefix("ال")
    if fold(term) != fold(lemma) or term in (lemma, normalize(written).removeprefix("ال")):
        return False
    is_well_spelt = any(analysis.lapse == STANDARD for analysis in analyze(written))
    # إفريقيا and أفريقيا are one word.
    return is_well_spelt and bool(_senses(term)) and not _senses(term).issuperset(_senses(lemma))


def _is_the_word(word: Word, text: str, doubt: int, lenient: bool) -> bool:
    """One word alone must be analysed as the term, and a function word spelt as it: على is not علي."""
    token = word.token
    if not token.content and normalize(word.naming.text) != normalize(text):
        return lenient and token.pos == "AUX"
    is_a_shouted_pronoun = text in ACRONYMS_LIKE_PRONOUNS and bool(word.whole)
    if is_a_shouted_pronoun or _only_folds_alike(text, token.text, token.lemma):
        return False
    return lenient or doubt < READING


class TermMatcher(Generic[T]):
    def __init__(self, terms: Iterable[tuple[Pattern, T]]) -> None:
        self._root = _Node()
        for number, (pattern, value) in enumerate(terms):
            node = self._root
            for names in pattern.words:
                node = node.child(names)
            node.ends.append(_Term(number, pattern.text, value))

    def _numbered_matches(self, words: Sequence[Word], lenient: bool) -> Iterator[tuple[int, Match[T]]]:
        first_names = self._root.by_name.keys()
        for start, word in enumerate(words):
            if first_names.isdisjoint(word.naming.names) and not (word.whole or word.joins_next):
                continue
            for first, after, name in _steps(self._root, words, start):
                if not first.ends and _is_dead_end(first, words, after):
                    continue
                for node, end in _ends(first, words, after):
                    if _cuts_a_compound(words, start, end, lenient):
                        continue
                    doubt = _doubt(word, name) if name else SPELT
                    for number, text, value in node.ends:
                        if end - start > 1 or _is_the_word(word, text, doubt, lenient):
                            yield number, Match(word.position, words[end - 1].position + 1, value, doubt)

    def matches(self, words: Sequence[Word], *, lenient: bool = False) -> list[Match[T]]:
        """Every match, from left to right, and then in the order of the terms. They may overlap.

        A `lenient` search is for a term that is expected, so any reading of a word will do, and a part of a compound.
        """
        found = list(self._numbered_matches(words, lenient))
        if len(found) < 2:
            return [match for _, match in found]
        surest: dict[tuple[int, int, int], tuple[int, Match[T]]] = {}
        for number, match in sorted(found, key=lambda item: (item[1].doubt, item[0])):
            surest.setdefault((match.start, match.end, id(match.value)), (number, match))
        return [match for _, match in sorted(surest.values(), key=lambda item: (*item[1][:2], item[0]))]


def covered(matches: Iterable[Match[T]]) -> set[int]:
    """The positions of all their tokens."""
    return {token for match in matches for token in range(match.start, match.end)}


def longest(matches: Iterable[Match[T]], taken: Iterable[int] = ()) -> list[Match[T]]:
    """Those that overlap no longer or earlier match, nor any token that is `taken`, from left to right."""
    occupied = set(taken)
    kept = []
    for match in sorted(matches, key=lambda match: (match.start - match.end, match.start, match.doubt)):
        tokens = range(match.start, match.end)
        if occupied.isdisjoint(tokens):
            occupied.update(tokens)
            kept.append(match)
    return sorted(kept, key=lambda match: match.start)
