"""Choose in context where to cut each written word."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import chain, filterfalse, islice, pairwise
from typing import Any, NamedTuple

import numpy

from ..ml.caching import Memo
from ..ml.text_encoder import TextEncoder, shared_text_encoder
from ..ml.word_network import WordNetwork, best_allowed_labels
from ..text.cuts import TOKEN, Cut, Known, rules_around, uncut
from ..text.spelling import fold, is_blank, normalize
from ..util.state import State
from .affixes import longest_of
from .analyzer import candidates
from .clitics import Split, cut, outside_ligatures, respelt_pieces, split_of
from .conventions import Conventions
from .diacritic_splits import Diacritics
from .features import LanguageDescriber
from .loose_prefixes import CONJUNCTION
from .special_words import TITLES
from .split_repairs import FEAST_REACH, FEAST_SPLITS, is_false_question, is_feast, listed_split, mended

# A longer run of letters is no word, and would only take time.
LONGEST_WORD = 100
# The first proclitic of a word that starts with the question particle, in folded letters.
_QUESTION = ("ا",)


class _Label(NamedTuple):
    """One of the network's labels. `prefix` and `suffix` are the letters of its clitics."""

    split: Split
    is_verb: bool
    prefix: str
    suffix: str

    @classmethod
    def parse(cls, label: str) -> "_Label":
        parts = label.split()
        is_verb = "VERB" in parts
        stem = parts.index("VERB" if is_verb else "STEM")
        split = Split(tuple(parts[:stem]), tuple(parts[stem + 1 :]))
        return cls(split, is_verb, "".join(split.before), "".join(split.after))

    def fits(self, start: str, end: str, length: int) -> bool:
        has_room = len(self.prefix) + len(self.suffix) < length
        return has_room and start.startswith(self.prefix) and end.endswith(self.suffix)


def split_label(pieces: tuple[str, ...], verb: bool) -> str:
    """Whether the stem is a verb decides how it is restored: كتبته holds كتبت or كتبة."""
    before, after = split_of(pieces)
    return " ".join([*before, "VERB" if verb else "STEM", *after])


