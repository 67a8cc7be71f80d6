"""Selection F over running words; lexicon F and confidence-weighted score over distinct ones (6.3.4.1)."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Token
from spacy.training import Example
from spacy.util import registry

from ...text.english import content_words
from ...text.spelling import fold
from ...util import extensions
from ..component import Scorer, Scores, f_scores

_CALIBRATION_BINS = 10
_RANKED_CANDIDATES = 10


class _LexiconWord(NamedTuple):
    """A distinct word: the candidates where it first occurs, and what is accepted anywhere."""

    candidates: list[str]
    accepted: set[str]


def credit(translation: str, accepted: Collection[str]) -> float:
    """The share of a translation's content words that are right."""
    words = content_words(fold(translation))
    return len(words.intersection(map(fold, accepted))) / max(len(words), 1)


def _overlap(token: Token, other: Token) -> bool:
    return token.idx < other.idx + len(other) and other.idx < token.idx + len(token)


def scored_words(examples: Iterable[Example]) -> Iterator[tuple[Token, list[Token]]]:
    """Each reference word that has accepted translations, with the translated tokens that overlap it."""
    for example in examples:
        translated = [token for token in example.predicted if extensions.get(token, "translation")]
        for gold in example.reference:
            if extensions.get(gold, "accepted") is not None:
                yield gold, [token for token in translated if _overlap(token, gold)]


def _calibration_error(confidences: Sequence[float], credits: Sequence[float]) -> float:
    """The mean gap between the stated probability and the share right, in ten bins."""
    gaps = [0.0] * _CALIBRATION_BINS
    for confidence, earned in zip(confidences, credits, strict=True):
        bin_number = min(int(confidence * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)
        gaps[bin_number] += confidence - earned
    return sum(map(abs, gaps)) / max(len(credits), 1)


def _reciprocal_rank(credits: Sequence[float]) -> float:
    """The credit of the first candidate that earns any, divided by its rank."""
    for rank, earned in enumerate(credits, 1):
        if earned:
            return earned / rank
    return 0.0


def _lexicon_scores(words: Collection[_LexiconWord]) -> Scores:
    first_credits = []
    reciprocal_ranks = []
    for word in words:
        credits = [credit(candidate, word.accepted) for candidate in word.candidates]
        if credits:
            first_credits.append(credits[0])
        reciprocal_ranks.append(_reciprocal_rank(credits))
    return {
        "lexicon_f": f_scores(sum(first_credits), len(first_credits), len(words))["f"],
        "lexicon_cws": sum(reciprocal_ranks) / len(words),
    }


def score_selection(examples: Iterable[Example]) -> Scores:
    word_count = 0
    credits = []
    confidences = []
    distinct_words: dict[str, _LexiconWord] = {}
    for gold, tokens in scored_words(examples):
        word_count += 1
        accepted = extensions.get(gold, "accepted")
        candidates = []
        if tokens:
            translation = " ".join(extensions.get(token, "translation") for token in tokens)
            credits.append(credit(translation, accepted))
            ranked = extensions.get(tokens[0], "candidates")[:_RANKED_CANDIDATES]
            _, confidence = ranked[0]
            confidences.append(confidence)
            candidates = [text for text, _ in ranked]
        word = distinct_words.setdefault(gold.text, _LexiconWord(candidates, set()))
        word.accepted.update(accepted)
    if not word_count:
        return {"selection_f": None}
    scores = f_scores(sum(credits), len(credits), word_count)
    return {
        "selection_p": scores["p"],
        "selection_r": scores["r"],
        "selection_f": scores["f"],
        "selection_ece": _calibration_error(confidences, credits),
        "selection_words": word_count,
        **_lexicon_scores(distinct_words.values()),
    }


@registry.scorers("alsel.SelectionScorer.v1")
def make_selection_scorer() -> Scorer:
    return score_selection
