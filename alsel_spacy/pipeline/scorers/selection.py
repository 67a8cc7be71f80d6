"""Selection F over running words; lexicon F and confidence-weighted score over distinct ones (6.3.4.1)."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from spacy.tokens import Token
from spacy.training import Example
from spacy.util import registry

from ...text.english import content_words
from ...util import extensions
from ..component import Scorer, Scores, f_scores


def credit(translation: str, accepted: Collection[str]) -> float:
    """The share of a translation's content words that are right."""
    words = content_words(translation)
    return len(words.intersection(accepted)) / max(len(words), 1)


def scored_words(examples: Iterable[Example]) -> Iterator[tuple[Token, list[Token]]]:
    """Each reference word that has accepted translations, with the translated tokens that overlap it."""
    for example in examples:
        translated = [token for token in example.predicted if extensions.get(token, "translation")]
        for gold in example.reference:
            if extensions.get(gold, "accepted") is not None:
                yield gold, [t for t in translated if t.idx < gold.idx + len(gold) and t.idx + len(t) > gold.idx]


def _calibration_error(confidences: Sequence[float], credits: Sequence[float]) -> float:
    """The mean gap between the stated probability and the share right, in ten bins."""
    gaps = [0.0] * 10
    for confidence, earned in zip(confidences, credits, strict=True):
        gaps[min(int(confidence * 10), 9)] += confidence - earned
    return sum(map(abs, gaps)) / max(len(credits), 1)


def score_selection(examples: Iterable[Example]) -> Scores:
    credits: list[float | None] = []
    confidences = []
    types: dict[str, tuple[list[str], set[str]]] = {}
    for gold, tokens in scored_words(examples):
        credits.append(
            credit(" ".join(extensions.get(t, "translation") for t in tokens), extensions.get(gold, "accepted"))
            if tokens
            else None
        )
        confidences += [extensions.get(token, "candidates")[0][1] for token in tokens[:1]]
        candidates = [text for token in tokens[:1] for text, _ in extensions.get(token, "candidates")[:10]]
        types.setdefault(gold.text, (candidates, set()))[1].update(extensions.get(gold, "accepted"))
    if not credits:
        return {"selection_f": None}
    answers = [c for c in credits if c is not None]
    ranked = [[credit(text, accepted) for text in candidates] for candidates, accepted in types.values()]
    firsts = [row[0] for row in ranked if row]
    by_rank = (next((c / rank for rank, c in enumerate(row, 1) if c), 0.0) for row in ranked)
    return {
        **{f"selection_{name}": x for name, x in f_scores(sum(answers), len(answers), len(credits)).items()},
        "selection_ece": _calibration_error(confidences, answers),
        "selection_words": len(credits),
        "lexicon_f": f_scores(sum(firsts), len(firsts), len(ranked))["f"],
        "lexicon_cws": sum(by_rank) / len(ranked),
    }


@registry.scorers("alsel.SelectionScorer.v1")
def make_selection_scorer() -> Scorer:
    return score_selection
