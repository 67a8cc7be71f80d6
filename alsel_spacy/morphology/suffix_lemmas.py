"""Lemmas for English, or any language that inflects at the end: forms seen, then edits learned by ending."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os.path import commonprefix

from ..text.english import modernize
from ..util.counting import commonest
from .english_irregular import IRREGULAR, LATIN_SINGULAR_ENDINGS, VERB_STEMS_IN_EST
from .lemma_types import Answer, Query

_LONGEST_ENDING = 6
_SHORTEST_STEM = 2
# An ending's edit is kept if this many forms have that ending.
_MIN_FORMS = 3
_ENGLISH_SUFFIXES = {
    "VERB": ("ing", "ed", "es", "est", "s"),
    "NOUN": ("s", "es"),
    "ADJ": ("er", "est"),
}
_SILENT_E = re.compile(r"(.*[^aeiou](?:[aiou][kz]|[au][dmb]|i[db]|u[lr]))(?:ed|ing)")
_PRONOUNS_AND_NAMES = ("PRON", "PROPN")

Observations = Sequence[tuple[Query, Answer]]


def _endings(word: str) -> list[str]:
    """The longest first. The whole word is not an ending."""
    longest = min(len(word) - 1, _LONGEST_ENDING)
    return [word[-length:] for length in range(longest, 0, -1)]


def _english_guesses(word: str, pos: str) -> list[str]:
    """What a regular English form may come from, the likeliest first."""
    guesses = []
    for suffix in _ENGLISH_SUFFIXES.get(pos, ()):
        if not word.endswith(suffix):
            continue
        stem = word.removesuffix(suffix)
        if suffix[0] not in "ei":  # only a vowel changes the stem's spelling
            guesses.append(stem)
            continue
        guesses += [stem + "e", stem]
        if stem[-1:] == stem[-2:-1]:  # stopped
            guesses.append(stem[:-1])
        if stem.endswith("i"):  # tried
            guesses.append(stem[:-1] + "y")
    return [guess for guess in guesses if len(guess) >= _SHORTEST_STEM]


def _learn_edits(by_form: dict[str, str]) -> dict[str, tuple[int, str]]:
    votes: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    for form, lemma in by_form.items():
        word, _, pos = form.rpartition(" ")
        kept = len(commonprefix([word, lemma.lower()]))  # noqa: RUF071 (these are words, not paths)
        if kept < _SHORTEST_STEM:
            continue
        cut = len(word) - kept
        added = lemma[kept:].lower()
        for ending in _endings(word):
            if cut <= len(ending):
                votes[f"{ending} {pos}"][cut, added] += 1
    edits = {}
    for key, counts in votes.items():
        if counts.total() >= _MIN_FORMS:
            edits[key] = max(counts, key=counts.__getitem__)
    return edits


@dataclass
class SuffixLemmas:
    """`edits` holds, for an ending and a part of speech, the number of letters to cut and the letters to add.

    `counts` says how common each lemma is in everyday text, against which a domain's terms stand out.
    """

    english: bool
    by_form: dict[str, str]
    edits: dict[str, tuple[int, str]]
    counts: dict[str, int]

    def __post_init__(self) -> None:
        self._known_lemmas = set()
        for form, lemma in self.by_form.items():
            _, _, pos = form.rpartition(" ")
            self._known_lemmas.add(f"{lemma} {pos}")

    @classmethod
    def learn(cls, observed: Observations, listed: Observations, english: bool) -> "SuffixLemmas":
        """`observed` is running text, and `listed` a word list."""
        forms = []
        counts: Counter[str] = Counter()
        for query, gold in observed:
            if gold.lemma:
                forms.append((f"{query.word.lower()} {query.pos}", gold.lemma))
                counts[gold.lemma.lower()] += 1
        by_form = {f"{query.word.lower()} {query.pos}": gold.lemma for query, gold in listed} | commonest(forms)
        repeated = {lemma: count for lemma, count in counts.items() if count > 1}
        return cls(english, by_form, _learn_edits(by_form), repeated)

    def _edited(self, word: str, pos: str) -> str:
        """The word after the edit of its longest known ending."""
        for ending in _endings(word):
            if edit := self.edits.get(f"{ending} {pos}"):
                cut, added = edit
                return word[: len(word) - cut] + added
        return word

    def _unseen_english_lemma(self, text: str, word: str, pos: str) -> str:
        """`word` is `text` in modern spelling and lower case."""
        for guess in (word, *_english_guesses(word, pos)):
            if f"{guess} {pos}" in self._known_lemmas:
                return guess
        if word.endswith(LATIN_SINGULAR_ENDINGS):
            return word
        # The tagger takes some unseen verbs and names for nouns.
        if word in IRREGULAR["VERB"] and pos != "ADV":
            return IRREGULAR["VERB"][word]
        if pos == "NOUN" and text[0].isupper():
            return text
        if pos == "VERB":
            is_archaic = text.lower().endswith(("eth", "est")) and not word.endswith(VERB_STEMS_IN_EST)
            if is_archaic:
                # The past is spelt by the same rules, and is far commoner in training.
                word = text.lower()[:-3] + "ed"
            if match := _SILENT_E.fullmatch(word):
                return match[1] + "e"
        return self._edited(word, pos)

    def _lemma(self, text: str, pos: str) -> str:
        if self.english:
            word = modernize(text.replace("’", "'")).lower()
            irregular = IRREGULAR.get("VERB" if pos == "AUX" else pos, {})
            if word in irregular:
                return irregular[word]
        else:
            word = text.lower()
        if seen := self.by_form.get(f"{word} {pos}"):
            keeps_its_capitals = pos == "PROPN" and seen.lower() == word
            return text if keeps_its_capitals else seen
        if pos in _PRONOUNS_AND_NAMES or not word.isalpha():
            return text
        if self.english:
            return self._unseen_english_lemma(text, word, pos)
        return self._edited(word, pos)

    def answers(self, queries: Iterable[Query]) -> Iterator[Answer]:
        for query in queries:
            lemma = self._lemma(query.word, query.pos)
            yield Answer(lemma, stem=lemma.lower())
