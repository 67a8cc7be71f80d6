"""Label the words of entities as names. The corpora tag whole words, so their clitics have to be found."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence

from alsel_spacy import fold
from alsel_spacy.morphology.affix_search import MISSPELT
from alsel_spacy.morphology.analyzer import candidates
from alsel_spacy.morphology.clitics import Split, cut
from alsel_spacy.text.words import split_words

from .entities import OTHER, TaggedWord
from .readings import clitic
from .rows import Row, Word

_PROCLITICS = {"و": "CONJ", "ف": "CONJ", "ب": "PREP", "ل": "PREP", "ك": "PREP"}
_PREFIXES = ("", "و", "ف", "ب", "ل", "ك", "وب", "ول")
# How many times better known one reading must be than any other.
_MARGIN = 3


def _is_listed_name(text: str) -> bool:
    return any(a.tag == "NN" and "NOUN_PROP" in a.stem.tags for a in candidates(text))


def _is_common_word(text: str) -> bool:
    return any(a.lapse != MISSPELT and "NOUN_PROP" not in a.stem.tags for a in candidates(text))


class Names:
    def __init__(self, sentences: Iterable[Sequence[TaggedWord]]) -> None:
        # How often each name stands where it can have no clitic: inside a person's name, or after a preposition.
        self._bare: Counter[str] = Counter()
        for sentence in sentences:
            for previous, word in itertools.pairwise(sentence):
                could_have_clitic = word.text[0] in _PROCLITICS and previous.text not in ("في", "من", "إلى", "الى")
                if word.tag == "I-PER" or (word.tag != "O" and not could_have_clitic):
                    self._bare[fold(word.text)] += 1

    def _evidence(self, text: str, prefix: str) -> int:
        name = text[len(prefix) :]
        if prefix.endswith("ل") and name.startswith("ل") and not _is_listed_name(name):
            name = "ا" + name
        if len(name) < 2:
            return 0
        return self._bare[fold(name)] + _MARGIN * _is_listed_name(name) + (name.startswith("ال") and len(name) > 4)

    def _prefix(self, text: str) -> str | None:
        """The clitics before a name, or None where they are in doubt."""
        prefixes = [prefix for prefix in _PREFIXES if text.startswith(prefix)]
        if prefixes == [""]:
            return ""
        evidence = sorted(((self._evidence(text, prefix), prefix) for prefix in prefixes), reverse=True)
        (most, best), (next_most, _) = evidence[:2]
        if most and most >= _MARGIN * next_most:
            return best
        # These letters start names far more often than they stand before them.
        return "" if text[0] in "فك" else None

    def label(self, sentence: Sequence[TaggedWord], n: int) -> Word:
        """The common words in a longer name of a place or a body, and in titles, are left unlabelled."""
        text, tag = sentence[n]
        following = sentence[n + 1].tag if n + 1 < len(sentence) else "O"
        is_whole_name = tag.startswith("B") and not following.startswith("I") and not tag.endswith(OTHER)
        is_name = tag.endswith("PER") or is_whole_name or not _is_common_word(text)
        if not is_name or tag.endswith(OTHER) or len(split_words(text)[0]) > 1:
            return [Row(text)]
        prefix = "" if tag == "I-PER" and not text.startswith("وال") else self._prefix(text)
        pieces = None if prefix is None else cut(text, Split(tuple(prefix)))
        if not pieces:
            return [Row(text)]
        *proclitics, name = pieces
        return [*(clitic(piece, _PROCLITICS[fold(piece)]) for piece in proclitics), Row(name, "", "PROPN", "NN")]
