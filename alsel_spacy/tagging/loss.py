"""The tagger's loss. Gold may be partial: some words only, and of a word only its tags or its part of speech."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy
from numpy import ndarray
from spacy.tokens import Doc, Token
from spacy.training import Example

from ..ml.word_network import head_columns, softmax
from ..morphology.written_words import SPLIT, written_words
from ..util.errors import InputError
from .word_labels import MAIN_HEAD, LabelScheme


def _offsets(doc: Doc) -> list[int]:
    """Where each token starts, and the last one ends, not counting white space."""
    lengths = [len("".join(token.text.split())) for token in doc]
    return list(accumulate(lengths, initial=0))


def _by_place(doc: Doc) -> dict[tuple[int, int], tuple[list[Token], int]]:
    """Each written word's tokens and the place of its stem, by its start and end among the characters that show."""
    starts = _offsets(doc)
    found = {}
    for word in written_words(doc):
        end = word.start + len(word.pieces)
        found[starts[word.start], starts[end]] = (list(doc[word.start : end]), word.stem)
    return found


def _check_pos(scheme: LabelScheme, pos: str) -> None:
    if not scheme.agreeing([], pos).any():
        known = " ".join(sorted({label.pos for label in scheme.labels}))
        raise InputError(f"the tagger has no part of speech '{pos}', and cannot add one: it has {known}")


def _has_gold(token: Token) -> bool:
    return bool(token.tag or token.pos or token.has_morph())


def differently_split(example: Example) -> Token | None:
    """The first token with gold that a tokeniser which splits clitics did not produce."""
    if not example.predicted.user_data.get(SPLIT):
        return None
    predicted = set(pairwise(_offsets(example.predicted)))
    for token, place in zip(example.reference, pairwise(_offsets(example.reference)), strict=True):
        # A composite tag describes a whole word, and says nothing against splitting it.
        is_whole_word = "+" in token.tag_
        if _has_gold(token) and place not in predicted and not (is_whole_word or token.is_space):
            return token
    return None


def _right_labels(scheme: LabelScheme, tokens: Sequence[Token], stem: int) -> ndarray:
    tags = [token.tag_ for token in tokens]
    for tag in filter(None, tags):
        if tag not in scheme.tags and not set(tag.split("+")) <= set(scheme.tags):
            raise InputError(f"the tagger has no tag '{tag}', and cannot add one: its tags are {' '.join(scheme.tags)}")
    pos = tokens[stem].pos_
    right = scheme.agreeing(tags, pos)
    if not right.any():
        _check_pos(scheme, pos)
        right = scheme.agreeing(tags, "")
    same_shape = right & scheme.with_shape(len(tokens), stem)
    return same_shape if same_shape.any() else right


def right_columns(scheme: LabelScheme, example: Example) -> Iterator[tuple[int, ndarray]]:
    """For each word that has gold, its stem's token in the predicted Doc, and which output columns are right."""
    gold_words = _by_place(example.reference)
    for place, (predicted, predicted_stem) in _by_place(example.predicted).items():
        if place not in gold_words:
            continue
        tokens, stem = gold_words[place]
        gold_stem = tokens[stem]
        if not (gold_stem.pos or gold_stem.has_morph() or any(token.tag for token in tokens)):
            continue
        features = gold_stem.morph.to_dict()
        by_head = [_right_labels(scheme, tokens, stem)]
        for name, values in scheme.heads.items():
            if name != MAIN_HEAD:
                wanted = features.get(name, "").split(",") if gold_stem.has_morph() else []
                by_head.append(numpy.array([value in wanted for value in values]))
        yield predicted[predicted_stem].i, numpy.concatenate(by_head)


def cross_entropy(scheme: LabelScheme, scores: ndarray, right: ndarray) -> tuple[float, ndarray]:
    """The loss of missing all the `right` columns of a head, and its gradient. A head with none teaches nothing."""
    loss = 0.0
    d_scores = numpy.zeros_like(scores)
    for columns in head_columns(scheme.heads):
        known = numpy.flatnonzero(right[:, columns].any(axis=1))
        head_scores = scores[known, columns]
        is_right = right[known, columns]
        probabilities = softmax(head_scores)
        wanted = softmax(numpy.where(is_right, head_scores, -numpy.inf))
        d_scores[known, columns] = probabilities - wanted
        loss -= float(numpy.log((probabilities * is_right).sum(axis=1) + 1e-12).sum())
    return loss, d_scores
