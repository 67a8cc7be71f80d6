"""Lemmas for English, or any language that inflects at the end: forms seen, then edits learned by ending."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os.path import commonprefix

from ..text.english import modernize
from ..util.counting import commonest
from .english_irregular import IRREGULAR
from .lemma_types import Answer, Query

_LONGEST_ENDING = 6
_SILENT_E = re.compile(r"(.*[^aeiou](?:[aiou][kz]|[au][dmb]|i[db]|u[lr]))(?:ed|ing)")
_PRONOUNS_AND_NAMES = ("PRON", "PROPN")


def _endings(word: str, pos: str) -> Iterator[str]:
    return (f"{word[-n:]} {pos}" for n in range(min(len(word) - 1, _LONGEST_ENDING), 0, -1))


def _english_guesses(word: str, pos: str) -> list[str]:
    """What a regular English form may come from, the likeliest first."""
    suffixes = {"VERB": ("ing", "ed", "es", "est", "s"), "NOUN": ("s", "es"), "ADJ": ("er", "est")}.get(pos, ())
    guesses = []
    for stem in (word.removesuffix(suffix) for suffix in suffixes if word.endswith(suffix)):
        undone = [stem[:-1]] * (stem[-1:] == stem[-2:-1]) + [stem[:-1] + "y"] * stem.endswith("i")
        guesses += [stem + "e", stem, *undone] if word[len(stem)] in "ei" else [stem]
    return [guess for guess in guesses if len(guess) > 1]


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
        self._known = {f"{lemma} {form.rpartition(' ')[2]}" for form, lemma in self.by_form.items()}

    @classmethod
    def learn(cls, observed: Sequence[tuple[Query, Answer]], english: bool) -> "SuffixLemmas":
        by_form = commonest((f"{q.word.lower()} {q.pos}", gold.lemma) for q, gold in observed if gold.lemma)
        votes: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
        for form, lemma in by_form.items():
            word, _, pos = form.rpartition(" ")
            kept = len(commonprefix([word, lemma.lower()]))  # noqa: RUF071 (these are words, not paths)
            for ending in _endings(word, pos):
                if kept >= 2 and len(word) - kept <= len(ending) - len(pos) - 1:
                    votes[ending][len(word) - kept, lemma[kept:].lower()] += 1
        edits = {ending: row.most_common(1)[0][0] for ending, row in votes.items() if row.total() > 2}
        counts = Counter(gold.lemma.lower() for _, gold in observed if gold.lemma)
        return cls(english, by_form, edits, {lemma: n for lemma, n in counts.items() if n > 1})

    def _lemma(self, text: str, pos: str) -> str:
        word = (modernize(text.replace("’", "'")) if self.english else text).lower()
        if self.english and (irregular := IRREGULAR.get("VERB" if pos == "AUX" else pos, {}).get(word)):
            return irregular
        if known := self.by_form.get(f"{word} {pos}"):
            return known if pos != "PROPN" or known.lower() != word else text
        if pos in _PRONOUNS_AND_NAMES or not word.isalpha():
            return text
        if self.english:
            if f"{word} {pos}" in self._known:
                return word
            if found := [guess for guess in _english_guesses(word, pos) if f"{guess} {pos}" in self._known]:
                return found[0]
            if word.endswith(("imen", "umen", "domen")):  # Latin singulars, not compounds of "man"
                return word
            # The tagger takes some unseen verbs and names for nouns.
            if word in IRREGULAR["VERB"] or (pos == "NOUN" and text[0].isupper()):
                return IRREGULAR["VERB"].get(word, text)
            if pos == "VERB" and text.lower().endswith(("eth", "est")) and not word.endswith(("test", "gest", "vest")):
                word = text.lower()[:-3] + "ed"  # which is spelt by the same rules, and is far commoner in training
            if pos == "VERB" and (silent := _SILENT_E.fullmatch(word)):
                return silent[1] + "e"
        cut, added = next((self.edits[ending] for ending in _endings(word, pos) if ending in self.edits), (0, ""))
        return word[: len(word) - cut] + added

    def answer(self, query: Query) -> Answer:
        lemma = self._lemma(query.word, query.pos)
        return Answer(lemma, stem=lemma.lower())
