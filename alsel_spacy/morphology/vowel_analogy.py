"""Vowel a word that no source has, letter by letter, as known words of its pattern or with its letters are vowelled."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from .vowellings import SHADDA, completed
from .vowels import Letter, letters_of

_RADICALS_AS_C = str.maketrans(dict.fromkeys("bvjHxd*rzs$SDTZEgfqklhPJVG", "C"))
# So many known words must have a context, before it overrules a wider one.
_MIN_COUNT = 2
_LEVELS = 5


def _contexts(word: str, kind: str, i: int) -> list[str]:
    """What a letter's marks may depend on, from the vaguest to the most exact."""
    padded = f"^^{word}$$$"
    pattern = f"^^{word.translate(_RADICALS_AS_C)}$$$"
    at = i + 2
    return [
        f"0 {pattern[at : at + 2]}",
        f"1 {kind} {pattern[at - 1 : at + 3]}",
        f"2 {kind} {pattern[at - 2 : at + 4]}",
        f"3 {kind} {pattern[2:-3]} {i}",
        f"4 {kind} {padded[at - 2 : at + 3]}",
    ]


def _marks(rules: Mapping[str, str], contexts: list[str]) -> str:
    for context in reversed(contexts):
        if context in rules:
            return rules[context]
    return ""


def learn_analogies(vowellings: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From distinct (kind of word, vowelling) pairs, the marks for each context that differs from a vaguer one."""
    examples = []
    for kind, vowelling in vowellings:
        letters = letters_of(vowelling)
        word = "".join([letter.letter for letter in letters])
        for i, letter in enumerate(letters):
            examples.append((_contexts(word, kind, i), SHADDA * letter.is_doubled + letter.vowel))
    rules: dict[str, str] = {}
    for level in range(_LEVELS):
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        already_right: Counter[str] = Counter()
        for contexts, marks in examples:
            counts[contexts[level]][marks] += 1
            already_right[contexts[level]] += _marks(rules, contexts[:level]) == marks
        for context, seen in counts.items():
            marks, count = seen.most_common(1)[0]
            if count - already_right[context] >= _MIN_COUNT:
                rules[context] = marks
    return rules


def by_analogy(rules: Mapping[str, str], word: str, kind: str) -> str:
    letters = []
    for i, letter in enumerate(word):
        marks = _marks(rules, _contexts(word, kind, i))
        letters.append(Letter(letter, marks.removeprefix(SHADDA), SHADDA in marks))
    return completed(tuple(letters)).vowelling