class Splitter:
    """The trained network, with the ways in which its labels can cut each word."""

    def __init__(self, state: State) -> None:
        self.network = WordNetwork.from_state(state["network"])
        self.conventions = Conventions(**state["conventions"]) if state["conventions"] else None
        self._labels = [_Label.parse(label) for label in self.network.heads["split"]]
        self._label_numbers = {(label.split, label.is_verb): n for n, label in enumerate(self._labels)}
        self._questions = {n for n, label in enumerate(self._labels) if label.split.before[:1] == _QUESTION}
        self._longest_prefix: Any = longest_of(["", *(label.prefix for label in self._labels)])
        self._longest_reversed_suffix: Any = longest_of(["", *(label.suffix[::-1] for label in self._labels)])
        self._weights = self.network.output.get_param("W")
        self._bias = self.network.output.get_param("b")
        self._allowed_by_word = Memo(self._allowed_for_word)
        self._allowed_by_ends = Memo(self._allowed_for_ends)
        self._cuts = Memo(self._cut)

    @cached_property
    def _encoder(self) -> TextEncoder:
        return shared_text_encoder(self.network.embed, self.network.encoder, LanguageDescriber())

    def _allowed_for_ends(self, ends: tuple[str, str, int]) -> bytes:
        start, end, length = ends
        return bytes(label.fits(start, end, length) for label in self._labels)

    def _allowed_for_word(self, word: str) -> bytes:
        """A flag for each label: whether the word has the letters of its clitics, a stem, and no mark against it."""
        letters = fold(word) if len(word) <= LONGEST_WORD else ""
        start = self._longest_prefix.match(letters)[0]
        end = self._longest_reversed_suffix.match(letters[::-1])[0][::-1]
        # Any greater length allows the same labels, so many words share one key.
        length = min(len(letters) or 1, len(start) + len(end) + 1)
        allowed = self._allowed_by_ends[start, end, length]
        if not letters or len(word) == len(letters):
            return allowed
        diacritics = Diacritics(word)
        return bytes(fits and diacritics.allow(label.split) for fits, label in zip(allowed, self._labels, strict=True))

    def _respelt_pieces(self, word: str, pieces: tuple[str, ...], is_verb: bool) -> list[tuple[int, str]]:
        if not self.conventions:
            return respelt_pieces(word, pieces, is_verb)
        forms = self.conventions.forms_of(word, pieces, is_verb)
        return [(i, form) for i, form in enumerate(forms) if form != normalize(pieces[i])]

    def _cut(self, choice: tuple[str, int | None]) -> Cut:
        word, label_number = choice
        if label_number is None:
            return uncut(word)
        label = self._labels[label_number]
        wanted, is_verb = label.split, label.is_verb
        # No training text has every set of proclitics with every pronoun.
        listed = listed_split(word) if len(word) <= LONGEST_WORD else None
        if listed and listed not in self._label_numbers:
            wanted, is_verb = listed
        wanted = mended(word, wanted, is_verb)
        split = outside_ligatures(word, wanted)
        pieces = tuple(cut(word, split) or [word])
        if len(pieces) > 1:
            known = [(i, Known(form)) for i, form in self._respelt_pieces(word, pieces, is_verb)]
            if split.before and split != wanted:  # the tagger would take the و of وﻷن for the ل
                known.append((0, CONJUNCTION))
            return Cut(pieces, rules_around(len(split.before), len(pieces)), tuple(known))
        if self.conventions:
            pieces = self.conventions.number_pieces(word)
        return Cut(pieces, (TOKEN,) * len(pieces))

    def _best_labels(self, texts: list[list[str]]) -> list[int | None]:
        """For the words of all the texts, none of which is blank."""
        words = list(chain.from_iterable(texts))
        if not words:
            return []
        vectors = numpy.concatenate(self._encoder.encode_and_keep(texts, "ar"))
        flags = b"".join(map(self._allowed_by_word.__getitem__, words))
        allowed = numpy.ndarray((len(words), len(self._labels)), "uint8", flags)
        best = numpy.zeros(len(words), "int64")
        best_allowed_labels(vectors, self._weights, self._bias, allowed, best)
        return best.tolist()

    def _mend_labels(self, words: list[str], labels: list[int | None]) -> None:
        """Where a word's neighbour shows whether its first letter is a clitic."""
        if not self._questions.isdisjoint(labels):
            for n, following in enumerate([*words[1:], ""]):
                if labels[n] in self._questions and is_false_question(words[n], following):
                    labels[n] = None
        if not TITLES.isdisjoint(words):
            for n, (previous, word) in enumerate(pairwise(words), 1):
                if previous in TITLES and not candidates(word):
                    labels[n] = None
        if not FEAST_SPLITS.keys().isdisjoint(words):
            for n, (word, following) in enumerate(pairwise(words)):
                if word in FEAST_SPLITS and is_feast(words[max(n - FEAST_REACH, 0) : n], following):
                    # A network that was trained on another treebank may lack the label.
                    labels[n] = self._label_numbers.get((FEAST_SPLITS[word], False), labels[n])

    def _choose(self, texts: Sequence[list[str]]) -> Iterator[list[int | None]]:
        """For each text, each word's label, or None to leave it whole."""
        blanks = set(filter(is_blank, set(chain.from_iterable(texts))))
        visible_texts = [list(filterfalse(blanks.__contains__, words)) for words in texts]
        all_labels = iter(self._best_labels(visible_texts))
        for words, visible in zip(texts, visible_texts, strict=True):
            labels = list(islice(all_labels, len(visible)))
            self._mend_labels(visible, labels)
            if len(visible) < len(words):
                remaining = iter(labels)
                labels = [None if word in blanks else next(remaining) for word in words]
            yield labels

    def cuts_of(self, texts: Sequence[list[str]]) -> list[list[Cut]]:
        """For each text, each word's cut."""
        cuts = []
        for words, labels in zip(texts, self._choose(texts), strict=True):
            cuts.append(list(map(self._cuts.__getitem__, zip(words, labels, strict=True))))
        return cuts

    def state(self) -> State:
        conventions = asdict(self.conventions) if self.conventions else None
        return {"network": self.network.state(), "conventions": conventions}
