"""How common each lemma was in the shipped analyser's training text."""

from functools import cache
from math import inf

from ..util.shipped import FOLDER
from ..util.state import State, Stateful
from .analyzer import Analysis
from .arabic_lemmas import plain_lemma


class _Lemmatizer(Stateful):
    def restore(self, state: State) -> None:
        self.counts: dict[str, int] = state["counts"]


@cache
def _counts() -> dict[str, int]:
    return _Lemmatizer().from_disk(FOLDER / "ar/lemmatizer").counts


def lemma_count(analysis: Analysis) -> float:
    """A function word's is infinite."""
    kind = "v" if "VV" in analysis.tag else "n" if "NN" in analysis.tag else ""
    return _counts().get(f"{plain_lemma(analysis.stem.lemma)} {kind}", 0) if kind else inf
