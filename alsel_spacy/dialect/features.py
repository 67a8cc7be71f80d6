"""What a tagger is told about a dialect's word: what it may stand for, and which dialect it is in."""

from functools import cache

from spacy.tokens import Doc

from ..ml.caching import cached_large
from ..morphology.analyzer import MISSPELT, Analysis, candidates
from ..morphology.features import analysis_features, arabic_features
from ..morphology.lemma_counts import lemma_count
from ..morphology.splitter import LONGEST_WORD
from ..morphology.tables import shape_of
from ..text.spelling import fold, normalize
from .identification import is_word
from .lexicon import DIALECTS, shipped_rows
from .readings import Reader


@cache
def _reader() -> Reader:
    return Reader(row for dialect in DIALECTS for row in shipped_rows(dialect))


def _likelihood(analysis: Analysis) -> float:
    doubts = analysis.tag.count("+") + analysis.classical + (analysis.lapse == MISSPELT)
    return (lemma_count(analysis) + 1) * 0.3**doubts


@cached_large
def _reading_features(word: str) -> list[str]:
    pieces, marked = _reader().pieces[word], f"<{fold(word)}>"
    core = max(pieces, key=lambda piece: (piece.pos == "VERB", len(piece.letters)))
    kind, standard = (
        "verb" if core.pos == "VERB" else "word" if core.standard is None else "mapped",
        core.standard or core.letters,
    )
    lines = [f"inner {marked[i : i + n]}" for n in (3, 4) for i in range(1, len(marked) - n)]
    lines += [f"opening {len(word)} {marked[:3]}", f"closing {len(word)} {marked[-3:]}"]
    lines += [f"ends {marked[:n]} {marked[-n:]}" for n in (2, 3)]
    lines += ["read " + " ".join(kind if p is core else p.standard or p.letters for p in pieces), f"read as {standard}"]
    if core.standard:
        lines += [f"read {x}" for x in analysis_features(standard).split("\n") if x.startswith(("tag", "lemma"))]
    if best := max(candidates(standard), key=_likelihood, default=None):
        shape = shape_of(best.stem.vowelled)
        lines += [f"likeliest {x}" for x in (best.tag, best.pos, best.stem.category, shape)]
    return lines


class DialectDescriber:
    def setting(self, doc: Doc) -> str:
        """The likeliest dialect."""
        return max(doc.cats, key=doc.cats.__getitem__, default="")

    def features(self, word: str, setting: str) -> bytes:
        marked = f"<{fold(word)}>"
        lines = [f"in {setting} {part}" for part in ("", marked, marked[:3], marked[-3:])]
        if is_word(word) and len(word) <= LONGEST_WORD:
            lines += _reading_features(normalize(word))
        return b"\n".join([arabic_features(word), "\n".join(lines).encode()])
