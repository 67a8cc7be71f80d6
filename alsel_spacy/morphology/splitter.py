"""Choose in context where to cut each written word."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import compress
from typing import Any

import numpy

from ..ml.caching import Memo
from ..ml.feature_embed import word_vector
from ..ml.window_encoder import Texts
from ..ml.word_network import WordNetwork, best_allowed
from ..text.spelling import fold, is_blank, normalize
from ..text.words import Pieces
from ..util.state import State
from .affixes import longest_of
from .clitics import Split, cut, restored, split_of
from .conventions import Conventions
from .features import arabic_features
from .split_repairs import is_false_question, mended

# A longer run of letters is no word, and would only take time.
LONGEST_WORD = 100


# A word's pieces, no space after each but the last, and the place and form of each that is spelt otherwise alone.
Cut = tuple[tuple[str, ...], tuple[bool, ...], tuple[tuple[int, str], ...]]


def split_label(pieces: tuple[str, ...], verb: bool) -> str:
    """Whether the stem is a verb decides how it is restored: كتبته holds كتبت or كتبة."""
    before, after = split_of(pieces)
    return " ".join([*before, "VERB" if verb else "STEM", *after])


class Splitter:
    """The trained network, with the ways in which its labels can cut each word."""

    def __init__(self, state: State) -> None:
        self.network = WordNetwork.from_state(state["network"])
        self.conventions = Conventions(**state["conventions"]) if state["conventions"] else None
        self.labels = []
        for label in self.network.heads["split"]:
            parts = label.split()
            at = parts.index("VERB" if "VERB" in parts else "STEM")
            self.labels.append((Split(tuple(parts[:at]), tuple(parts[at + 1 :])), "VERB" in parts))
        self.questions = {n for n, (split, _) in enumerate(self.labels) if split.before[:1] == ("ا",)}
        self.affixes = [("".join(split.before), "".join(split.after)) for split, _ in self.labels]
        self.start: Any = longest_of(before for before, _ in [("", ""), *self.affixes])
        self.end: Any = longest_of(after[::-1] for _, after in [("", ""), *self.affixes])
        self.vectors, self.allowed = Memo(self._vector), Memo(self._allowed)
        self.allowed_by_ends, self.cuts = Memo(self._allowed_by_ends), Memo(self._cut)

    def _vector(self, word: str) -> bytes:
        """Nothing for a blank, which is no context."""
        return b"" if is_blank(word) else word_vector(self.network.embed, arabic_features(word)).tobytes()

    def _allowed_by_ends(self, key: tuple[str, str, int]) -> bytes:
        start, end, size = key
        return bytes(start.startswith(a) and end.endswith(b) and len(a + b) < size for a, b in self.affixes)

    def _allowed(self, word: str) -> bytes:
        """The labels whose clitics the word has room and letters for."""
        letters = fold(word) if len(word) <= LONGEST_WORD else ""
        start, end = self.start.match(letters)[0], self.end.match(letters[::-1])[0][::-1]
        return self.allowed_by_ends[start, end, min(len(letters) or 1, len(start) + len(end) + 1)]

    def _cut(self, choice: tuple[str, int | None]) -> Cut:
        word, label = choice
        if label is None:
            return (word,), (), ()
        split, verb = self.labels[label]
        pieces = tuple(cut(word, mended(word, split, verb)) or [word])
        if len(pieces) == 1:
            pieces, changed = self.conventions.number_pieces(word) if self.conventions else pieces, []
        elif self.conventions:
            forms = enumerate(self.conventions.forms_of(word, pieces, verb))
            changed = [(i, form) for i, form in forms if form != normalize(pieces[i])]
        else:
            changed = restored(word, pieces, verb)
        return pieces, (False,) * (len(pieces) - 1), tuple(changed)

    def _choose(self, words: list[str]) -> list[int | None]:
        """Each word's label, or None to leave it whole."""
        vectors = list(map(self.vectors.__getitem__, words))
        visible = list(compress(words, vectors))
        if not visible:
            return [None] * len(words)
        embedded = numpy.frombuffer(bytearray().join(vectors), "float32").reshape(len(visible), -1)
        allowed = numpy.frombuffer(b"".join(map(self.allowed.__getitem__, visible)), "uint8").reshape(len(visible), -1)
        chosen = best_allowed(self.network.scores(Texts(embedded, None)), allowed).tolist()
        if not self.questions.isdisjoint(chosen):
            chosen = [
                None if label in self.questions and is_false_question(word, following) else label
                for word, following, label in zip(visible, [*visible[1:], ""], chosen, strict=True)
            ]
        if len(visible) < len(words):
            rest = iter(chosen)
            return [next(rest) if vector else None for vector in vectors]
        return chosen

    def cuts_of(self, words: list[str]) -> Iterator[Cut]:
        return map(self.cuts.__getitem__, zip(words, self._choose(words), strict=True))

    def state(self) -> State:
        return {"network": self.network.state(), "conventions": self.conventions and asdict(self.conventions)}


def joined(cuts: Iterable[Cut], spaces: Iterable[bool]) -> Pieces:
    texts: list[str] = []
    gaps: list[bool] = []
    forms: list[tuple[int, str]] = []
    for (pieces, joins, changed), space in zip(cuts, spaces, strict=True):
        for i, form in changed:
            forms.append((len(texts) + i, form))
        texts += pieces
        gaps += joins
        gaps.append(space)
    return texts, gaps, forms
