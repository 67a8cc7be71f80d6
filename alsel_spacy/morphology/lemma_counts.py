"""How common each lemma was in the shipped analyser's training text."""

from functools import cache
from math import inf

from ..util.shipped import FOLDER
from ..util.state import State, Stateful
from .analyzer import Analysis, plain_lemma


class _LemmaCounts(Stateful):
    """Reads only the counts of a saved lemmatizer."""

    def restore(self, state: State) -> None:
        self.counts: dict[str, int] = state["counts"]


@cache
def _counts() -> dict[str, int]:
    return _LemmaCounts().from_disk(FOLDER / "ar/lemmatizer").counts


def lemma_count(analysis: Analysis) -> float:
    """How often the analysis's lemma was seen. A function word's count is infinite."""
    if "VV" in analysis.tag:
        word_class = "v"
    elif "NN" in analysis.tag:
        word_class = "n"
    else:
        return inf
    return _counts().get(f"{plain_lemma(analysis.stem.lemma)} {word_class}", 0)
